package entity_test

import (
	"errors"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/eventbus"
	"github.com/orrery-ecs/orrery/internal/testkit/seeded"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

var mover = entity.NewPrefab(Position{}, Velocity{X: 1})

// The members lie in stretches of every density, across words and pages, and each
// loop removes some of those ahead of it.
func TestEveryLoopVisitsTheSameMembersHoweverTheyLie(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		densities := rapid.SliceOfN(rapid.SampledFrom([]float64{0, 0.02, 0.5, 0.9, 0.97, 0.995, 1}), 1, 12).Draw(t, "densities")
		stretch := rapid.IntRange(1, 400).Draw(t, "stretch")
		every := rapid.IntRange(1, 500).Draw(t, "every")
		seed := rapid.Uint64().Draw(t, "seed")
		for way := range 4 {
			w := world.New(world.WithSeed(seed))
			set := w.Track(with(Position{}, Velocity{}))
			var members []entity.Entity
			w.SpawnMany(stretch*len(densities), entity.NewPrefab(Position{}), func(i int, e entity.Entity) {
				if w.Rand().Float64() < densities[i/stretch] {
					entity.Add(e, Velocity{X: float64(len(members))})
					members = append(members, e)
				}
			})
			var chunked []entity.Entity
			for c := range set.Chunks() {
				for i := range entity.Slice[Velocity](c) {
					chunked = append(chunked, c.Entity(i))
				}
			}
			require.Equal(t, members, chunked)

			next := 0
			visit := func(v *Velocity) {
				require.Equal(t, next, int(v.X))
				if next++; next%every == 0 && next < len(members) {
					entity.Remove[Velocity](members[next])
					next++
				}
			}
			switch way {
			case 0:
				for e := range set.All() {
					visit(entity.Get[Velocity](e))
				}
			case 1:
				for _, v := range entity.Each[Velocity](set) {
					visit(v)
				}
			case 2:
				for e, m := range entity.EachOf[moving](set) {
					require.Equal(t, members[int(m.Vel.X)], e)
					visit(m.Vel)
				}
			default:
				for _, v := range entity.Each2[Position, Velocity](set) {
					visit(v)
				}
			}
			require.Equal(t, len(members), next)
		}
	})
}

func TestLikeEntitiesLieSideBySideThoughSpawnedInTurns(t *testing.T) {
	w := worldtest.New(t)
	for range 5000 {
		w.Spawn(Position{}, Velocity{})
		w.Spawn(Position{})
	}

	assert.Less(t, len(slices.Collect(w.Track(with(Velocity{})).Chunks())), 12)
}

func TestOnceWarmNothingAllocates(t *testing.T) {
	w := worldtest.New(t)
	nothing := func(entity.Entity) {}
	watch(t, w, with(Position{}, Velocity{}), nothing, nothing)
	set := w.Track(with(Position{}, Velocity{}))
	w.SpawnMany(3000, mover, nil)
	e, column, items := w.Spawn(Position{}), entity.ColumnOf[Position](w.Store()), []string{"x"}
	extra, bulk := entity.NewPrefab(Health{}, Position{}, Velocity{}, entity.Tag("bulk")), w.Track(with(Health{}))
	x := 1.0
	work := map[string]func(){
		"All": func() {
			for e := range set.All() {
				column.Get(e).X += entity.Get[Velocity](e).X
			}
		},
		"Each": func() {
			for _, p := range entity.Each[Position](set) {
				p.X += x
			}
		},
		"Each2": func() {
			for p, v := range entity.Each2[Position, Velocity](set) {
				p.X += v.X * x
			}
		},
		"EachOf": func() {
			for _, m := range entity.EachOf[moving](set) {
				m.X += m.Vel.X * x
			}
		},
		"AddAll and RemoveAll": func() { entity.AddAll(set, Health{int(x)}); entity.RemoveAll[Health](set) },
		"Spawn in turns": func() {
			w.Spawn(Position{}, entity.Tag("red")).Destroy()
			w.Spawn(Position{}, entity.Tag("tan")).Destroy()
		},
		"Chunks": func() {
			for c := range set.Chunks() {
				entity.Slice[Position](c)[0].X += x
			}
		},
		"Parallel":        func() { set.Parallel(func(c entity.Chunk) { entity.Slice[Position](c)[0].X++ }) },
		"Add and Remove":  func() { entity.Add(e, Velocity{X: x}); entity.Remove[Velocity](e) },
		"with pointers":   func() { entity.Add(e, Inventory{items}); entity.Remove[Inventory](e) },
		"tags":            func() { e.AddTag("a", "b"); e.RemoveTag("a", "b") },
		"Spawn constants": func() { w.Spawn(Position{X: 1}, Velocity{}, entity.Tag("ship")).Destroy() },
		"Spawn a prefab":  func() { w.Spawn(mover).Destroy() },
		"Spawn in a loop": func() {
			for range set.All() {
				w.Spawn(mover).Destroy()
			}
		},
		"SpawnMany": func() {
			w.SpawnMany(100, extra, func(_ int, e entity.Entity) { entity.Get[Position](e).X = x })
			bulk.DestroyAll()
		},
	}
	for name, fn := range work {
		assert.Zero(t, testing.AllocsPerRun(5, fn), name)
	}
}

