package entity_test

import (
	"runtime"
	"slices"
	"testing"
	"weak"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/eventbus"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

type (
	Position  struct{ X, Y float64 }
	Velocity  struct{ X, Y float64 }
	Health    struct{ Points int }
	Frozen    struct{}
	Inventory struct{ Items []string }
)

func with(samples ...any) entity.Query { return entity.Query{Required: entity.Types(samples...)} }

// inAndOutsideFrames runs a case twice, with an act that runs its argument in a frame and outside one.
func inAndOutsideFrames(t *testing.T, test func(t *testing.T, w *worldtest.World, act func(func()))) {
	t.Helper()
	t.Run("outside a frame", func(t *testing.T) { test(t, worldtest.New(t), func(fn func()) { fn() }) })
	t.Run("in a frame", func(t *testing.T) {
		w := worldtest.New(t)
		test(t, w, func(fn func()) { inFrame(t, w, fn) })
	})
}

func inFrame(t *testing.T, w *worldtest.World, fn func()) {
	t.Helper()
	sys := system.Func("act", func(s *system.Setup) error {
		s.On(world.Update, func(float64) { fn() })
		return nil
	})
	require.NoError(t, w.AddSystem(sys))
	w.Step(1)
	w.RemoveSystem(sys)
}

type watcher struct {
	system.Base
	query          entity.Query
	added, removed func(entity.Entity)
}

func (s *watcher) OnInitialize() error {
	s.Watch(s.query, s.added, s.removed)
	return nil
}

func watch(t *testing.T, w *worldtest.World, q entity.Query, added, removed func(entity.Entity)) *watcher {
	t.Helper()
	s := &watcher{query: q, added: added, removed: removed}
	require.NoError(t, w.AddSystem(s, world.Named(string(rune('A'+w.SystemCount())))))
	return s
}

func TestALoopDestroysTheCurrentAnEarlierAndALaterEntity(t *testing.T) {
	inAndOutsideFrames(t, func(t *testing.T, w *worldtest.World, act func(func())) {
		for range 200 {
			w.Spawn(Position{})
		}
		set := w.Track(with(Position{}))
		all := slices.Collect(set.All())
		var visited []entity.Entity

		act(func() {
			for e := range set.All() {
				visited = append(visited, e)
				if e == all[70] {
					all[70].Destroy()
					all[3].Destroy()
					all[71].Destroy()
					all[150].Destroy()
				}
			}
		})

		assert.Equal(t, slices.Concat(all[:71], all[72:150], all[151:]), visited)
		assert.Equal(t, 196, set.Len())
	})
}

func TestClearingThenSpawningLeavesExactlyTheNewEntities(t *testing.T) {
	inAndOutsideFrames(t, func(t *testing.T, w *worldtest.World, act func(func())) {
		w.Spawn(Position{}, entity.ChildOf(w.Spawn(Position{})))
		w.Spawn(Position{}).SetActive(false)
		var a, b entity.Entity

		act(func() {
			w.Clear()
			a, b = w.Spawn(Position{}), w.Spawn(Position{})
		})

		assert.ElementsMatch(t, []entity.Entity{a, b}, slices.Collect(w.Entities()))
		assert.Equal(t, 2, w.EntityCount())
	})
}

func TestOnEntityRemovedReadsWhatIsBeingTaken(t *testing.T) {
	inAndOutsideFrames(t, func(t *testing.T, w *worldtest.World, act func(func())) {
		var read []any
		watch(t, w, entity.Query{Required: entity.Types(Inventory{}), Tags: []string{"rich"}}, nil, func(e entity.Entity) {
			read = append(read, entity.Get[Inventory](e).Items[0], e.HasTag("rich"), e.Tags(), e.Name())
		})
		spawn := func(name string) entity.Entity {
			e := w.Spawn(Inventory{[]string{name + "'s gold"}}, entity.Tag("rich"))
			require.NoError(t, e.SetName(name))
			return e
		}
		a, b, c := spawn("a"), spawn("b"), spawn("c")

		act(func() {
			entity.Remove[Inventory](a)
			b.RemoveTag("rich")
			c.Destroy()
		})

		rich := []string{"rich"}
		assert.Equal(t, []any{"a's gold", true, rich, "a", "b's gold", true, rich, "b", "c's gold", true, rich, "c"}, read)
		assert.False(t, entity.Has[Inventory](a))
		assert.False(t, b.HasTag("rich"))
		assert.Empty(t, c.Name())
	})
}

func TestOnlyADeathDropsLoot(t *testing.T) {
	w := worldtest.New(t)
	var drops *watcher
	drops = watch(t, w, with(Health{}), nil, func(e entity.Entity) {
		if drops.Cause() == entity.Destroyed {
			w.Spawn(*entity.Get[Position](e), entity.Tag("loot"))
		}
	})
	var joined []Position
	for range 2 {
		watch(t, w, entity.Query{Tags: []string{"loot"}}, func(e entity.Entity) {
			joined = append(joined, *entity.Get[Position](e))
		}, nil)
	}

	w.Spawn(Health{}, Position{X: 1}).Destroy()
	w.Spawn(Health{}, Position{X: 2}).SetActive(false)
	w.Spawn(Health{}, Position{X: 3})
	require.NoError(t, w.Close())

	assert.Equal(t, []Position{{X: 1}, {X: 1}}, joined)
}

func TestAnEmittersPointerOutlivesItsTarget(t *testing.T) {
	inAndOutsideFrames(t, func(t *testing.T, w *worldtest.World, act func(func())) {
		hit := eventbus.NewTopic[entity.ID]("hit")
		var newcomer entity.Entity
		hit.On(w.Events(), func(id entity.ID) {
			w.Entity(id).Destroy()
			newcomer = w.Spawn(Health{100})
		})
		target := w.Spawn(Health{7})

		act(func() {
			health := entity.Get[Health](target)
			hit.Emit(w.Events(), target.ID())
			assert.Equal(t, 7, health.Points)
			health.Points = -1
		})

		assert.Equal(t, 100, entity.Get[Health](newcomer).Points)
		assert.Equal(t, 50, entity.Get[Health](w.Spawn(Health{50})).Points)
	})
}

func TestAPointerSurvivesTenThousandSpawns(t *testing.T) {
	w := worldtest.New(t)
	e := w.Spawn(Position{})
	held := entity.Get[Position](e)

	for range 10_000 {
		w.Spawn(Position{})
	}
	e.Add(Velocity{}, entity.Tag("moved"))
	held.X = 5

	assert.Equal(t, Position{X: 5}, *entity.Get[Position](e))
}

func TestAReusedSlotIsNobodysChild(t *testing.T) {
	w := worldtest.New(t)
	parent := w.Spawn()
	child := w.Spawn(Position{}, entity.ChildOf(parent))

	child.Destroy()
	heir := w.Spawn(Position{})

	require.Equal(t, uint32(child.ID()), uint32(heir.ID()), "the slot is reused")
	assert.False(t, child.Alive())
	assert.Zero(t, w.Entity(child.ID()))
	assert.Empty(t, slices.Collect(parent.Children()))
	assert.Zero(t, heir.Parent())
}

func TestSlicesLiveAsLongAsTheirComponent(t *testing.T) {
	ends := map[string]func(*worldtest.World, entity.Entity){
		"Remove":     func(_ *worldtest.World, e entity.Entity) { entity.Remove[Inventory](e) },
		"Destroy":    func(_ *worldtest.World, e entity.Entity) { e.Destroy() },
		"DestroyAll": func(w *worldtest.World, _ entity.Entity) { w.Track(with(Inventory{})).DestroyAll() },
	}
	for name, end := range ends {
		t.Run(name, func(t *testing.T) {
			inAndOutsideFrames(t, func(t *testing.T, w *worldtest.World, act func(func())) {
				e := w.Spawn(Inventory{slices.Repeat([]string{"sword"}, 100)})
				items := weak.Make(&entity.Get[Inventory](e).Items[0])

				runtime.GC()
				require.NotNil(t, items.Value())
				assert.Equal(t, "sword", entity.Get[Inventory](e).Items[99])

				act(func() { end(w, e) })
				runtime.GC()
				assert.Nil(t, items.Value())
			})
		})
	}
}

// A value of one pointer word is not boxed in an interface. If Spawn's arguments
// could stay on the stack, these would dangle.
func TestComponentsOfOnePointerOutliveTheCallersStack(t *testing.T) {
	type Counts struct{ Of map[string]int }
	type Ref struct{ To *int }
	type Callback func() int
	w := worldtest.New(t)
	spawned := make(chan entity.Entity)

	go func() {
		n := 41
		e := w.Spawn(Counts{map[string]int{"gold": 3}}, Ref{&n}, Callback(func() int { return n + 1 }))
		n++
		spawned <- e
	}()
	e := <-spawned
	runtime.GC()

	assert.Equal(t, map[string]int{"gold": 3}, entity.Get[Counts](e).Of)
	assert.Equal(t, 42, *entity.Get[Ref](e).To)
	assert.Equal(t, 43, (*entity.Get[Callback](e))())
}
