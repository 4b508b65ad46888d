package inspect_test

import (
	"bytes"
	"errors"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/rewind"
	"github.com/orrery-ecs/orrery/world/save"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

// inEachFrame has fn run in every kind of frame.
func inEachFrame(t *testing.T, w *world.World, fn func()) {
	require.NoError(t, w.AddSystem(system.Func("each", func(s *system.Setup) error {
		s.On(world.Render, func(float64) { fn() })
		return nil
	})))
}

// atRest goes by Checksum, which fails inside a frame, a hook or a change of scene.
func atRest(w *world.World) bool {
	_, err := rewind.Checksum(w)
	return err == nil && !w.Simulating() && !w.Repeating() && !w.Loading()
}

func TestARequestIsAnsweredAtRestWhateverTheGameDoes(t *testing.T) {
	for name, act := range map[string]func(w *world.World, h *rewind.History, saved *bytes.Buffer) error{
		"play":           func(*world.World, *rewind.History, *bytes.Buffer) error { return nil },
		"pause":          func(w *world.World, _ *rewind.History, _ *bytes.Buffer) error { w.Pause(); return nil },
		"no speed":       func(w *world.World, _ *rewind.History, _ *bytes.Buffer) error { w.SetTimeScale(0); return nil },
		"pausing scene":  func(w *world.World, _ *rewind.History, _ *bytes.Buffer) error { return w.PushScene("menu") },
		"another scene":  func(w *world.World, _ *rewind.History, _ *bytes.Buffer) error { return w.SwitchScene("other") },
		"clear":          func(w *world.World, _ *rewind.History, _ *bytes.Buffer) error { w.Clear(); return nil },
		"load":           func(w *world.World, _ *rewind.History, saved *bytes.Buffer) error { return save.Read(w, saved) },
		"held":           func(_ *world.World, h *rewind.History, _ *bytes.Buffer) error { h.Pause(); return nil },
		"back":           func(_ *world.World, h *rewind.History, _ *bytes.Buffer) error { return h.Back(2) },
		"rollback":       func(_ *world.World, h *rewind.History, _ *bytes.Buffer) error { return h.Rollback(2, nil) },
		"planning ahead": func(w *world.World, _ *rewind.History, _ *bytes.Buffer) error { return lookAhead(w) },
	} {
		t.Run(name, func(t *testing.T) {
			w, due, saved := world.New(), false, new(bytes.Buffer)
			var seen []uint64
			c := probed(t, w, func() {
				assert.True(t, atRest(w))
				sum, _ := rewind.Checksum(w)
				seen = append(seen, sum)
			})
			history, err := rewind.NewHistory(w, 1<<20)
			require.NoError(t, err)
			inEachFrame(t, w, func() {
				if due {
					due = false
					assert.NoError(t, act(w, history, saved))
				}
			})
			require.NoError(t, w.AddScene(world.Scene{Name: "first"}, world.Scene{Name: "other"}, world.Scene{Name: "menu", Pauses: true}))
			require.NoError(t, errors.Join(w.SwitchScene("first"), save.Write(w, saved), w.Update(dt), w.Update(dt), w.Update(dt)))

			due = true
			for frame := range 3 {
				status := queueProbe(t, c)
				require.NoError(t, w.Update(dt))

				sum, err := rewind.Checksum(w)
				require.NoError(t, err)
				require.Len(t, seen, frame+1)
				assert.Equal(t, sum, seen[frame], "it sees the world as Update leaves it")
				assert.Equal(t, http.StatusOK, <-status)
			}
		})
	}
}

func lookAhead(w *world.World) error { return rewind.Ahead(w, func() error { return w.Simulate(dt) }) }

func TestNoRequestIsAnsweredAfterASimulatedOrRepeatedFrame(t *testing.T) {
	w, answered := world.New(), 0
	c := probed(t, w, func() { answered++ })
	history, err := rewind.NewHistory(w, 1<<20)
	require.NoError(t, errors.Join(err, w.Update(dt), w.Update(dt)))
	status := queueProbe(t, c)

	require.NoError(t, errors.Join(w.Simulate(dt), lookAhead(w), history.Rollback(2, nil), history.Back(1)))
	assert.Zero(t, answered)

	require.NoError(t, w.Update(dt))
	assert.Equal(t, 1, answered)
	assert.Equal(t, http.StatusOK, <-status)
}

func TestAnEditIsNoHiddenStateToATest(t *testing.T) {
	w := world.New()
	worldtest.CheckRewind(t, w)
	c := probed(t, w, func() { w.Spawn() })

	for range 3 {
		c.During(frameOf(t, w), "POST", "/api/probe", "")
	}

	assert.Equal(t, 3, w.EntityCount())
}