func TestMadeUpTagsDoNotGrowTheHeapForEver(t *testing.T) {
	w := worldtest.New(t)
	keeper := w.Spawn(Position{X: 1}, entity.Tag("keep"))
	kept := w.Track(entity.Query{Tags: []string{"keep"}})
	heapAfter := func(from, to int) int {
		for i := from; i < to; i++ {
			w.Spawn(Position{}, entity.Tag(entity.ID(i).String())).Destroy()
		}
		runtime.GC()
		var m runtime.MemStats
		runtime.ReadMemStats(&m)
		return int(m.HeapAlloc)
	}

	before := heapAfter(0, 10_000)
	assert.Less(t, heapAfter(10_000, 100_000)-before, 4<<20)

	assert.Equal(t, keeper, kept.First())
	keeper.RemoveTag("keep")
	assert.Zero(t, kept.Len())
}

func TestParallelVisitsEachMemberOnce(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	w := worldtest.New(t)
	set, few := w.Track(with(Position{}, Velocity{})), w.Track(with(Health{}))
	w.SpawnMany(20_000, mover, nil)
	w.Spawn(Health{2})
	var chunks atomic.Int64
	done := eventbus.NewTopic[int]("done")
	posted := worldtest.Collect(w, done)

	set.Parallel(func(c entity.Chunk) {
		for i, v := range entity.Slice[Velocity](c) {
			for _, h := range entity.Each[Health](few) {
				entity.Add(c.Entity(i), Position{X: entity.Get[Position](c.Entity(i)).X + v.X*float64(h.Points)})
			}
		}
		few.Parallel(func(entity.Chunk) { chunks.Add(1) })
		done.Post(w.Events(), c.Len())
	})
	w.Step(1)

	for _, p := range entity.Each[Position](set) {
		require.Equal(t, 2.0, p.X)
	}
	assert.Len(t, *posted, int(chunks.Load()))
	w.Track(entity.None()).Parallel(func(entity.Chunk) { t.Error("an empty set has no chunk") })
}

func TestAWorkersPanicIsReportedLikeAnyOther(t *testing.T) {
	w := worldtest.New(t)
	set := w.Track(with(Position{}))
	w.SpawnMany(5000, mover, nil)
	boom := errors.New("boom")

	err := w.CatchErrors(func() { inFrame(t, w, func() { set.Parallel(func(entity.Chunk) { explode(boom) }) }) })

	var reported *world.Error
	require.ErrorAs(t, err, &reported)
	assert.ErrorIs(t, err, boom)
	assert.Equal(t, "act", reported.Owner)
	assert.Equal(t, world.Update, reported.Phase)
	assert.Contains(t, reported.Stack, "explode")
	assert.True(t, w.Spawn().Alive(), "the world works again")
}

func explode(err error) { panic(err) }

func TestAStructuralChangeInParallelPanics(t *testing.T) {
	w := worldtest.New(t)
	set := w.Track(with(Position{}))
	e := w.Spawn(mover)
	entity.ColumnOf[Health](w.Store())
	for name, change := range map[string]func(){
		"Spawn":       func() { w.Spawn() },
		"SpawnMany":   func() { w.SpawnMany(1, mover, nil) },
		"Destroy":     e.Destroy,
		"DestroyAll":  set.DestroyAll,
		"Add":         func() { entity.Add(e, Health{}) },
		"Add new":     func() { entity.Add(e, Frozen{}) },
		"Remove":      func() { entity.Remove[Velocity](e) },
		"AddAll":      func() { entity.AddAll(set, Health{}) },
		"RemoveAll":   func() { entity.RemoveAll[Velocity](set) },
		"SpawnBundle": func() { world.SpawnBundle(w.World, struct{ Position }{}) },
		"AddTag":      func() { e.AddTag("x") },
		"SetActive":   func() { e.SetActive(false) },
		"SetName":     func() { _ = e.SetName("x") },
		"SetParent":   func() { _ = e.SetParent(entity.Entity{}) },
		"Track":       func() { w.Track(entity.Query{}) },
		"Emit":        func() { w.Events().Emit("x", nil) },
	} {
		assert.Contains(t, panicOf(func() { set.Parallel(func(entity.Chunk) { change() }) }), "inside Set.Parallel", name)
	}
	assert.Equal(t, entity.Types(Position{}, Velocity{}), e.Types())
}
