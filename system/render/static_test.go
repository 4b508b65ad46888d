package render_test

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/save"
	"github.com/orrery-ecs/orrery/world/scenefile"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func markAgain(e entity.Entity) {
	entity.Remove[transform.Static](e)
	e.Add(transform.Static{})
}

// staticWall returns a static root, and its grandchild that has been drawn.
func staticWall(w *worldtest.World) (level, wall entity.Entity) {
	level = w.Spawn(transform.Static{})
	wall = w.Spawn(cube, entity.ChildOf(w.Spawn(entity.ChildOf(level))))
	w.Step(1)
	return level, wall
}

func TestEditsBelowAStaticRootShowOnceItIsMarkedAgain(t *testing.T) {
	w := newWorld(t)
	level, wall := staticWall(w)
	*entity.Get[transform.Transform](wall), entity.Get[render.Mesh](wall).Material.Color = transform.At(0, 1, 0), red
	w.Spawn(entity.ChildOf(level))
	require.Empty(t, sent(w))

	markAgain(level)

	assert.Equal(t, []string{"SetMeshMaterial", "SetMeshTransform"}, sent(w))
	near(t, yAxis, w.Mock.Meshes()[0].Position())
	entity.Get[render.Mesh](wall).Width = 2
	assert.Empty(t, sent(w))
}

func TestAHookCanMarkAgain(t *testing.T) {
	w := newWorld(t)
	level, wall := staticWall(w)
	require.NoError(t, w.AddSystem(system.Func("mend", func(s *system.Setup) error {
		s.Watch(entity.Query{Tags: []string{"quake"}}, func(entity.Entity) { markAgain(level) }, nil)
		return nil
	})))
	entity.Get[transform.Transform](wall).Position = yAxis

	w.Spawn(entity.Tag("quake"))
	w.Step(1)

	near(t, yAxis, w.Mock.Meshes()[0].Position())
}

func TestMarkingAgainSendsWhatAMaterialPointsAt(t *testing.T) {
	w := newWorld(t)
	finish := &renderer.PBR{}
	e := w.Spawn(transform.Static{}, render.Mesh{Material: renderer.Material{PBR: finish}})
	w.Step(1)
	finish.Roughness = 0.5
	require.Empty(t, sent(w))

	markAgain(e)

	assert.Equal(t, []string{"SetMeshMaterial"}, sent(w))
}

func TestWhatComesToRestIsDrawnWhereItStands(t *testing.T) {
	w := newWorld(t, system.ForEach("fall", entity.Query{Required: entity.Types(transform.Interpolated{})}, world.FixedUpdate,
		func(e entity.Entity, _ float64) { e.Add(transform.At(0, 1, 0), transform.Static{}) }))
	w.Spawn(cube, transform.Interpolated{})

	require.NoError(t, w.Update(1.5*w.FixedStep()))

	near(t, yAxis, w.Mock.Meshes()[0].Position())
}

func TestHiddenHidesDescendantsFromTheCameraAndFromPick(t *testing.T) {
	w := newWorld(t)
	parent := w.Spawn()
	child := w.Spawn(cube, entity.ChildOf(w.Spawn(entity.ChildOf(parent))))
	middle := mgl64.Vec2{640, 360}
	w.Step(1)

	parent.Add(render.Hidden{})
	assert.Equal(t, []string{"SetMeshVisible"}, sent(w))
	parent.SetActive(false)
	assert.Empty(t, sent(w))
	_, picked := render.Pick(w.World, middle)
	assert.False(t, picked)
	assert.Empty(t, w.Mock.MeshesInView())
	assert.False(t, entity.Get[render.Mesh](child).Hidden)

	entity.Remove[render.Hidden](parent)
	w.Step(1)
	hit, _ := render.Pick(w.World, middle)
	assert.Equal(t, child, hit.Entity)
	assert.Len(t, w.Mock.MeshesInView(), 1)
}

