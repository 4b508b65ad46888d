package save_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/eventbus"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/save"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

var struck = eventbus.NewTopic[string]("struck")

func reload(t *testing.T, w *world.World, file []byte) {
	t.Helper()
	require.NoError(t, save.Read(w, bytes.NewReader(file)))
}

func TestNothingThatTheWorldPostedCrossesALoad(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	posting := false
	var w *worldtest.World
	post := func(from string) {
		if posting {
			struck.Post(w.Events(), from)
		}
	}
	w = worldtest.New(t, system.Func("game", func(s *system.Setup) error {
		all := s.Watch(entity.Query{}, func(entity.Entity) { post("added") }, func(entity.Entity) { post("removed") })
		s.On(world.Update, func(float64) {
			post("system")
			all.Parallel(func(entity.Chunk) {
				post("worker")
				runtime.Gosched()
			})
			var loader sync.WaitGroup
			loader.Go(func() { post("loader") })
			loader.Wait()
		})
		return nil
	}))
	require.NoError(t, w.AddScene(world.Scene{Name: "level", Enter: func(*world.World) error { post("scene"); return nil }}, world.Scene{Name: "title"}))
	require.NoError(t, w.SwitchScene("level"))
	w.SpawnMany(2000, entity.NewPrefab(), nil)
	file, heard := saved(t, w.World), worldtest.Collect(w, struck)

	for range 20 {
		posting = true
		var elsewhere sync.WaitGroup // a world may pass from one goroutine to another
		elsewhere.Go(func() { assert.NoError(t, w.Update(0)) })
		elsewhere.Wait()
		require.NoError(t, w.SwitchScene("title"))
		require.NoError(t, save.Read(w.World, bytes.NewReader(file), save.OnDone(func(error) { post("after") })))
		posting, *heard = false, nil
		w.Step(2)

		require.Equal(t, []string{"loader", "after"}, *heard)
	}
}

func TestAPostFromAnotherWorldCrossesALoadButARefusedLoadDropsNothing(t *testing.T) {
	client := worldtest.New(t)
	server := worldtest.New(t, system.Func("link", func(s *system.Setup) error {
		s.On(world.Update, func(float64) { struck.Post(client.Events(), "server") })
		return nil
	}))
	file, heard := saved(t, client.World), worldtest.Collect(client, struck)
	var running sync.WaitGroup
	running.Go(func() { assert.NoError(t, server.Update(0)) })
	running.Wait()
	reload(t, client.World, file)

	struck.Post(client.Events(), "own")
	require.Error(t, save.Read(client.World, bytes.NewReader(file[:len(file)-1])))
	client.Step(1)

	assert.Equal(t, []string{"server", "own"}, *heard)
}

// tuned has a query and an order that depend on what it keeps.
type tuned struct {
	system.Base
	state struct {
		Tag      string
		Priority int
	}
}

func (s *tuned) Query() entity.Query { return entity.Query{Tags: []string{s.state.Tag}} }
func (s *tuned) Options() []world.SystemOption {
	return []world.SystemOption{world.Priority(s.state.Priority)}
}
func (s *tuned) OnInitialize() error { return save.Keep(s.World(), "tuned", &s.state) }

func idle(name string, opts ...world.SystemOption) world.System {
	return system.Func(name, func(*system.Setup) error { return nil }, opts...)
}

func TestALoadBringsBackTheOrderAsItWasReconfigured(t *testing.T) {
	for want, opts := range map[string][]world.SystemOption{
		"[b a tuned]":  {world.Priority(-1)},
		"[b a tuned] ": {world.Before("a")},
		"[a tuned b]":  {world.AfterType[tuned]()},
		"[a z tuned]":  {world.Named("z")},
	} {
		setUp := func() *worldtest.World { return worldtest.New(t, idle("a"), idle("b"), &tuned{}) }
		w, fresh := setUp(), setUp()
		earlier := saved(t, w.World)
		require.NoError(t, w.Reconfigure(w.System("b"), opts...))
		later := saved(t, w.World)

		for _, w := range []*worldtest.World{w, fresh} {
			reload(t, w.World, later)
			assert.Equal(t, later, saved(t, w.World))
			for _, name := range w.SystemNames() {
				if name != "a" && name != "tuned" {
					require.NoError(t, w.Reconfigure(w.System(name)))
				}
			}
			assert.Equal(t, strings.TrimSpace(want), fmt.Sprint(w.SystemNames()))
			reload(t, w.World, earlier)
			assert.Equal(t, []string{"a", "b", "tuned"}, w.SystemNames(), want)
		}
	}
}

