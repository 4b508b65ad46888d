package docs_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

var drawn = worldtest.Config{Plugins: []world.Plugin{render.Plugin()}}

func TestAnEditShowsInTheNextFrame(t *testing.T) {
	w := drawn.New(t)
	ball := w.Spawn(
		transform.At(0, 1, 0),
		render.Mesh{Shape: renderer.Sphere, Material: renderer.Material{Color: renderer.Hex(0xff8800)}},
	)
	w.Spawn(render.Mesh{Shape: renderer.Ground, Width: 20, Depth: 20})
	w.Spawn(render.Light{Kind: renderer.HemisphericLight, Intensity: 0.3})
	w.Spawn(transform.At(2, 3, 2), render.Light{Kind: renderer.PointLight})
	w.Step(1)

	entity.Get[render.Mesh](ball).Material.Transparency = 0.5
	w.Step(1)

	assert.Equal(t, 0.5, w.Mock.Meshes()[0].Spec.Material.Transparency)
	assert.Equal(t, mgl64.Vec3{2, 3, 2}, w.Mock.Lights()[1].Spec.Position)
}

func TestTheCameraOfHighestPriorityCounts(t *testing.T) {
	w := drawn.New(t)
	hero := w.Spawn(transform.At(1, 0, 0))

	w.Spawn(render.Follow{Target: hero.ID(), Offset: mgl64.Vec3{0, 8, 8}, Lag: 0.2})
	overview := w.Spawn(
		render.Orbit{Distance: 40, Pitch: math.Pi / 4, MinDistance: 10, MaxDistance: 80},
		render.Camera{Projection: renderer.Orthographic, Priority: 1},
	)
	w.Step(1)
	assert.Equal(t, renderer.Orthographic, w.Mock.Camera().Projection)

	overview.SetActive(false)
	w.Step(1)
	assert.Equal(t, mgl64.Vec3{1, 8, 8}, w.Mock.Camera().Position)
}

func TestAHealthBarStaysOverItsEntity(t *testing.T) {
	w := drawn.New(t)
	hero := w.Spawn(transform.At(1, 0, 0))

	w.Spawn(render.Text{Text: "Score 0", Size: 24, Anchor: renderer.AtScreen(renderer.TopRight, -16, 16)})
	hero.Add(render.Rect{Width: 40, Height: 4, Color: renderer.Hex(0x44dd66), Anchor: renderer.AtWorld(mgl64.Vec3{0, 2, 0})})
	w.Step(1)

	assert.Equal(t, mgl64.Vec3{1, 2, 0}, w.Mock.Rects()[0].Spec.Anchor.Position)
}

// Marker shows a ring on the ground under the cursor.
type Marker struct {
	system.Base
	ring renderer.MeshHandle
}

func (s *Marker) OnInitialize() (err error) {
	s.ring, err = s.Renderer().CreateMesh(renderer.MeshSpec{Shape: renderer.Torus, Unpickable: true})
	return err
}

func (s *Marker) OnRender(float64) {
	r, cursor, up := s.Renderer(), s.Input().Cursor(), mgl64.Vec3{0, 1, 0}
	at, ok := r.ScreenRay(cursor).IntersectPlane(mgl64.Vec3{}, up)
	r.SetMeshVisible(s.ring, ok)
	if ok {
		r.SetMeshPosition(s.ring, at)
		r.DrawLine(at, at.Add(up), renderer.White)
	}
}

func (s *Marker) OnShutdown() { s.Renderer().DisposeMesh(s.ring) }

func TestTheMarkerLiesUnderTheCursor(t *testing.T) {
	w := worldtest.New(t, &Marker{})

	w.Mock.Send(renderer.Event{Kind: renderer.CursorMoved, X: 500, Y: 400})
	w.Step(1)

	point, ok := w.Mock.WorldToScreen(w.Mock.Meshes()[0].Position())
	require.True(t, ok)
	assert.InDelta(t, 500, point.X(), 0.01)
	assert.InDelta(t, 400, point.Y(), 0.01)
}
