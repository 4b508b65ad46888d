package replay_test

import (
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/internal/testkit/seeded"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/replay"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func scratch(t *testing.T) string { return filepath.Join(t.TempDir(), "play.replay") }

func TestTheRecorderWritesVersion1(t *testing.T) {
	path := scratch(t)
	w := worldtest.Config{Recording: "testdata/v1.replay", Plugins: []world.Plugin{replay.Record(path)}}.New(t)

	w.Replay()

	written, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, sample(t), string(written))
}

func TestAPlayByTheWallClockReplaysToTheSameScene(t *testing.T) {
	path, window := scratch(t), mock.New()
	window.SendAfter(2, renderer.Event{Kind: renderer.CursorMoved, X: 640, Y: 350}, renderer.Event{Kind: renderer.KeyDown, Key: renderer.MouseLeft})
	window.SendAfter(20, renderer.Event{Kind: renderer.CloseRequested})
	require.NoError(t, play(t.Context(), window, path))

	w := worldtest.Config{Recording: path}.New(t)
	require.NoError(t, setUp(w.World))
	w.Replay()

	assert.EqualValues(t, 21, w.Frame())
	assert.Len(t, w.Mock.Meshes(), 2)
}

// witness notes all that a system can learn from outside the world.
func witness(seen *[]any) world.System {
	return system.Func("witness", func(s *system.Setup) error {
		w := s.World()
		note := func(dt float64) {
			in := w.Input()
			*seen = append(*seen, math.Float64bits(dt), w.Rand().Uint64(), in.Cursor(), in.Wheel(), w.Renderer().ScreenRay(mgl64.Vec2{1, 1}))
			*seen = append(*seen, in.CursorDelta(), in.CursorCaptured(), slices.Collect(in.Typed()), slices.Collect(in.Touches()), in.Pad(0).Name())
			for _, key := range someKeys {
				*seen = append(*seen, in.Held(key), in.JustPressed(key), in.JustReleased(key), in.Pad(1).Value(key))
			}
		}
		w.SetTimeScale(0.7)
		note(0)
		s.On(world.FixedUpdate, note)
		s.On(world.Render, note)
		return nil
	})
}

var someKeys = []renderer.Key{0, renderer.Key1, renderer.KeyEnd, renderer.MouseForward, renderer.Mouse6, renderer.KeyIntlBackslash, renderer.KeyF25, renderer.PadLeftStickUp, 255}

func TestAnyPlayReplaysBitForBit(t *testing.T) {
	path := scratch(t)
	side, place := rapid.IntRange(1, 16384), rapid.Float64Range(-1e9, 1e9)
	events := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) renderer.Event {
		return renderer.Event{
			Kind: renderer.EventKind(rapid.IntRange(0, 22).Draw(t, "kind")), Key: rapid.SampledFrom(someKeys).Draw(t, "key"),
			X: place.Draw(t, "x"), Y: place.Draw(t, "y"),
			Index: rapid.Uint8Range(0, 1).Draw(t, "index"), Text: rapid.SampledFrom([]string{"", "a b"}).Draw(t, "text"),
		}
	}), 0, 4)
	seeded.Check(t, func(rt *rapid.T) {
		var played, replayed []any
		live := worldtest.Config{
			Options: []world.Option{
				world.WithSeed(rapid.Uint64().Draw(rt, "seed")), world.WithFixedStep(rapid.Float64Range(0.01, 0.1).Draw(rt, "step")),
			},
			Mock:    []mock.Option{mock.WithSize(side.Draw(rt, "width"), side.Draw(rt, "height"))},
			Plugins: []world.Plugin{replay.Record(path)},
		}.New(t, witness(&played))
		for range rapid.IntRange(0, 20).Draw(rt, "frames") {
			live.Mock.Send(events.Draw(rt, "events")...)
			if rapid.Bool().Draw(rt, "resize") {
				require.NoError(rt, live.Mock.Resize(side.Draw(rt, "width"), side.Draw(rt, "height")))
			}
			require.NoError(rt, live.Update(rapid.Float64Range(0, 0.1).Draw(rt, "dt")))
		}
		require.NoError(rt, live.Close())

		worldtest.Config{Recording: path}.New(t, witness(&replayed)).Replay()

		require.Equal(rt, played, replayed)
	})
}

func TestACrashLeavesARecordingThatEndsWithTheFrameAtFault(t *testing.T) {
	const variable = "REPLAY_CRASH_INTO"
	if path := os.Getenv(variable); path != "" {
		w := worldtest.Config{Plugins: []world.Plugin{replay.Record(path)}}.New(t, system.Func("crash", func(s *system.Setup) error {
			s.On(world.BeforeUpdate, func(float64) {
				if s.Input().Held(renderer.KeyX) {
					os.Exit(3)
				}
			})
			return nil
		}))
		w.Step(4)
		w.Tap(renderer.KeyX)
	}
	path := scratch(t)
	t.Setenv(variable, path)
	require.EqualError(t, exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$").Run(), "exit status 3")

	got, err := replay.ReadFile(path)

	require.NoError(t, err)
	require.Len(t, got.Frames, 5)
	assert.Equal(t, []renderer.Event{{Kind: renderer.KeyDown, Key: renderer.KeyX}}, got.Frames[4].Events)
}

func TestRecordingTooLateIsRefusedAndKeepsTheOldFile(t *testing.T) {
	path := scratch(t)
	require.NoError(t, os.WriteFile(path, []byte("old"), 0o600))
	for _, early := range []func(*worldtest.World){
		func(w *worldtest.World) { w.Step(1) },
		func(w *worldtest.World) { w.Rand().Uint64() },
	} {
		w := worldtest.New(t)
		early(w)
		assert.ErrorContains(t, w.Use(replay.Record(path)), "mount Record first")
	}
	kept, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, "old", string(kept))
}

func TestAFileThatCannotBeCreatedIsAnErrorThatNamesIt(t *testing.T) {
	path := filepath.Join(scratch(t), "play.replay")
	assert.ErrorContains(t, worldtest.New(t).Use(replay.Record(path)), path)
}
