package entity_test

import (
	"cmp"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func byPoints(a, b entity.Entity) int {
	return cmp.Compare(entity.Get[Health](a).Points, entity.Get[Health](b).Points)
}

// unsorted returns a world of n entities, whose points tie often.
func unsorted(t *testing.T, n int) (*worldtest.World, *entity.Set) {
	w := worldtest.New(t)
	for i := range n {
		w.Spawn(Health{Points: i * 7 % 13})
	}
	return w, w.Track(with(Health{}))
}

func stablySorted(set *entity.Set) []entity.Entity {
	return slices.SortedStableFunc(set.All(), byPoints)
}

func TestSortedSortsAtEachRangeAndTiesGoInLoopOrder(t *testing.T) {
	for _, n := range []int{0, 1, 5, 3000} {
		w, set := unsorted(t, n)
		sorted := entity.Sorted(set, byPoints)
		assert.Equal(t, stablySorted(set), slices.Collect(sorted))

		w.Spawn(Health{Points: -1})
		entity.Get[Health](set.First()).Points = 99

		assert.Equal(t, stablySorted(set), slices.Collect(sorted))
	}
}

func TestSortedPassesOverWhoLeavesJoinsOrRejoins(t *testing.T) {
	w, set := unsorted(t, 100)
	want := stablySorted(set)
	var got []entity.Entity

	for e := range entity.Sorted(set, byPoints) {
		if got = append(got, e); len(got) == 1 {
			want[99].Destroy()
			w.Spawn(Health{Points: 50}) // takes that slot
			entity.Remove[Health](want[98])
			want[97].SetActive(false)
			want[97].SetActive(true)
			entity.Get[Health](want[1]).Points = 99 // the order is fixed by now
		}
	}

	assert.Equal(t, want[:97], got)
	assert.Len(t, slices.Collect(entity.Sorted(set, byPoints)), 99)
}

func TestSortedLoopsNest(t *testing.T) {
	_, set := unsorted(t, 30)
	want := stablySorted(set)
	backward := func(a, b entity.Entity) int { return byPoints(b, a) }
	var got []entity.Entity

	for e := range entity.Sorted(set, byPoints) {
		got = append(got, e)
		assert.Equal(t, slices.SortedStableFunc(set.All(), backward), slices.Collect(entity.Sorted(set, backward)))
	}

	assert.Equal(t, want, got)
}

func TestSortedSurvivesACmpThatPanics(t *testing.T) {
	_, set := unsorted(t, 30)

	assert.PanicsWithValue(t, "no order", func() {
		for range entity.Sorted(set, func(_, _ entity.Entity) int { panic("no order") }) {
		}
	})

	assert.Equal(t, stablySorted(set), slices.Collect(entity.Sorted(set, byPoints)))
}

func TestACmpThatChangesTheWorldSeesOnlyMembers(t *testing.T) {
	w, set := unsorted(t, 300)
	calls := 0

	got := slices.Collect(entity.Sorted(set, func(a, b entity.Entity) int {
		order := byPoints(a, b)
		if calls++; calls%50 == 0 && calls < 2000 {
			a.Destroy()
			w.Spawn(Health{Points: -1})
		}
		return order
	}))

	assert.Equal(t, stablySorted(set)[39:], got)
}

func TestSortedEndsWithItsSet(t *testing.T) {
	_, set := unsorted(t, 30)
	visits := 0

	for range entity.Sorted(set, byPoints) {
		visits++
		set.Release()
	}

	assert.Equal(t, 1, visits)
	assert.Empty(t, slices.Collect(entity.Sorted(set, byPoints)))
}

func TestWorkersMaySort(t *testing.T) {
	_, set := unsorted(t, 500)
	want := slices.Collect(entity.Sorted(set, byPoints))
	var wrong atomic.Int32

	set.Parallel(func(entity.Chunk) {
		if !slices.Equal(want, slices.Collect(entity.Sorted(set, byPoints))) {
			wrong.Add(1)
		}
	})

	assert.Zero(t, wrong.Load())
}

func TestSortedAllocatesNothingWhenWarm(t *testing.T) {
	_, set := unsorted(t, 200)
	sign := -1

	assert.Zero(t, testing.AllocsPerRun(5, func() {
		for range entity.Sorted(set, byPoints) {
			for range entity.Sorted(set, func(a, b entity.Entity) int { return sign * byPoints(a, b) }) {
			}
			break
		}
	}))
}

func TestSortedNeedsACmp(t *testing.T) {
	_, set := unsorted(t, 0)
	assert.Contains(t, panicOf(func() { entity.Sorted(set, nil) }), "Sorted got a nil cmp")
}