func TestPickKnowsMeshesThatCameAfterItsFirstCall(t *testing.T) {
	w := newWorld(t)
	for range 3 {
		e := w.Spawn(cube)
		w.Step(1)
		hit, _ := render.Pick(w.World, mgl64.Vec2{640, 360})
		assert.Equal(t, e, hit.Entity)
		e.Destroy()
	}
}

func TestTheMarkersAreInSceneFiles(t *testing.T) {
	w := newWorld(t)
	_, err := scenefile.Load(w.World, strings.NewReader(`{"entities": {
		"Attic": {"components": {"Mesh": {}, "transform.Static": {}, "Hidden": {}}}}}`))
	require.NoError(t, err)

	w.Step(1)

	assert.True(t, entity.Has[transform.Static](w.Find("Attic")))
	assert.True(t, w.Mock.Meshes()[0].Spec.Hidden)
}

// lineage reports whether e or an ancestor is one for which is holds.
func lineage(e entity.Entity, is func(entity.Entity) bool) bool {
	return e.Alive() && (is(e) || lineage(e.Parent(), is))
}

func marked(e entity.Entity) bool { return e.Active() && entity.Has[transform.Static](e) }

func toggle[T any](e entity.Entity) {
	if !entity.Remove[T](e) {
		entity.Add(e, *new(T))
	}
}

// Each mesh has a Width of its own, to be known by.
func TestWhateverIsDoneToAHierarchyItIsDrawnAsItStands(t *testing.T) {
	for seed := range uint64(40) {
		w, random := newWorld(t), rand.New(rand.NewPCG(seed, 7))
		all, made := w.Track(entity.Query{Required: entity.Types(render.Mesh{})}), 0.0
		anyOne := func() (chosen entity.Entity) {
			n := 1
			for e := range w.Entities() {
				if n++; random.IntN(n) == 0 {
					chosen = e
				}
			}
			return chosen
		}
		edit := func(e entity.Entity) {
			switch random.IntN(14) {
			case 0, 1, 2:
				made++
				w.Spawn(transform.At(made, 0, 0), render.Mesh{Width: made}, entity.ChildOf(e))
			case 3:
				w.Spawn(transform.At(0, 1, 0), entity.ChildOf(e))
			case 4, 5:
				toggle[transform.Static](e)
			case 6:
				if e.Active() || !lineage(e, marked) {
					toggle[render.Hidden](e)
				}
			case 7:
				e.SetActive(!e.Active())
			case 8, 9:
				_ = e.SetParent(anyOne()) // A cycle is refused.
			case 10:
				if random.IntN(3) == 0 {
					e.Destroy()
				} else if random.IntN(3) == 0 {
					require.NoError(t, save.Read(w.World, bytes.NewReader(saved(t, w))))
				}
			default:
				e.Add(transform.At(0, 0, random.Float64()).Scaled(1 + random.Float64()))
				if lineage(e, marked) && e.Active() {
					toggle[transform.Static](e)
					toggle[transform.Static](e)
				} else if lineage(e, marked) {
					e.SetActive(true)
					markAgain(e)
				}
			}
		}
		for frame := range 150 {
			for range random.IntN(4) {
				edit(anyOne())
			}
			w.Step(1)
			shown := map[float64]mock.Mesh{}
			for _, mesh := range w.Mock.Meshes() {
				shown[mesh.Spec.Width] = mesh
			}
			require.Len(t, shown, all.Len())
			for e, mesh := range entity.Each[render.Mesh](all) {
				got := shown[mesh.Width]
				require.True(t, got.Transform.ApproxEqualThreshold(transform.WorldMatrix(e), 1e-9), "seed %d, frame %d", seed, frame)
				require.Equal(t, lineage(e, entity.Has[render.Hidden]), got.Spec.Hidden, "seed %d, frame %d", seed, frame)
			}
		}
	}
}