func TestAnOrderByTypeHoldsForASystemThatComesAfterTheLoad(t *testing.T) {
	w, fresh := worldtest.New(t, idle("a")), worldtest.New(t, idle("a"))
	require.NoError(t, w.Reconfigure(w.System("a"), world.AfterType[tuned]()))
	file := saved(t, w.World)
	require.NoError(t, w.Reconfigure(w.System("a"), world.Priority(-1)))

	for _, w := range []*worldtest.World{w, fresh} {
		reload(t, w.World, file)
		require.NoError(t, w.AddSystem(&tuned{}))
		assert.Equal(t, []string{"tuned", "a"}, w.SystemNames())
	}
}

func TestAnOrderFromSettingUpOutlastsASaveThatSaysNothingOfIt(t *testing.T) {
	setUp := func(reorders bool) *worldtest.World {
		w := worldtest.New(t, idle("a"), idle("b"), idle("c"))
		require.NoError(t, w.AddScene(world.Scene{Name: "cave", Enter: func(w *world.World) error {
			if !reorders {
				return nil
			}
			return w.Reconfigure(w.System("c"), world.Priority(-2))
		}}))
		if reorders {
			require.NoError(t, w.Reconfigure(w.System("b"), world.Priority(-1)))
		}
		w.Step(1)
		return w
	}
	old, patched := setUp(false), setUp(true)
	outside := saved(t, old.World)
	require.NoError(t, errors.Join(old.SwitchScene("cave"), patched.SwitchScene("cave")))
	require.NoError(t, patched.Reconfigure(patched.System("a"), world.Priority(-3)))

	reload(t, patched.World, saved(t, old.World))
	assert.Equal(t, []string{"c", "b", "a"}, patched.SystemNames())
	reload(t, patched.World, outside)
	assert.Equal(t, []string{"b", "a", "c"}, patched.SystemNames())
}

func TestAReconfiguredSystemIsAskedForItsQueryAfterALoad(t *testing.T) {
	sys, other := &tuned{}, &tuned{}
	w, fresh := worldtest.New(t, idle("a"), sys), worldtest.New(t, idle("a"), other)
	w.Spawn(entity.Tag("orc"))
	earlier := saved(t, w.World)
	sys.state.Tag, sys.state.Priority = "orc", -1
	require.NoError(t, w.Reconfigure(sys))

	reload(t, fresh.World, saved(t, w.World))
	reload(t, w.World, earlier)

	assert.Equal(t, []any{[]string{"tuned", "a"}, 1}, []any{fresh.SystemNames(), other.Entities().Len()})
	assert.Equal(t, []any{[]string{"a", "tuned"}, 0}, []any{w.SystemNames(), sys.Entities().Len()})
	other.state.Priority = 1
	require.NoError(t, fresh.Reconfigure(other))
	assert.Equal(t, []string{"a", "tuned"}, fresh.SystemNames())
}

func TestALoadWarnsOfSystemsThatDiffer(t *testing.T) {
	w := worldtest.New(t, idle("a"), idle("b"))
	warnings := worldtest.Collect(w, world.ErrorReported)
	earlier := saved(t, w.World)
	require.NoError(t, errors.Join(w.AddSystem(idle("boss")), w.Reconfigure(w.System("b"), world.Before("a"))))
	later := saved(t, w.World)
	reload(t, w.World, later)
	assert.Empty(t, *warnings)

	reload(t, w.World, earlier)
	require.Len(t, *warnings, 1)
	assert.ErrorContains(t, (*warnings)[0], `load.systems: the systems ["boss"] go on running`)

	changed := worldtest.New(t, idle("a", world.Before("b")), idle("b"))
	warnings = worldtest.Collect(changed, world.ErrorReported)
	reload(t, changed.World, later)
	require.Len(t, *warnings, 2)
	assert.ErrorContains(t, (*warnings)[0], "has a cycle")
	assert.ErrorContains(t, (*warnings)[1], `the saved game had the systems ["boss"]`)
	assert.Equal(t, []string{"a", "b"}, changed.SystemNames())
}

