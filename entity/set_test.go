package entity_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func TestAllFiveClausesCount(t *testing.T) {
	w := worldtest.New(t)
	set := w.Track(entity.Query{
		Required: entity.Types(Position{}), Excluded: entity.Types(Frozen{}), AnyOf: entity.Types(Velocity{}, entity.TypeOf[Health]()),
		Tags: []string{"ship"}, ExcludedTags: []string{"wreck"},
	})
	ship := entity.Tag("ship")
	members := []entity.Entity{w.Spawn(Position{}, Velocity{}, ship), w.Spawn(Position{}, Health{}, ship)}
	w.Spawn(Velocity{}, ship)
	w.Spawn(Position{}, Velocity{}, ship, Frozen{})
	w.Spawn(Position{}, ship)
	w.Spawn(Position{}, Velocity{})
	w.Spawn(Position{}, Velocity{}, ship, entity.Tag("wreck"))

	assert.ElementsMatch(t, members, slices.Collect(set.All()))
	assert.Equal(t, 7, w.Track(entity.Query{}).Len())
	assert.Zero(t, w.Track(entity.None()).Len())
}

func TestAReleasedSetStaysEmpty(t *testing.T) {
	w := worldtest.New(t)
	set := w.Track(with(Position{}))
	w.Spawn(Position{})

	set.Release()
	set.Release()
	e := w.Spawn(Position{})

	assert.Zero(t, set.Len())
	assert.Zero(t, set.First())
	assert.False(t, set.Has(e))
	assert.Zero(t, w.Stats().Sets)
}

func TestALoopFindsMembersFarApart(t *testing.T) {
	w := worldtest.New(t)
	set := w.Track(with(Health{}))
	var marked []entity.Entity
	w.SpawnMany(600_000, entity.NewPrefab(Frozen{}), func(i int, e entity.Entity) {
		if slices.Contains([]int{0, 63, 64, 4095, 4096, 262_143, 262_144, 599_999}, i) {
			entity.Add(e, Health{i})
			marked = append(marked, e)
		}
	})

	assert.Equal(t, marked, slices.Collect(set.All()))
}

func TestALoopThatSpawnsEnds(t *testing.T) {
	w := worldtest.New(t)
	set := w.Track(with(Position{}, Velocity{}))
	w.SpawnMany(3000, entity.NewPrefab(Position{}, Velocity{}), nil)

	for range entity.Each2[Position, Velocity](set) {
		w.Spawn(Position{}, Velocity{})
	}

	assert.Equal(t, 6000, set.Len())
}

func TestAnEndlessChainOfHooksIsCutOffAndReportedOnce(t *testing.T) {
	chains := map[string]func(w *worldtest.World, e entity.Entity){
		"spawning": func(w *worldtest.World, e entity.Entity) { w.Spawn(Health{}) },
		"forking":  func(w *worldtest.World, e entity.Entity) { w.Spawn(Health{}); w.Spawn(Health{}) },
		"toggling": func(_ *worldtest.World, e entity.Entity) { entity.Remove[Health](e) },
	}
	for name, next := range chains {
		t.Run(name, func(t *testing.T) {
			w := worldtest.New(t)
			reports := worldtest.Collect(w, world.ErrorReported)
			told, closing := 0, false
			watch(t, w, with(Health{}), func(e entity.Entity) {
				told++
				next(w, e)
			}, func(e entity.Entity) {
				if told--; !closing {
					entity.Add(e, Health{})
				}
			})

			err := w.CatchErrors(func() { w.Spawn(Health{}) })

			assert.ErrorIs(t, err, world.ErrEndlessChain)
			assert.Len(t, *reports, 1)
			assert.Equal(t, w.Track(with(Health{})).Len(), told, "the hooks have still all run")
			assert.True(t, w.Spawn(Position{}).Alive(), "the world works again")
			closing = true
		})
	}
}

func TestLongButFiniteChainsOfHooksAreNotCut(t *testing.T) {
	w := worldtest.New(t)
	watch(t, w, with(Health{}), func(e entity.Entity) {
		if n := entity.Get[Health](e).Points; n > 0 {
			w.Spawn(Health{n - 1})
		} else {
			w.SpawnMany(50_000, entity.NewPrefab(Position{}), nil)
		}
	}, nil)
	watch(t, w, with(Position{}), func(e entity.Entity) { e.AddTag("seen") }, nil)

	w.Spawn(Health{20_000})
	for range 5 {
		w.Spawn(Health{})
	}

	require.Equal(t, 20_001+5+6*50_000, w.EntityCount())
}
