package rewind_test

import (
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/rewind"
	"github.com/orrery-ecs/orrery/world/save"
)

func TestNothingAllocatesOnceWarm(t *testing.T) {
	var (
		w       *world.World
		h       *rewind.History
		s       *rewind.Snapshot
		inFrame func()
	)
	must := func(err error) {
		if err != nil {
			t.Error(err)
		}
	}
	takeIt := func() { _, err := rewind.Take(w, s); must(err) }
	simulate := func() error { return w.Simulate(dt) }
	pressD := func(_ uint64, input []renderer.Event) []renderer.Event { return append(input[:0], down(renderer.KeyD)) }
	rollBack := func() { must(h.Rollback(w.Frame()-3, pressD)) }
	for name, c := range map[string]struct{ outside, inside func() }{
		"Take":                   {outside: takeIt},
		"Restore":                {outside: func() { must(rewind.Restore(w, s)) }},
		"Checksum":               {outside: func() { _, err := rewind.Checksum(w, rewind.WithoutInput(), rewind.Without[Camera]()); must(err) }},
		"Rollback":               {outside: rollBack},
		"Ahead":                  {outside: func() { must(rewind.Ahead(w, simulate)) }},
		"Take from a system":     {inside: takeIt},
		"Rollback from a system": {inside: rollBack},
		"Ahead from a system":    {inside: func() { must(rewind.Ahead(w, simulate)) }},
	} {
		var err error
		w, inFrame = world.New(), nil
		must(w.AddSystem(&game{}))
		must(w.AddSystem(&script{fn: func(*world.World) {
			if inFrame != nil {
				inFrame()
			}
		}}))
		h, err = rewind.NewHistory(w, 100<<10)
		require.NoError(t, err)
		h.KeepChecksums()
		for range 10 {
			must(w.Update(dt))
		}
		s, inFrame = new(rewind.Snapshot), c.inside
		takeIt()
		round := func() {
			if must(w.Update(dt)); c.outside != nil {
				c.outside()
			}
		}
		for range 300 {
			round()
		}
		assert.Zero(t, testing.AllocsPerRun(100, round), name)
	}
}

func heap() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestAHistoryKeepsItsBudgetWhenOtherThingsBeginToChange(t *testing.T) {
	const budget = 2 << 20
	w := world.New()
	var all []entity.Entity
	w.SpawnMany(1000, entity.NewPrefab(Position{}, Camera{}, Health{}), func(_ int, e entity.Entity) { all = append(all, e) })
	scores := make([]int, 2000)
	require.NoError(t, save.Keep(w, "scores", &scores))
	h, err := rewind.NewHistory(w, budget)
	require.NoError(t, err)
	before := heap()
	for phase, change := range []func(entity.Entity){
		func(entity.Entity) {},
		func(e entity.Entity) { entity.Get[Position](e).X++ },
		func(entity.Entity) { scores[0]++ },
		func(e entity.Entity) { entity.Get[Camera](e).Zoom++ },
		func(e entity.Entity) { entity.Get[Health](e).Points++ },
	} {
		for oldest, began := uint64(0), w.Frame(); oldest <= began; oldest, _ = h.Frames() {
			for _, e := range all {
				change(e)
			}
			require.NoError(t, w.Update(dt))
		}
		assert.Less(t, heap()-before, budget*13/10, "phase %d", phase)
	}
	runtime.KeepAlive(h)
}

func TestBytesIsAboutWhatAHistoryHolds(t *testing.T) {
	w := world.New()
	var movers []entity.Entity
	w.SpawnMany(1000, entity.NewPrefab(Position{}, Camera{}, Health{}), func(_ int, e entity.Entity) { movers = append(movers, e) })
	h, err := rewind.NewHistory(w, plenty)
	require.NoError(t, err)
	before := heap()
	for range 600 {
		for _, e := range movers[:10] {
			entity.Get[Position](e).X++
		}
		require.NoError(t, w.Update(dt))
	}
	held := heap() - before
	assert.InEpsilon(t, held, h.Bytes(), 0.25)
}
