package entity_test

import (
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

type large[Padding any] struct {
	N   int
	Pad Padding
}

func TestAComponentOfAnySizeWorksInEveryLoop(t *testing.T) {
	t.Run("128 bytes", checkSize[[120]byte])
	t.Run("136 bytes", checkSize[[128]byte])
	t.Run("with pointers", checkSize[[40]*int])
	t.Run("1 KiB", checkSize[[1016]byte])
	t.Run("20 KiB", checkSize[[20 << 10]byte])
}

func checkSize[P any](t *testing.T) {
	type both struct {
		Small *Health
		Large *large[P]
	}
	w := worldtest.New(t)
	set := w.Track(with(Health{}, large[P]{}))
	w.SpawnMany(300, entity.NewPrefab(Health{}, large[P]{}), nil)
	w.SpawnMany(1100, entity.NewPrefab(Health{}), func(i int, e entity.Entity) {
		if i%7 == 0 || i > 700 && i%90 != 0 {
			e.AddTag("late")
		}
	})
	entity.AddAll(w.Track(entity.Query{Tags: []string{"late"}}), large[P]{})
	entity.Add(w.Spawn(Health{}), large[P]{})
	members := slices.Collect(set.All())
	var want []*large[P]
	for i, e := range members {
		entity.Get[Health](e).Points, entity.Get[large[P]](e).N = i, i
		want = append(want, entity.ColumnOf[large[P]](w.Store()).Get(e))
	}

	next := 0
	visit := func(h *Health, l *large[P]) {
		i := next % len(members)
		require.True(t, want[i] == l && l.N == i && h.Points == i, "visit %d of %d members", next, len(members))
		next++
	}
	for e, l := range entity.Each[large[P]](set) {
		visit(entity.Get[Health](e), l)
	}
	for h, l := range entity.Each2[Health, large[P]](set) {
		visit(h, l)
	}
	for e, b := range entity.EachOf[both](set) {
		require.Equal(t, members[b.Large.N], e)
		visit(b.Small, b.Large)
	}
	for c := range set.Chunks() {
		for i := range c.Len() {
			visit(&entity.Slice[Health](c)[i], &entity.Slice[large[P]](c)[i])
		}
	}
	assert.Equal(t, 4*len(members), next)
}

func TestALargeComponentOnAScatteredFewCostsLittleMemory(t *testing.T) {
	w := worldtest.New(t)
	var few []entity.Entity
	w.SpawnMany(100*1024, mover, func(i int, e entity.Entity) {
		if i%1024 == 0 {
			few = append(few, e)
		}
	})
	var before, after runtime.MemStats

	runtime.ReadMemStats(&before)
	for _, e := range few {
		entity.Add(e, large[[1016]byte]{})
	}
	runtime.ReadMemStats(&after)

	assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(4<<20))
}
