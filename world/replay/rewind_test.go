package replay_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/replay"
	"github.com/orrery-ecs/orrery/world/rewind"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

// traveller spawns in each frame while D is held, runs time backward on R, and rolls back on B.
func traveller(t *testing.T) world.System {
	t.Helper()
	return system.Func("traveller", func(s *system.Setup) error {
		w := s.World()
		history, err := rewind.NewHistory(w, 1<<20)
		s.On(world.Update, func(float64) {
			switch {
			case s.Input().Held(renderer.KeyR):
				assert.NoError(t, history.Back(1))
			case s.Input().JustPressed(renderer.KeyB):
				assert.NoError(t, history.Rollback(w.Frame()-3, nil))
			case s.Input().Held(renderer.KeyD) && !w.Paused():
				w.Spawn(w.Rand().Uint64())
			}
		})
		return err
	}, world.Unpausable())
}

func TestAPlayInWhichASystemRewindsReplays(t *testing.T) {
	path := scratch(t)
	w := worldtest.Config{Plugins: []world.Plugin{replay.Record(path)}}.New(t, traveller(t))
	w.Press(renderer.KeyD)
	w.Step(10)
	w.Press(renderer.KeyR)
	w.Step(4)
	w.Release(renderer.KeyR)
	w.Step(3)
	w.Tap(renderer.KeyB)
	require.NoError(t, rewind.Ahead(w.World, func() error { return w.Simulate(1) }))
	w.Step(2)

	again := worldtest.Config{Recording: path}.New(t, traveller(t))
	again.Replay()

	want, err := rewind.Take(w.World, nil)
	require.NoError(t, err)
	got, err := rewind.Take(again.World, nil)
	require.NoError(t, err)
	assert.Equal(t, uint64(12), got.Frame())
	assert.Empty(t, rewind.Diff(want, got))
}

func TestARewindFromOutsideEndsTheRecording(t *testing.T) {
	for name, steer := range map[string]func(*world.World, *rewind.History) error{
		"Simulate": func(w *world.World, _ *rewind.History) error { return w.Simulate(0.1) },
		"Seek":     func(_ *world.World, h *rewind.History) error { return h.Seek(1) },
		"Pause":    func(_ *world.World, h *rewind.History) error { h.Pause(); return nil },
	} {
		path := scratch(t)
		w := worldtest.Config{Plugins: []world.Plugin{replay.Record(path)}}.New(t)
		reports := worldtest.Collect(w, world.ErrorReported)
		history, err := rewind.NewHistory(w.World, 1<<20)
		require.NoError(t, err)
		w.Step(3)
		require.NoError(t, steer(w.World, history))
		w.Step(3)

		recording, err := replay.ReadFile(path)
		require.NoError(t, err)
		assert.Len(t, recording.Frames, 3, name)
		require.Len(t, *reports, 1, name)
		assert.Equal(t, "replay.rewind", (*reports)[0].Code)
	}
}
