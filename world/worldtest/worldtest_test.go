package worldtest_test

import (
	"fmt"
	"io"
	"runtime"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/eventbus"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

// subject stands for a user's test, which may fail without failing ours.
type subject struct {
	testing.TB
	failures []string
	logs     []string
	cleanups []func()
	finished bool
}

func (*subject) Helper()             {}
func (s *subject) Cleanup(fn func()) { s.cleanups = append(s.cleanups, fn) }
func (*subject) FailNow()            { runtime.Goexit() }

func (s *subject) Failed() bool { return len(s.failures) > 0 }

func (s *subject) Logf(format string, args ...any) {
	s.logs = append(s.logs, fmt.Sprintf(format, args...))
}

func (s *subject) Errorf(format string, args ...any) {
	s.failures = append(s.failures, fmt.Sprintf(format, args...))
}

func (s *subject) Fatalf(format string, args ...any) {
	s.Errorf(format, args...)
	s.FailNow()
}

// run runs a test and its clean-up as package testing does.
func run(test func(t testing.TB)) *subject {
	s := &subject{}
	var done sync.WaitGroup
	done.Go(func() {
		defer func() {
			for _, fn := range slices.Backward(s.cleanups) {
				fn()
			}
		}()
		test(s)
		s.finished = true
	})
	done.Wait()
	return s
}

func onUpdate(fn func(s *system.Setup)) world.System {
	return system.Func("game", func(s *system.Setup) error {
		s.On(world.Update, func(float64) { fn(s) })
		return nil
	})
}

var ping = eventbus.NewTopic[int]("test.ping")

func TestAPanicFailsTheTestOnceWithItsStack(t *testing.T) {
	s := run(func(t testing.TB) { worldtest.New(t, onUpdate(func(*system.Setup) { panic("boom") })).Step(60) })
	require.Len(t, s.failures, 1)
	assert.Contains(t, s.failures[0], "game, frame 1, Update: panic in OnUpdate: boom")
	assert.Contains(t, s.failures[0], "worldtest_test.go")
}

func TestAWarningOrAnErrorWhileClosingFailsTheTest(t *testing.T) {
	s := run(func(t testing.TB) {
		w := worldtest.New(t)
		w.Report(world.LevelWarning, "ammo", "low")
		w.Mock.Fail("Close", io.EOF)
	})
	assert.Equal(t, []string{"worldtest: the world reported: frame 0: ammo: low", "worldtest: the world reported: frame 0: EOF"}, s.failures)
}

func TestALeakedHandleFailsTheTest(t *testing.T) {
	s := run(func(t testing.TB) {
		worldtest.New(t, onUpdate(func(s *system.Setup) {
			_, _ = s.World().Renderer().CreateText(renderer.TextSpec{Text: "Score"})
		})).Step(25)
	})
	require.Len(t, s.failures, 1)
	assert.Contains(t, s.failures[0], "25 renderer handles were never disposed of")
	assert.Contains(t, s.failures[0], `"Score"`)
}

func TestWhatCannotStartOrStepEndsTheTest(t *testing.T) {
	for message, test := range map[string]func(testing.TB){
		"got nil":             func(t testing.TB) { worldtest.New(t, nil) },
		"no Name":             func(t testing.TB) { worldtest.Config{Plugins: []world.Plugin{{}}}.New(t) },
		"the world is closed": func(t testing.TB) { w := worldtest.New(t); _ = w.Close(); w.Step(1) },
	} {
		s := run(test)
		assert.False(t, s.finished)
		require.Len(t, s.failures, 1)
		assert.Contains(t, s.failures[0], message)
	}
}

func TestFailNowInTheWorldsCodeDoesNotWedgeTheCleanUp(t *testing.T) {
	for _, place := range []string{"update", "listener", "added", "removed", "error listener"} {
		var screen *mock.Renderer
		s := run(func(t testing.TB) {
			at := func(here string) {
				if here == place {
					t.Fatalf("stop")
				}
			}
			w := worldtest.New(t, system.Func("game", func(s *system.Setup) error {
				r := s.World().Renderer()
				mesh, err := r.CreateMesh(renderer.MeshSpec{})
				s.OnShutdown(func() { r.DisposeMesh(mesh) })
				s.Watch(entity.Query{}, func(e entity.Entity) { at("added"); e.Destroy() }, func(entity.Entity) {
					if s.Cause() == entity.Destroyed {
						at("removed")
					}
				})
				s.On(world.Update, func(float64) { at("update"); ping.Emit(s.Events(), 1); panic("boom") })
				ping.On(s.Events(), func(int) { at("listener"); s.World().Spawn() })
				world.ErrorReported.On(s.Events(), func(*world.Error) { at("error listener") })
				return err
			}))
			screen = w.Mock
			_ = w.CatchErrors(func() { w.Step(1) })
		})
		assert.Equal(t, []string{"stop"}, s.failures, place)
		assert.True(t, screen.Closed(), place)
	}
}

func TestCaughtErrorsDoNotFailTheTestOrStopTheFrames(t *testing.T) {
	w := worldtest.New(t, onUpdate(func(*system.Setup) { panic(io.EOF) }))
	assert.NoError(t, w.CatchErrors(func() {
		assert.ErrorIs(t, w.CatchErrors(func() { w.Step(3) }), io.EOF)
	}))
	assert.EqualValues(t, 3, w.Frame())
}

func TestConfigSetsUpTheWorldTheMockAndPluginsBeforeSystems(t *testing.T) {
	w := worldtest.Config{
		Options: []world.Option{world.WithFixedStep(0.5), world.WithRenderer(mock.New())},
		Mock:    []mock.Option{mock.WithSize(320, 200)},
		Plugins: []world.Plugin{{Name: "p", Mount: func(w *world.World) error { return world.Provide(w, 7) }}},
	}.New(t, system.Func("needs", func(s *system.Setup) error { _, err := world.Service[int](s.World()); return err }))
	w.Step(4)
	width, _ := w.Renderer().Size()
	assert.Equal(t, 320, width)
	assert.Equal(t, 2.0, w.Elapsed())
}

func TestEachTapIsOnePressAndCollectGathersTheEvents(t *testing.T) {
	w := worldtest.New(t, onUpdate(func(s *system.Setup) {
		if s.World().Input().JustPressed(renderer.KeySpace) {
			ping.Emit(s.Events(), int(s.World().Frame()))
		}
	}))
	pressedIn := worldtest.Collect(w, ping)
	w.Tap(renderer.KeySpace)
	w.Tap(renderer.KeySpace)
	w.Step(1)
	assert.False(t, w.Input().Held(renderer.KeySpace))
	w.Press(renderer.KeySpace)
	w.Step(3)
	assert.Equal(t, []int{1, 2, 4}, *pressedIn)
}
