package render_test

import (
	"math"
	"math/rand/v2"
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

func TestAMeshAloneShowsAtItsParentOrTheOrigin(t *testing.T) {
	w := newWorld(t)
	parent := w.Spawn(transform.At(1, 2, 3))
	parent.SetActive(false)
	e := w.Spawn(render.Mesh{}, entity.ChildOf(parent))

	w.Step(1)
	near(t, mgl64.Vec3{1, 2, 3}, w.Mock.Meshes()[0].Position())

	require.NoError(t, e.SetParent(entity.Entity{}))
	w.Step(1)
	assert.Equal(t, mgl64.Ident4(), w.Mock.Meshes()[0].Transform)
}

func TestEachEditMakesTheSmallestCall(t *testing.T) {
	w := newWorld(t)
	e := w.Spawn(cube)
	w.Spawn(cube)
	w.Step(1)
	mesh, at := entity.Get[render.Mesh](e), entity.Get[transform.Transform](e)

	at.Translate(yAxis)
	assert.Equal(t, []string{"SetMeshPosition"}, sent(w))
	at.RotateY(1)
	assert.Equal(t, []string{"SetMeshTransform"}, sent(w))
	mesh.Hidden = true
	assert.Equal(t, []string{"SetMeshVisible"}, sent(w))
	mesh.Material.Color = red
	assert.Equal(t, []string{"SetMeshMaterial"}, sent(w))
	mesh.Shape = renderer.Cone
	assert.Equal(t, []string{"SetMesh"}, sent(w))
}

func TestARefusedEditLeavesTheLastGoodMesh(t *testing.T) {
	w := newWorld(t)
	mesh := entity.Get[render.Mesh](w.Spawn(render.Mesh{Width: 2}))
	w.Step(1)

	mesh.Shape, mesh.Material.Shininess = renderer.Cone, -1
	require.ErrorIs(t, w.CatchErrors(func() { w.Step(1) }), renderer.ErrInvalidSpec)
	assert.Equal(t, renderer.MeshSpec{Width: 2}, w.Mock.Meshes()[0].Spec)

	mesh.Material.Shininess = 1
	w.Step(1)
	assert.Equal(t, renderer.MeshSpec(*mesh), w.Mock.Meshes()[0].Spec)
}

func TestANaNInATransformIsReportedOnce(t *testing.T) {
	for _, spoil := range []func(*transform.Transform){
		func(t *transform.Transform) { t.Position[1] = math.NaN() },
		func(t *transform.Transform) { t.Rotation.W = math.NaN() },
		func(t *transform.Transform) { t.Scale[2] = math.Inf(1) },
	} {
		w := newWorld(t)
		e := w.Spawn(render.Mesh{}, transform.At(1, 0, 0))
		w.Step(1)
		for range 2 {
			spoil(entity.Get[transform.Transform](e))
			require.ErrorContains(t, w.CatchErrors(func() { w.Step(1) }), "the transform of entity "+e.String())
			assert.Empty(t, sent(w))

			e.Add(transform.At(2, 0, 0))
			w.Step(1)
			near(t, mgl64.Vec3{2, 0, 0}, w.Mock.Meshes()[0].Position())
		}
	}
}

func TestAnErrorListenerMayClearTheWorld(t *testing.T) {
	w := newWorld(t)
	world.ErrorReported.On(w.Events(), func(*world.Error) { w.Clear() })
	w.Spawn(render.Mesh{Width: -1})
	w.Spawn(render.Mesh{})

	require.ErrorIs(t, w.CatchErrors(func() { w.Step(2) }), renderer.ErrInvalidSpec)

	assert.Empty(t, w.Mock.LiveHandles())
}

func TestAllThatHangsOnAnInterpolatedEntityIsDrawnBetweenSteps(t *testing.T) {
	w := newWorld(t, system.ForEach("run", entity.Query{Tags: []string{"runner"}}, world.FixedUpdate,
		func(e entity.Entity, _ float64) { entity.Get[transform.Transform](e).Position[0]++ }))
	runner := w.Spawn(cube, transform.Interpolated{}, entity.Tag("runner"))
	w.Spawn(cube, render.Light{Kind: renderer.PointLight}, render.Text{Anchor: renderer.AtWorld(mgl64.Vec3{})}, entity.ChildOf(runner))
	w.Spawn(render.Follow{Target: runner.ID()})

	require.NoError(t, w.Update(1.25*tick))

	for _, got := range []mgl64.Vec3{
		w.Mock.Meshes()[0].Position(), w.Mock.Meshes()[1].Position(), w.Mock.Lights()[0].Spec.Position,
		w.Mock.Texts()[0].Spec.Anchor.Position, w.Mock.Camera().Target,
	} {
		near(t, mgl64.Vec3{0.25, 0, 0}, got)
	}
}

func TestPickGivesTheEntityUnderAPoint(t *testing.T) {
	w := newWorld(t)
	w.Spawn(render.Camera{}, transform.At(0, 0, 10))
	w.Spawn(cube, transform.At(-2, 0, 0))
	right := w.Spawn(cube, transform.At(2, 0, 0))
	own, err := w.Mock.CreateMesh(renderer.MeshSpec{})
	require.NoError(t, err)
	defer w.Mock.DisposeMesh(own)
	w.Step(1)
	pick := func(x, y float64) (render.Hit, bool) {
		point, _ := w.Mock.WorldToScreen(mgl64.Vec3{x, y, 0.5})
		return render.Pick(w.World, point)
	}

	hit, _ := pick(2, 0)
	assert.Equal(t, right, hit.Entity)
	near(t, mgl64.Vec3{2, 0, 0.5}, hit.Point)

	hit, _ = pick(0, 0)
	assert.Equal(t, own, hit.Mesh)
	assert.Zero(t, hit.Entity)

	_, ok := pick(0, 3)
	assert.False(t, ok)
	assert.Panics(t, func() { render.Pick(world.New(), mgl64.Vec2{}) })
}

func TestTheRendererMirrorsTheWorldAfterRandomEdits(t *testing.T) {
	for seed := range uint64(10) {
		w, random := newWorld(t), rand.New(rand.NewPCG(seed, 0))
		all := make([]entity.Entity, 200)
		pick := func() *entity.Entity { return &all[random.IntN(len(all))] }
		for range 30 {
			for range 100 {
				edit(w, random, pick(), *pick())
			}
			w.Step(1)
			require.Equal(t, expected(w), drawn(w), "seed %d", seed)
		}
	}
}

func edit(w *worldtest.World, random *rand.Rand, e *entity.Entity, other entity.Entity) {
	n := float64(random.IntN(12))
	if !e.Alive() {
		*e = w.Spawn(cube)
	}
	switch random.IntN(10) {
	case 0:
		e.Destroy()
	case 1:
		e.SetActive(!e.Active())
	case 2:
		_ = e.SetParent(other) // a cycle is refused, which is as good an edit as any
	case 3:
		entity.Remove[transform.Transform](*e)
	case 4:
		entity.Remove[render.Mesh](*e)
	case 5:
		e.Add(transform.At(n, 1, 0).Rotated(mgl64.Vec3{1, 2, n}, n).Scaled(2))
	case 6:
		e.Add(render.Mesh{Width: n, Hidden: random.IntN(2) == 0})
	case 7:
		e.Add(transform.Interpolated{}, render.Mesh{Material: renderer.Material{Shininess: n}})
	default:
		transform.Teleport(*e, mgl64.Vec3{n, 0, 1})
	}
}

// look is a mesh's spec and its matrix, rounded.
type look struct {
	spec   renderer.MeshSpec
	matrix [16]int64
}

func lookOf(spec renderer.MeshSpec, m mgl64.Mat4) look {
	l := look{spec: spec}
	for i, v := range m {
		l.matrix[i] = int64(math.Round(v * 1000))
	}
	return l
}

func expected(w *worldtest.World) map[look]int {
	looks := map[look]int{}
	for e := range w.Entities() {
		if mesh := entity.Get[render.Mesh](e); mesh != nil && e.Active() {
			looks[lookOf(renderer.MeshSpec(*mesh), transform.WorldMatrix(e))]++
		}
	}
	return looks
}

func drawn(w *worldtest.World) map[look]int {
	looks := map[look]int{}
	for _, mesh := range w.Mock.Meshes() {
		looks[lookOf(mesh.Spec, mesh.Transform)]++
	}
	return looks
}
