package entity_test

import (
	"errors"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

type (
	Aim   struct{ Gun entity.ID }
	Gun   struct{ Owner entity.ID }
	waypt struct {
		At   entity.ID
		Next *waypt
	}
)

// Wiring has a reference in each kind of place.
type Wiring struct {
	Gun
	Array   [2]entity.ID
	List    []Aim
	ByName  map[string][]entity.ID
	ByID    map[entity.ID]int
	Any     any
	Ring    *waypt
	Again   *waypt
	Plain   *waypt
	private []entity.ID
}

func wiring(to entity.ID, plain *waypt) Wiring {
	ring := &waypt{Next: &waypt{At: to}}
	ring.Next.Next = &waypt{Next: ring}
	return Wiring{
		Gun{to}, [2]entity.ID{0, to}, []Aim{{to}}, map[string][]entity.ID{"a": {to}}, map[entity.ID]int{to: 1, 0: 2},
		[]any{Aim{to}}, ring, ring.Next.Next, plain, []entity.ID{to},
	}
}

func newTank() *entity.Prefab {
	return entity.NewPrefab(Health{50}, Aim{entity.Ref("turret/gun")},
		entity.Child("turret", Position{Y: 1}, entity.Tag("turret"),
			entity.Child("gun", Gun{entity.Ref(".")}, Inventory{[]string{"shell"}})),
		entity.Child("", Velocity{}))
}

// below returns the descendant of e at these places among siblings.
func below(e entity.Entity, places ...int) entity.Entity {
	for _, place := range places {
		e = slices.Collect(e.Children())[place]
	}
	return e
}

func push(w *worldtest.World, scene world.Scene) error {
	return errors.Join(w.AddScene(scene), w.PushScene(scene.Name))
}

func assertIsTank(t *testing.T, tank entity.Entity) {
	t.Helper()
	turret, gun := below(tank, 0), below(tank, 0, 0)
	assert.Equal(t, Aim{gun.ID()}, *entity.Get[Aim](tank))
	assert.Equal(t, Gun{tank.ID()}, *entity.Get[Gun](gun))
	assert.True(t, turret.HasTag("turret"))
	assert.Empty(t, turret.Name(), "a label is no name")
	assert.True(t, entity.Has[Velocity](below(tank, 1)))
}

func TestEachWayToUseAPrefabGivesATreeThatPointsAtItself(t *testing.T) {
	tank := newTank()
	for name, make := range map[string]func(w *worldtest.World) entity.Entity{
		"Spawn":   func(w *worldtest.World) entity.Entity { return w.Spawn(tank, Position{}) },
		"Add":     func(w *worldtest.World) entity.Entity { e := w.Spawn(); e.Add(tank); return e },
		"a base":  func(w *worldtest.World) entity.Entity { return w.Spawn(entity.NewPrefab(tank, Position{})) },
		"a child": func(w *worldtest.World) entity.Entity { return below(w.Spawn(entity.Child("", tank)), 0) },
		"Clone":   func(w *worldtest.World) entity.Entity { return w.Spawn().Clone(tank) },
		"SpawnMany": func(w *worldtest.World) (last entity.Entity) {
			w.SpawnMany(70, tank, func(_ int, e entity.Entity) { assertIsTank(t, e); last = e })
			return last
		},
	} {
		t.Run(name, func(t *testing.T) {
			w, whole := worldtest.New(t), 0
			watch(t, w, with(Aim{}), func(e entity.Entity) { assertIsTank(t, e); whole++ }, nil)
			watch(t, w, with(Gun{}), func(e entity.Entity) { assertIsTank(t, e.Parent().Parent()); whole++ }, nil)

			first, second := make(w), make(w)

			assertIsTank(t, first)
			assertIsTank(t, second)
			assert.Equal(t, 2*w.Track(with(Aim{})).Len(), whole)
			entity.Get[Inventory](below(first, 0, 0)).Items[0] = "dud"
			assert.Equal(t, []string{"shell"}, entity.Get[Inventory](below(second, 0, 0)).Items)
		})
	}
}

func TestHooksHearOfAParentBeforeItsChildren(t *testing.T) {
	w := worldtest.New(t)
	var heard []entity.Entity
	var s *watcher
	s = watch(t, w, entity.Query{}, func(e entity.Entity) {
		heard = append(heard, e)
		assert.Equal(t, entity.Spawned, s.Cause())
	}, nil)

	tank := w.Spawn(newTank())

	assert.Equal(t, []entity.Entity{tank, below(tank, 0), below(tank, 0, 0), below(tank, 1)}, heard)
}

func TestAHookMaySpawnATreeOrDestroyOneThatIsNew(t *testing.T) {
	w, tank := worldtest.New(t), newTank()
	watch(t, w, with(Frozen{}), func(e entity.Entity) {
		assertIsTank(t, w.Spawn(tank))
		e.Destroy()
	}, nil)

	assert.False(t, w.Spawn(tank, Frozen{}).Alive())
	assert.Equal(t, 4, w.EntityCount())
}

func TestARefIsMendedAtAnyDepthOfAComponent(t *testing.T) {
	plain := &waypt{}
	source := wiring(entity.Ref("lamp"), plain)
	prefab := entity.NewPrefab(source, entity.Child("lamp"))
	w := worldtest.New(t)

	for _, e := range []entity.Entity{w.Spawn(prefab), w.Spawn(prefab), w.Spawn(source, entity.Child("lamp"))} {
		got := entity.Get[Wiring](e)
		assert.Equal(t, wiring(below(e, 0).ID(), plain), *got)
		assert.Same(t, plain, got.Plain, "what holds no Ref stays shared")
		assert.Same(t, got.Ring, got.Again.Next, "a cycle stays one")
	}
	assert.Equal(t, wiring(entity.Ref("lamp"), plain), source)
}

func TestAComponentMayBeARefOrContainItself(t *testing.T) {
	type Tree map[string]any
	tree := Tree{"me": entity.Ref(".")}
	tree["self"] = tree

	e := worldtest.New(t).Spawn(entity.NewPrefab(tree, entity.Ref(".")))

	assert.Equal(t, e.ID(), *entity.Get[entity.ID](e))
	for at, depth := *entity.Get[Tree](e), 0; depth < 30; at, depth = at["self"].(Tree), depth+1 {
		assert.Equal(t, e.ID(), at["me"])
	}
	assert.Equal(t, entity.Ref("."), tree["me"])
}

func TestANestedPrefabKeepsItsOwnRefsAndTheOuterCanReachIn(t *testing.T) {
	tank := newTank()
	convoy := entity.NewPrefab(Aim{entity.Ref("rear/turret/gun")},
		entity.Child("turret"), entity.Child("front", tank), entity.Child("rear", tank, Gun{entity.Ref("front")}))

	e := worldtest.New(t).Spawn(convoy)

	front, rear := below(e, 1), below(e, 2)
	assertIsTank(t, front)
	assertIsTank(t, rear)
	assert.Equal(t, Aim{below(rear, 0, 0).ID()}, *entity.Get[Aim](e))
	assert.Equal(t, Gun{front.ID()}, *entity.Get[Gun](rear))
}

func TestALaterChildOverridesTheOneWithItsLabel(t *testing.T) {
	w, tank := worldtest.New(t), newTank()
	heavier := entity.Child("turret", Position{Y: 2}, entity.Child("gun", Health{7}), entity.Child("flag"))

	for _, e := range []entity.Entity{w.Spawn(entity.NewPrefab(tank, heavier)), w.Spawn(tank, heavier)} {
		assertIsTank(t, e)
		assert.Equal(t, Position{Y: 2}, *entity.Get[Position](below(e, 0)))
		assert.Equal(t, Health{7}, *entity.Get[Health](below(e, 0, 0)))
	}
	assert.Equal(t, 10, w.EntityCount())
	assert.Equal(t, Position{Y: 1}, *entity.Get[Position](below(w.Spawn(tank), 0)), "the base is as it was")
}

func TestAnOverrideReplacesARefOrBringsItsOwn(t *testing.T) {
	w, tank := worldtest.New(t), newTank()
	other := w.Spawn()

	assert.Equal(t, Aim{other.ID()}, *entity.Get[Aim](w.Spawn(tank, Aim{other.ID()})))
	assert.Equal(t, Aim{other.ID()}, *entity.Get[Aim](w.Spawn(entity.NewPrefab(tank, Aim{other.ID()}))))
	e := w.Spawn(tank, Aim{entity.Ref("turret")})
	assert.Equal(t, Aim{below(e, 0).ID()}, *entity.Get[Aim](e))
	assert.False(t, w.Entity(entity.Get[Aim](w.Spawn(Aim{entity.Ref(".")})).Gun).Alive(), "outside a tree a Ref is nobody")
}

func TestMistakesInATreePanicBeforeAnythingIsMade(t *testing.T) {
	w, tank := worldtest.New(t), newTank()
	e, stray := w.Spawn(), entity.Child("a", Aim{entity.Ref("b")})
	for want, fn := range map[string]func(){
		`NewPrefab got a entity_test.Gun with Ref("gun"), but no Child has that path; use one of ".", "turret", "turret/gun"`: func() {
			entity.NewPrefab(tank, Gun{entity.Ref("gun")})
		},
		`NewPrefab got a entity_test.Aim with Ref("")`:  func() { entity.NewPrefab(Aim{entity.Ref("")}, entity.Child("")) },
		`NewPrefab got a entity_test.Wiring with Ref(`:  func() { entity.NewPrefab(Wiring{Ring: &waypt{At: entity.Ref("x")}}) },
		`Spawn got a entity_test.Aim with Ref("b")`:     func() { w.Spawn(Position{}, stray) },
		`SpawnMany got a entity_test.Aim with Ref("b")`: func() { w.SpawnMany(2, stray, nil) },
		`Add got a entity_test.Aim with Ref("b")`:       func() { e.Add(Position{}, stray) },
		`Clone got a entity_test.Aim with Ref("b")`:     func() { e.Clone(stray) },
		`Spawn got a *entity_test.Position`:             func() { w.Spawn(tank, &Position{}) },
		`Spawn got nil`:                                 func() { w.Spawn(tank, nil) },
		`Clone got a *entity_test.Position`:             func() { e.Clone(&Position{}) },
		`Child got a *entity_test.Position`:             func() { entity.Child("", &Position{}) },
		`Child got a nil prefab`:                        func() { entity.Child("", (*entity.Prefab)(nil)) },
		`Child got the label "a/b"`:                     func() { entity.Child("a/b") },
		`Child got the label "."`:                       func() { entity.Child(".") },
		`Child got a ChildOf`:                           func() { entity.Child("", entity.ChildOf(e)) },
	} {
		assert.Contains(t, panicOf(fn), want)
	}
	assert.Equal(t, 1, w.EntityCount())
	assert.Empty(t, e.Types())
}

func TestAChildLeavesTheParentThatItsPrefabNames(t *testing.T) {
	w := worldtest.New(t)
	yard := w.Spawn()
	crate := entity.NewPrefab(Health{}, entity.ChildOf(yard))

	stack := w.Spawn(crate, entity.Child("", crate))

	assert.Equal(t, []entity.Entity{stack}, slices.Collect(yard.Children()))
	assert.True(t, entity.Has[Health](below(stack, 0)))
}

func TestADeadEntityGetsNoChildren(t *testing.T) {
	w := worldtest.New(t)
	e := w.Spawn()
	e.Destroy()

	e.Add(newTank())

	assert.Zero(t, w.EntityCount())
}

func TestChildrenThatAreAddedBelongToTheSceneOfTheirParent(t *testing.T) {
	w := worldtest.New(t)
	hero := w.Spawn()
	require.NoError(t, push(w, world.Scene{Name: "menu", Enter: func(*world.World) error {
		hero.Add(newTank())
		return nil
	}}))

	require.NoError(t, w.PopScene())

	assertIsTank(t, hero)
}

func TestAPrefabMayBeVeryDeepOrVeryWide(t *testing.T) {
	const n = 20_000
	chain, links := entity.NewPrefab(), make([]any, n)
	for i := range n {
		chain = entity.NewPrefab(Aim{entity.Ref("next")}, entity.Child("next", chain))
		links[i] = entity.Child("", Gun{entity.Ref(".")})
	}
	w := worldtest.New(t)

	depth := 0
	for e := w.Spawn(chain); entity.Has[Aim](e); depth++ {
		require.Equal(t, below(e, 0).ID(), entity.Get[Aim](e).Gun)
		e = below(e, 0)
	}
	hub := w.Spawn(entity.NewPrefab(links...))

	assert.Equal(t, n, depth)
	assert.Equal(t, Gun{hub.ID()}, *entity.Get[Gun](below(hub, n-1)))
}

func TestWorldsOnManyGoroutinesShareATree(t *testing.T) {
	prefab := entity.NewPrefab(newTank(), wiring(entity.Ref("turret"), nil))
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			w := world.New()
			for range 50 {
				e := w.Spawn(prefab, Gun{entity.Ref("turret")})
				assertIsTank(t, e)
				assert.Equal(t, below(e, 0).ID(), entity.Get[Wiring](e).Ring.Next.At)
			}
		})
	}
	group.Wait()
}

func TestAFlatPrefabStillSpawnsWithoutAllocating(t *testing.T) {
	w, flat := world.New(), entity.NewPrefab(entity.NewPrefab(Aim{entity.Ref(".")}), Position{}, Aim{})
	w.Spawn(flat).Destroy()

	assert.Zero(t, testing.AllocsPerRun(100, func() { w.Spawn(flat).Destroy() }))
}
