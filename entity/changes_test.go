package entity_test

import (
	"bytes"
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world/save"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

// tracked is a world whose entities all have Health, and a tracker that has seen them.
type tracked struct {
	*worldtest.World
	set     *entity.Set
	changes *entity.Changes[Health]
	all     []entity.Entity // in loop order; the points are the index
}

// inRunsAndScattered runs a case on members that lie side by side, and on ones that do not.
func inRunsAndScattered(t *testing.T, test func(t *testing.T, w tracked)) {
	t.Helper()
	for name, gap := range map[string]int{"in runs": 0, "scattered": 2} {
		t.Run(name, func(t *testing.T) {
			w := tracked{World: worldtest.New(t)}
			for i := range 1500 {
				w.all = append(w.all, w.Spawn(Health{Points: i}))
				for range gap {
					w.Spawn(Health{}).SetActive(false)
				}
			}
			w.set = w.Track(with(Health{}))
			w.changes = entity.TrackChanges[Health](w.set)
			require.Equal(t, w.all, changed(w.changes), "at first all are new")
			test(t, w)
		})
	}
}

// hurt changes the entities with the given indexes, and returns them.
func (w tracked) hurt(indexes ...int) (list []entity.Entity) {
	for _, i := range indexes {
		entity.Get[Health](w.all[i]).Points--
		list = append(list, w.all[i])
	}
	return list
}

func changed[T any](c *entity.Changes[T]) (list []entity.Entity) {
	for e := range c.All() {
		list = append(list, e)
	}
	return list
}

// formers runs All, and returns the former points of each, or -1 for a newcomer.
func formers(c *entity.Changes[Health]) map[entity.Entity]int {
	points := map[entity.Entity]int{}
	for e := range c.All() {
		points[e] = -1
		if former, ok := c.Former(e); ok {
			points[e] = former.Points
		}
	}
	return points
}

func TestAChangeIsReportedOnceInLoopOrder(t *testing.T) {
	inRunsAndScattered(t, func(t *testing.T, w tracked) {
		assert.Empty(t, changed(w.changes))
		want := w.hurt(0, 1, 63, 64, 127, 1023, 1024, 1499)
		entity.Add(w.all[5], Health{Points: 5})

		assert.Equal(t, want, changed(w.changes))
		assert.Empty(t, changed(w.changes))
		for i := range w.all {
			want := w.hurt(i)
			require.Equal(t, want, changed(w.changes))
		}
	})
}

func TestEachTrackerHasItsOwnMemory(t *testing.T) {
	inRunsAndScattered(t, func(t *testing.T, w tracked) {
		slow := entity.TrackChanges[Health](w.set)
		assert.Equal(t, w.all, changed(slow))

		assert.Equal(t, w.hurt(3), changed(w.changes))
		assert.Equal(t, w.hurt(9), changed(w.changes))

		assert.Equal(t, []entity.Entity{w.all[3], w.all[9]}, changed(slow))
	})
}

func TestFormerIsTheValueThatWasLastReported(t *testing.T) {
	inRunsAndScattered(t, func(t *testing.T, w tracked) {
		w.hurt(70, 70)
		newcomer := w.Spawn(Health{Points: 1})
		before, _ := w.changes.Former(w.all[70])

		assert.Equal(t, map[entity.Entity]int{w.all[70]: 70, newcomer: -1}, formers(w.changes))

		after, _ := w.changes.Former(w.all[70])
		assert.Equal(t, []Health{{70}, {68}}, []Health{before, after})
		for _, stranger := range []entity.Entity{{}, worldtest.New(t).Spawn(Health{})} {
			_, ok := w.changes.Former(stranger)
			assert.False(t, ok)
		}
	})
}

func TestALoopDoesNotHearOfItsOwnWrites(t *testing.T) {
	inRunsAndScattered(t, func(t *testing.T, w tracked) {
		w.hurt(10)
		var got []entity.Entity

		for e, health := range w.changes.All() {
			if got = append(got, e); e == w.all[10] {
				health.Points = 500
				w.hurt(9, 11)
			}
		}

		assert.Equal(t, w.all[10:12], got, "a write further on is found in the same loop")
		assert.Equal(t, w.all[9:10], changed(w.changes), "one further back in the next")
		w.hurt(10)
		assert.Equal(t, map[entity.Entity]int{w.all[10]: 500}, formers(w.changes))
	})
}

func TestABreakOrAPanicLeavesTheRestPending(t *testing.T) {
	inRunsAndScattered(t, func(t *testing.T, w tracked) {
		want := w.hurt(1, 2, 3, 900)

		for range w.changes.All() {
			break
		}
		assert.Panics(t, func() {
			for range w.changes.All() {
				panic("in the body")
			}
		})

		assert.Equal(t, want[2:], changed(w.changes))
		assert.Equal(t, w.hurt(2), changed(w.changes))
	})
}

func TestNestedLoopsShareTheChanges(t *testing.T) {
	inRunsAndScattered(t, func(t *testing.T, w tracked) {
		want := w.hurt(1, 2, 3)
		var got []entity.Entity

		for e, health := range w.changes.All() {
			health.Points = 77
			got = append(append(got, e), changed(w.changes)...)
			former, _ := w.changes.Former(e)
			assert.Equal(t, 1, former.Points)
		}

		assert.Equal(t, want, got)
		assert.Empty(t, changed(w.changes))
	})
}

func TestALoopOverChangesPassesOverWhoLeavesJoinsOrRejoins(t *testing.T) {
	inRunsAndScattered(t, func(t *testing.T, w tracked) {
		w.hurt(1, 2, 3, 4)
		var got, waiting []entity.Entity

		for e := range w.changes.All() {
			if got = append(got, e); e == w.all[1] {
				e.Destroy()
				w.all[2].Destroy()
				waiting = []entity.Entity{w.Spawn(Health{Points: 8}), w.Spawn(Health{Points: 9}), w.all[3]}
				w.all[3].SetActive(false)
				w.all[3].SetActive(true)
			}
		}

		assert.Equal(t, []entity.Entity{w.all[1], w.all[4]}, got)
		assert.Equal(t, map[entity.Entity]Health{w.all[1]: {0}, w.all[2]: {2}}, maps.Collect(w.changes.Left()))
		assert.Equal(t, waiting, changed(w.changes))
	})
}

func TestAnEntityThatTakesADeadOnesSlotIsNew(t *testing.T) {
	inRunsAndScattered(t, func(t *testing.T, w tracked) {
		w.all[7].Destroy()
		w.Spawn(Health{}).Destroy() // never seen, so it has not left
		heir := w.Spawn(Health{Points: 7})
		require.Equal(t, uint32(w.all[7].ID()), uint32(heir.ID()))

		assert.Equal(t, map[entity.Entity]int{heir: -1}, formers(w.changes))
		assert.Equal(t, map[entity.Entity]Health{w.all[7]: {7}}, maps.Collect(w.changes.Left()))
		assert.Empty(t, maps.Collect(w.changes.Left()))
	})
}

func TestOneThatRejoinsIsReportedAndHasLeftOnlyIfItWasMissed(t *testing.T) {
	inRunsAndScattered(t, func(t *testing.T, w tracked) {
		e := w.all[7]
		entity.Remove[Health](e)
		entity.Add(e, Health{Points: 7})
		assert.Empty(t, maps.Collect(w.changes.Left()))
		assert.Equal(t, map[entity.Entity]int{e: 7}, formers(w.changes))

		e.SetActive(false)
		assert.Empty(t, changed(w.changes))
		e.SetActive(true)
		assert.Equal(t, map[entity.Entity]Health{e: {7}}, maps.Collect(w.changes.Left()))
		assert.Equal(t, map[entity.Entity]int{e: -1}, formers(w.changes))
	})
}

func TestALeaverWaitsThroughOneAll(t *testing.T) {
	inRunsAndScattered(t, func(t *testing.T, w tracked) {
		w.all[1].Destroy()
		changed(w.changes)
		w.all[2].Destroy()
		w.all[3].Destroy()
		changed(w.changes)
		w.all[4].Destroy()

		for e := range w.changes.Left() {
			assert.Equal(t, w.all[2], e)
			break
		}

		assert.Equal(t, map[entity.Entity]Health{w.all[3]: {3}, w.all[4]: {4}}, maps.Collect(w.changes.Left()))
	})
}

func TestATrackerAllocatesNothingThoughNobodyReadsItsLeavers(t *testing.T) {
	inRunsAndScattered(t, func(t *testing.T, w tracked) {
		frames := func() {
			for i := range 300 {
				w.all[i].SetActive(false)
				entity.Get[Health](w.all[500+i]).Points++
				for e := range w.changes.All() {
					w.changes.Former(e)
				}
				w.all[i].SetActive(true)
			}
			for range w.changes.Left() {
			}
		}
		// Several runs outweigh a stray allocation of the runtime's. Each is longer than all before
		// it, so that a list which grows by doubling would allocate in each.
		repeats := 1
		assert.Zero(t, testing.AllocsPerRun(3, func() {
			for range repeats {
				frames()
			}
			repeats *= 4
		}))
	})
}

func TestAfterALoadAllHaveLeftAndAllAreNew(t *testing.T) {
	inRunsAndScattered(t, func(t *testing.T, w tracked) {
		require.NoError(t, entity.Register(w.Store(), "Health", Health{}))
		var file bytes.Buffer
		require.NoError(t, save.Write(w.World.World, &file))

		require.NoError(t, save.Read(w.World.World, &file))

		loaded := formers(w.changes)
		assert.Equal(t, slices.Repeat([]int{-1}, len(w.all)), slices.Collect(maps.Values(loaded)))
		left := maps.Collect(w.changes.Left())
		assert.Len(t, left, len(w.all))
		assert.Equal(t, Health{Points: 9}, left[w.all[9]])
	})
}

func TestATrackerEndsWithItsSet(t *testing.T) {
	inRunsAndScattered(t, func(t *testing.T, w tracked) {
		w.hurt(1, 2)
		w.all[3].Destroy()
		visits := 0

		for range w.changes.All() {
			visits++
			w.set.Release()
		}

		assert.Equal(t, 1, visits)
		for _, c := range []*entity.Changes[Health]{w.changes, entity.TrackChanges[Health](w.set)} {
			_, known := c.Former(w.all[0])
			assert.False(t, known)
			assert.Empty(t, changed(c))
			assert.Empty(t, maps.Collect(c.Left()))
		}
	})
}

type asking struct {
	system.Base
	query entity.Query
}

func (s *asking) Query() entity.Query { return s.query }

func TestATrackerFollowsAChangeOfQuery(t *testing.T) {
	sys := &asking{query: with(Health{}, Position{})}
	w := worldtest.New(t, sys)
	leaves, joins := w.Spawn(Health{}, Position{}), w.Spawn(Health{}, Velocity{})
	w.Spawn(Health{}, Position{}, Velocity{})
	changes := entity.TrackChanges[Health](sys.Entities())
	changed(changes)

	sys.query = with(Health{}, Velocity{})
	require.NoError(t, w.Reconfigure(sys))
	assert.Equal(t, map[entity.Entity]Health{leaves: {}}, maps.Collect(changes.Left()))
	assert.Equal(t, []entity.Entity{joins}, changed(changes))

	sys.query = with(Velocity{})
	require.NoError(t, w.Reconfigure(sys))
	assert.Contains(t, panicOf(func() { changed(changes) }), "Changes.All of entity_test.Health, which the set's query does not require")
}

func TestATrackerFindsWhatWorkersWroteButTheyMayNotLoopOverIt(t *testing.T) {
	inRunsAndScattered(t, func(t *testing.T, w tracked) {
		w.set.Parallel(func(c entity.Chunk) {
			for i := range c.Len() {
				former, _ := w.changes.Former(c.Entity(i))
				entity.Slice[Health](c)[i].Points = former.Points + 1
			}
		})
		for op, misuse := range map[string]func(){
			"Changes.All":  func() { changed(w.changes) },
			"Changes.Left": func() { _ = maps.Collect(w.changes.Left()) },
			"TrackChanges": func() { entity.TrackChanges[Health](w.set) },
		} {
			assert.Contains(t, panicOf(func() { w.set.Parallel(func(entity.Chunk) { misuse() }) }), op+" inside Set.Parallel")
		}

		assert.Equal(t, w.all, changed(w.changes))
	})
}

func TestOnlyARequiredTypeCanBeTracked(t *testing.T) {
	set := worldtest.New(t).Track(with(Position{}))
	assert.Contains(t, panicOf(func() { entity.TrackChanges[Health](set) }), "TrackChanges of entity_test.Health, which the set's query does not require")
}
