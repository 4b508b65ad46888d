package entity_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/rewind"
)

// It is tested from outside the store, since the compiler inlines less into another package's generic code.
func TestRestoringTrackersAndPrivateStateAllocatesNothing(t *testing.T) {
	type fuel struct{ Litres int }
	w := world.New()
	state := entity.NewPrivate[fuel](w.Store())
	tracker := entity.TrackChanges[fuel](w.Track(entity.Query{Required: entity.Types(fuel{})}))
	w.SpawnMany(200, entity.NewPrefab(fuel{}), nil)
	var last entity.Entity
	for last = range tracker.All() {
		state.Ensure(last).Litres = 1
	}
	s, err := rewind.Take(w, nil)
	require.NoError(t, err)

	assert.Zero(t, testing.AllocsPerRun(3, func() {
		state.Remove(last)
		err = rewind.Restore(w, s)
	}))

	require.NoError(t, err)
	assert.Equal(t, &fuel{1}, state.Get(last))
}

func TestAWatcherHearsOfTheSurvivorsThatARewindRewrites(t *testing.T) {
	type fuel struct{ Litres int }
	w := world.New()
	_, ship := w.Spawn(fuel{}), w.Spawn(fuel{1})
	var heard []entity.Entity
	entity.WatchRewrites[fuel](w.Store(), func(e entity.Entity) { heard = append(heard, e) })
	s, err := rewind.Take(w, nil)
	require.NoError(t, err)
	entity.Get[fuel](ship).Litres--

	require.NoError(t, rewind.Restore(w, s))

	assert.Equal(t, []entity.Entity{ship}, heard)
}

func TestAWatcherOfRewritesMayStopWhileItIsTold(t *testing.T) {
	type fuel struct{ Litres int }
	w := world.New()
	ships := []entity.Entity{w.Spawn(fuel{1}), w.Spawn(fuel{1})}
	var first, second int
	var stop func()
	stop = entity.WatchRewrites[fuel](w.Store(), func(entity.Entity) { first++; stop() })
	entity.WatchRewrites[fuel](w.Store(), func(entity.Entity) { second++ })
	s, err := rewind.Take(w, nil)
	require.NoError(t, err)
	for _, ship := range ships {
		entity.Get[fuel](ship).Litres--
	}

	require.NoError(t, rewind.Restore(w, s))

	assert.Equal(t, [2]int{1, 2}, [2]int{first, second})
}