func TestAnOlderSaveLoadsWithNoWarningOfSystemsThatCameWithAPluginOrAScene(t *testing.T) {
	old, patched := worldtest.New(t), worldtest.New(t)
	require.NoError(t, errors.Join(
		old.AddScene(world.Scene{Name: "cave"}), old.SwitchScene("cave"),
		patched.Use(world.Plugin{Name: "weather", Mount: func(w *world.World) error { return w.AddSystem(idle("rain")) }}),
		patched.AddScene(world.Scene{Name: "cave", Systems: func() []world.System { return []world.System{idle("bats")} }}),
	))
	warnings := worldtest.Collect(patched, world.ErrorReported)

	reload(t, patched.World, saved(t, old.World))
	assert.Empty(t, *warnings)

	require.NoError(t, patched.AddSystem(system.Func("summon", func(s *system.Setup) error {
		s.On(world.Update, func(float64) {
			require.NoError(t, patched.Use(world.Plugin{Name: "lair", Mount: func(w *world.World) error { return w.AddSystem(idle("boss")) }}))
		})
		return nil
	})))
	earlier := saved(t, patched.World)
	patched.Step(1)
	reload(t, patched.World, earlier)
	require.Len(t, *warnings, 1)
	assert.ErrorContains(t, (*warnings)[0], `the systems ["boss"] go on running`)
}

func TestASaveFromAnUnsavedMenuLoadsIntoPlay(t *testing.T) {
	type button struct{ Press func() } // could never be saved
	setUp := func() *worldtest.World {
		w := worldtest.New(t)
		require.NoError(t, w.AddScene(world.Scene{Name: "play"}, world.Scene{Name: "tip"}, world.Scene{
			Name: "menu", Pauses: true, Unsaved: true,
			Enter: func(w *world.World) error {
				w.Spawn(entity.ChildOf(w.Spawn(button{})))
				return save.Keep(w, "choice", new(int))
			},
			Systems: func() []world.System { return []world.System{&tuned{}} },
		}))
		return w
	}
	w, fresh := setUp(), setUp()
	require.NoError(t, w.SwitchScene("play"))
	hero := w.Spawn()
	spark := w.Spawn(world.Unsaved{}, button{}, entity.ChildOf(hero))
	w.Spawn(entity.ChildOf(spark), world.Persistent{})
	require.NoError(t, w.PushScene("menu"))
	prize := w.Spawn(world.Persistent{}, entity.ChildOf(w.Spawn()))
	require.NoError(t, w.PushScene("tip"))
	note := w.Spawn()
	file := saved(t, w.World)
	assert.True(t, spark.Alive())

	for _, w := range []*worldtest.World{w, fresh} {
		warnings := worldtest.Collect(w, world.ErrorReported)
		reload(t, w.World, file)

		assert.Equal(t, []string{"play", "tip"}, w.SceneStack())
		assert.False(t, w.Paused())
		assert.Empty(t, *warnings)
		assert.Equal(t, 3, w.EntityCount())
		assert.Empty(t, slices.Collect(w.Entity(hero.ID()).Children()))
		assert.NotEqual(t, spark.ID(), w.Spawn(world.Unsaved{}, button{}).ID())
		require.NoError(t, w.PopScene())
		assert.Equal(t, []bool{true, false}, []bool{w.Entity(hero.ID()).Alive(), w.Entity(note.ID()).Alive()})
		require.NoError(t, w.PopScene())
		assert.True(t, w.Entity(prize.ID()).Alive())
	}
}

func TestAGameSavesAsItCloses(t *testing.T) {
	slots, err := save.OpenSlots(tempDir(t))
	require.NoError(t, err)
	for _, inFrame := range []bool{false, true} {
		var late error
		setUp := func() (*worldtest.World, *tuned) {
			kept := &tuned{}
			return worldtest.New(t, system.Func("saver", func(s *system.Setup) error {
				w := s.World()
				w.BeforeClose(func() error { return slots.Save(w, "last") })
				s.On(world.Update, func(float64) { assert.NoError(t, w.Close()) })
				s.OnShutdown(func() { late = slots.Save(w, "late") })
				return nil
			}), kept), kept
		}
		w, kept := setUp()
		kept.state.Tag = fmt.Sprint(inFrame)
		gone := system.Func("gone", func(s *system.Setup) error {
			s.World().BeforeClose(func() error { return errors.New("its system has ended") })
			return nil
		})
		require.NoError(t, w.AddSystem(gone))
		w.RemoveSystem(gone)
		w.BeforeClose(func() error { return os.ErrPermission })

		assert.ErrorIs(t, w.CatchErrors(func() {
			if inFrame {
				w.Step(1)
			}
			_ = w.Close()
		}), os.ErrPermission)

		assert.ErrorIs(t, late, world.ErrClosed)
		assert.ErrorContains(t, late, "use BeforeClose")
		fresh, kept := setUp()
		require.NoError(t, slots.Load(fresh.World, "last"))
		assert.Equal(t, fmt.Sprint(inFrame), kept.state.Tag)
	}
}
