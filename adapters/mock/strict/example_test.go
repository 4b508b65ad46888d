package strict_test

import (
	"fmt"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/golang/mock/gomock"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/mock/strict"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
)

var _ renderer.RendererAdapter = (*strict.Renderer)(nil)

// Beacon shows a sphere for as long as it runs.
type Beacon struct {
	system.Base
	mesh renderer.MeshHandle
}

func (s *Beacon) OnInitialize() (err error) {
	s.mesh, err = s.Renderer().CreateMesh(renderer.MeshSpec{Shape: renderer.Sphere})
	s.Renderer().SetMeshPosition(s.mesh, mgl64.Vec3{0, 5, 0})
	return err
}

func (s *Beacon) OnShutdown() { s.Renderer().DisposeMesh(s.mesh) }

func TestABeaconIsPlacedOnceAndFreedBeforeTheWindowCloses(t *testing.T) {
	const mesh = renderer.MeshHandle(7)
	r := strict.NewRenderer(gomock.NewController(t))
	r.EXPECT().Poll(gomock.Any()).AnyTimes()
	gomock.InOrder(
		r.EXPECT().CreateMesh(renderer.MeshSpec{Shape: renderer.Sphere}).Return(mesh, nil),
		r.EXPECT().SetMeshPosition(mesh, mgl64.Vec3{0, 5, 0}),
		r.EXPECT().Draw(),
		r.EXPECT().DisposeMesh(mesh),
		r.EXPECT().Close(),
	)

	w := world.New(world.WithRenderer(r))
	require.NoError(t, w.AddSystem(&Beacon{}))
	require.NoError(t, w.Update(1.0/60))
	require.NoError(t, w.Close())
}

// printer stands for a test's *testing.T.
type printer struct{}

func (printer) Errorf(string, ...any) {}
func (printer) Fatalf(string, ...any) { fmt.Println("the test fails") }

func Example() {
	controller := gomock.NewController(printer{}) // in a test, pass t
	r := strict.NewRenderer(controller)
	r.EXPECT().CreateMesh(gomock.Any()).Return(renderer.MeshHandle(7), nil)
	r.EXPECT().SetMeshPosition(renderer.MeshHandle(7), gomock.Any())
	r.EXPECT().DisposeMesh(renderer.MeshHandle(7))

	w := world.New(world.WithRenderer(r))
	fmt.Println(w.AddSystem(&Beacon{}))

	controller.Finish() // the world was never closed, so DisposeMesh is missing
	// Output:
	// <nil>
	// the test fails
}
