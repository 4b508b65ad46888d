package render_test

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world/rewind"
	"github.com/orrery-ecs/orrery/world/save"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func newHistory(t *testing.T, w *worldtest.World) *rewind.History {
	t.Helper()
	history, err := rewind.NewHistory(w.World, 1<<22)
	require.NoError(t, err)
	return history
}

func TestAFrameThatAHistoryHoldsChangesNothing(t *testing.T) {
	for name, arrive := range map[string]func(*worldtest.World, *rewind.History) error{
		"where it was": func(*worldtest.World, *rewind.History) error { return nil },
		"after a seek": func(_ *worldtest.World, h *rewind.History) error { return h.Seek(3) },
		"after a step": func(w *worldtest.World, _ *rewind.History) error { return w.Simulate(tick) },
		"after a load": func(w *worldtest.World, _ *rewind.History) error {
			file := saved(t, w)
			simulate(t, w, 2)
			defer w.Step(1) // which draws what was loaded
			return save.Read(w.World, bytes.NewReader(file))
		},
	} {
		w := newRewindWorld(t, 0)
		history, target := newHistory(t, w), w.Spawn(cube)
		camera := w.Spawn(render.Orbit{Target: target.ID(), Lag: 0.5, AutoRotate: 1}).ID()
		w.Spawn(render.Preload{Paths: []string{"puppet.glb"}, Frames: 20})
		w.Step(1)
		target.Add(transform.At(9, 0, 0))
		w.Step(5)
		history.Pause()
		turned := entity.Get[render.Orbit](w.Entity(camera)).Yaw
		require.NoError(t, arrive(w, history))
		before := take(t, w.World)

		w.Step(3)

		assert.Empty(t, rewind.Diff(before, take(t, w.World)), name)
		if name == "after a load" {
			assert.InDelta(t, turned, entity.Get[render.Orbit](w.Entity(camera)).Yaw, 0)
		}
	}
}

func TestTheFrameAfterALoadIsNotTakenForAHeldOne(t *testing.T) {
	w := newWorld(t)
	camera := w.Spawn(render.Orbit{AutoRotate: 1}).ID()
	w.Step(1)
	file := saved(t, w)
	w.Step(1)
	require.NoError(t, rewind.Restore(w.World, take(t, w.World)))

	require.NoError(t, save.Read(w.World, bytes.NewReader(file)))
	w.Step(1)

	assert.InDelta(t, 2*tick, entity.Get[render.Orbit](w.Entity(camera)).Yaw, 1e-12)
}

func TestShadersRunBackwardWithAHistory(t *testing.T) {
	w, fade := newWorld(t), grey()
	history := newHistory(t, w)
	w.Spawn(render.Effect{Shader: fade})
	for gain := range 5 {
		fade.Set("gain", float64(gain))
		w.Step(1)
	}

	require.NoError(t, history.Back(3))

	assert.Subset(t, sent(w), []string{"UpdateShader"})
	assert.Equal(t, []float64{1}, fade.Params["gain"])
	assert.InDelta(t, 2*tick, w.Mock.ShaderTime(), 1e-12)
}
