package entity_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func TestAddAllGivesEveryMemberTheComponentBeforeAnyHookRuns(t *testing.T) {
	w := worldtest.New(t)
	set, healthy := w.Track(with(Position{})), w.Track(with(Health{}))
	w.SpawnMany(1500, mover, nil)
	had, outsider := w.Spawn(Position{}, Health{1}), w.Spawn(Velocity{})
	kept := entity.Get[Health](had)
	var heard []entity.Entity
	watch(t, w, with(Health{}, Velocity{}), func(e entity.Entity) {
		heard = append(heard, e)
		assert.Equal(t, 1501, healthy.Len())
		assert.Equal(t, Health{7}, *entity.Get[Health](e))
	}, func(entity.Entity) {})

	entity.AddAll(set, Health{7})

	assert.Equal(t, slices.Collect(w.Track(with(Position{}, Velocity{})).All()), heard)
	assert.Equal(t, Health{7}, *kept, "one that is there is overwritten in place")
	assert.False(t, entity.Has[Health](outsider))
}

func TestAddAllGivesEachItsOwnSlices(t *testing.T) {
	w := worldtest.New(t)
	a, b, given := w.Spawn(Position{}), w.Spawn(Position{}), Inventory{[]string{"rope"}}

	entity.AddAll(w.Track(with(Position{})), given)
	entity.Get[Inventory](a).Items[0] = "lamp"

	assert.Equal(t, Inventory{[]string{"rope"}}, *entity.Get[Inventory](b))
	assert.Equal(t, Inventory{[]string{"rope"}}, given)
}

func TestAddAllAndRemoveAllMayEmptyTheirOwnSet(t *testing.T) {
	w := worldtest.New(t)
	thawed := w.Track(entity.Query{Required: entity.Types(Position{}), Excluded: entity.Types(Frozen{})})
	frozen := w.Track(with(Frozen{}))
	w.SpawnMany(200, mover, func(i int, e entity.Entity) { e.AddTag(fmt.Sprint(i / 3 % 2)) })

	entity.AddAll(thawed, Frozen{})
	assert.Equal(t, [2]int{0, 200}, [2]int{thawed.Len(), frozen.Len()})

	entity.RemoveAll[Frozen](frozen)
	assert.Equal(t, [2]int{200, 0}, [2]int{thawed.Len(), frozen.Len()})
}

func TestAHookOfRemoveAllCanReadWhatEveryMemberLoses(t *testing.T) {
	w := worldtest.New(t)
	unheard, heard := w.Spawn(Position{X: 1}), w.Spawn(Position{X: 2}, Velocity{})
	var seen []float64
	watch(t, w, with(Position{}, Velocity{}), func(entity.Entity) {}, func(e entity.Entity) {
		seen = append(seen, entity.Get[Position](unheard).X, entity.Get[Position](e).X)
	})
	events := worldtest.Collect(w, world.ComponentRemoved)

	entity.RemoveAll[Position](w.Track(entity.Query{}))

	assert.Equal(t, []float64{1, 2}, seen)
	assert.Len(t, *events, 2)
	assert.False(t, entity.Has[Position](unheard) || entity.Has[Position](heard))
	assert.True(t, entity.Has[Velocity](heard))
}

func TestRemoveAllOfATypeThatNobodyHasDoesNothing(t *testing.T) {
	w := worldtest.New(t)
	e := w.Spawn(Position{})

	entity.RemoveAll[Health](w.Track(entity.Query{}))

	assert.Equal(t, entity.Types(Position{}), e.Types())
	assert.Contains(t, panicOf(func() { entity.RemoveAll[*Health](w.Track(entity.Query{})) }), "without its star")
	assert.Contains(t, panicOf(func() { entity.AddAll(w.Track(entity.Query{}), &Health{}) }), "pass the value")
}

// Entities that were spawned alike keep one record of who has their components, until they differ.
func TestAChangeToOneOfManyLikeEntitiesLeavesTheRestAlone(t *testing.T) {
	changes := map[string]func(w *worldtest.World, e entity.Entity){
		"Remove": func(_ *worldtest.World, e entity.Entity) { entity.Remove[Velocity](e) },
		"RemoveAll": func(w *worldtest.World, e entity.Entity) {
			e.AddTag("x")
			entity.RemoveAll[Velocity](w.Track(entity.Query{Tags: []string{"x"}}))
		},
	}
	for name, change := range changes {
		w := worldtest.New(t)
		a, b := w.Spawn(Position{X: 1}, Velocity{}), w.Spawn(Position{X: 2}, Velocity{})

		change(w, a)

		assert.Equal(t, &Position{X: 1}, entity.Get[Position](a), name)
		assert.False(t, entity.Has[Velocity](a), name)
		assert.True(t, entity.Has[Velocity](b), name)
	}

	w := worldtest.New(t)
	w.Spawn(Position{}, Velocity{})
	bare, half := w.Spawn(), w.Spawn(Health{})
	entity.Add(bare, Velocity{})
	assert.False(t, entity.Has[Position](bare) || entity.Has[Position](half))
	assert.False(t, entity.Has[Velocity](w.Spawn(Position{})))
}

func TestSpawnManyGivesZeroValuesToSlotsThatWereUsed(t *testing.T) {
	w := worldtest.New(t)
	set := w.Track(with(Position{}))
	w.SpawnMany(3000, entity.NewPrefab(Position{X: 1}), nil)
	set.DestroyAll()

	w.SpawnMany(3000, entity.NewPrefab(Position{}), nil)

	for _, p := range entity.Each[Position](set) {
		assert.Zero(t, *p)
	}
}

func TestSpawnManyGivesTheIDsThatSpawnWould(t *testing.T) {
	ids := func(spawn func(w *worldtest.World, n int)) (list []entity.ID) {
		w := worldtest.New(t)
		for _, n := range []int{70, 3000, 1, 2500} {
			spawn(w, n)
			w.Spawn(Health{n})
			for e := range w.Entities() {
				if list = append(list, e.ID()); len(list)%97 == 0 || len(list)%1000 < 300 {
					e.Destroy()
				}
			}
		}
		return list
	}

	assert.Equal(t, ids(func(w *worldtest.World, n int) {
		for range n {
			w.Spawn(mover)
		}
	}), ids(func(w *worldtest.World, n int) { w.SpawnMany(n, mover, nil) }))
}
