package stats_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/stats"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func newWorld(t *testing.T, opts ...stats.Option) *worldtest.World {
	t.Helper()
	return worldtest.Config{Plugins: []world.Plugin{stats.Plugin(opts...)}}.New(t)
}

func text(t *testing.T, w *worldtest.World) string {
	t.Helper()
	require.Len(t, w.Mock.Texts(), 1)
	return w.Mock.Texts()[0].Spec.Text
}

func sleeper(name string, phase world.Phase, d time.Duration) world.System {
	return system.ForEach(name, entity.Query{}, phase, func(entity.Entity, float64) { time.Sleep(d) })
}

func TestF3SwitchesTheOverlayAndTheStatistics(t *testing.T) {
	w := newWorld(t)
	w.Step(5)
	assert.Empty(t, w.Mock.LiveHandles())
	assert.Zero(t, w.Stats().FPS)

	w.Tap(renderer.KeyF3)
	w.Step(2)
	assert.Contains(t, text(t, w), "60 FPS")

	w.Tap(renderer.KeyF3)
	w.Step(5)
	assert.Empty(t, w.Mock.LiveHandles())
	assert.Zero(t, w.Stats().FPS)
}

func TestHidingTheOverlayLeavesTheUsersStatisticsOn(t *testing.T) {
	for _, visibleFirst := range []bool{false, true} {
		w := newWorld(t, stats.WithVisible(visibleFirst))
		w.SetStatsEnabled(true)
		if !visibleFirst {
			w.Tap(renderer.KeyF3)
			w.Step(1)
		}

		w.Tap(renderer.KeyF3)
		w.Step(2)

		assert.Empty(t, w.Mock.LiveHandles())
		assert.InDelta(t, 60, w.Stats().FPS, 0.01)
	}
}

func TestAVisibleOverlayKeepsItsFiguresWhenTheUserSwitchesStatisticsOff(t *testing.T) {
	w := newWorld(t, stats.WithVisible(true))

	w.SetStatsEnabled(false)
	w.Step(30)

	assert.Contains(t, text(t, w), "60 FPS")
}

func TestTheKeyCanBeChangedAndCodeCanSwitchToo(t *testing.T) {
	w := newWorld(t, stats.WithKey(renderer.KeyTab))
	overlay, err := world.Service[*stats.Overlay](w.World)
	require.NoError(t, err)

	w.Tap(renderer.KeyF3)
	assert.False(t, overlay.Visible())
	w.Tap(renderer.KeyTab)
	assert.True(t, overlay.Visible())

	overlay.SetVisible(false)
	assert.Empty(t, w.Mock.LiveHandles())
}

func TestASystemsRowHasItsSetAndItsTimeByPhase(t *testing.T) {
	w := newWorld(t, stats.WithVisible(true))
	w.Spawn()
	w.Spawn()
	idle := sleeper("A name that is far too long to fit", world.Update, 0)
	require.NoError(t, errors.Join(w.AddSystem(sleeper("Slow", world.FixedUpdate, time.Millisecond)), w.AddSystem(idle)))
	w.SetSystemEnabled(idle, false)
	require.NoError(t, w.Update(0))

	w.Step(2)

	assert.Contains(t, text(t, w), "entities 2 ")
	assert.Regexp(t, `Slow +2 +\S+ +[1-9][\d.]* `, text(t, w))
	assert.Regexp(t, `A name that is far too … .* off\n`, text(t, w))
}

func TestDroppedStepsAreShown(t *testing.T) {
	w := newWorld(t, stats.WithVisible(true))

	require.NoError(t, w.Update(70*w.FixedStep()))

	assert.Contains(t, text(t, w), "dropped steps 6\n")
}

func TestItRefreshesFourTimesASecondWhateverTheGamesClockDoes(t *testing.T) {
	for name, set := range map[string]func(*world.World){
		"running": func(*world.World) {},
		"paused":  (*world.World).Pause,
		"slow":    func(w *world.World) { w.SetTimeScale(0.1) },
		"stopped": func(w *world.World) { w.SetTimeScale(0) },
	} {
		w := newWorld(t)
		set(w.World)
		w.Tap(renderer.KeyF3)
		w.Step(5)
		w.Mock.Record()

		w.Step(120)

		assert.InDelta(t, 8, len(w.Mock.Calls("SetText")), 1, name)
	}
}

func TestItOutlivesScenesAndHasNoEntities(t *testing.T) {
	w := newWorld(t, stats.WithVisible(true))
	require.NoError(t, w.AddScene(world.Scene{Name: "level"}))

	for range 3 {
		require.NoError(t, w.SwitchScene("level"))
		w.Step(20)
	}

	assert.Contains(t, text(t, w), "entities 0 ")
	assert.Equal(t, world.New().Spawn().ID(), w.Spawn().ID())
}

func TestASmallScreenListsTheSlowestSystems(t *testing.T) {
	w := newWorld(t, stats.WithVisible(true))
	require.NoError(t, w.Mock.Resize(480, 360))
	w.Spawn()
	for i := range 100 {
		require.NoError(t, w.AddSystem(sleeper(fmt.Sprint("Quick", i), world.Update, 0)))
	}
	require.NoError(t, w.AddSystem(sleeper("Slow", world.Update, 2*time.Millisecond)))

	w.Step(3)

	assert.Contains(t, text(t, w), "\nSlow ")
	assert.True(t, strings.HasSuffix(text(t, w), "faster systems"))
	panel := w.Mock.Rects()[0].Spec
	assert.LessOrEqual(t, panel.Anchor.Offset.X()+panel.Width, 480.0)
	assert.LessOrEqual(t, panel.Anchor.Offset.Y()+panel.Height, 360.0)
}

func TestAFailingRendererIsReportedOnce(t *testing.T) {
	w := newWorld(t, stats.WithVisible(true))
	w.Mock.Fail("CreateText", errors.New("no fonts"))

	require.ErrorContains(t, w.CatchErrors(func() { w.Step(1) }), "no fonts")
	w.Step(60)

	w.Mock.Fail("CreateText", nil)
	w.Step(20)
	assert.Contains(t, text(t, w), "FPS")
}

func TestTheDrawIsShownIfTheAdapterCanTell(t *testing.T) {
	w := newWorld(t, stats.WithVisible(true))
	for _, spec := range []renderer.MeshSpec{{}, {}, {Shape: renderer.Plane}, {Hidden: true}} {
		h, err := w.Mock.CreateMesh(spec)
		require.NoError(t, err)
		defer w.Mock.DisposeMesh(h)
	}

	w.Step(1)

	assert.Contains(t, text(t, w), "\ndraw 0.00 ms   calls 2   triangles 26\nsystem")
}

func TestWithoutAMeterTheLineOfTheDrawIsBlank(t *testing.T) {
	type plain struct{ adapter }
	r := mock.New()
	w := world.New(world.WithRenderer(plain{r}))
	require.NoError(t, w.Use(stats.Plugin(stats.WithVisible(true))))

	require.NoError(t, w.Update(0))

	assert.Contains(t, r.Texts()[0].Spec.Text, "\n\nsystem")
	assert.NoError(t, w.Close())
}

// adapter hides what it holds from renderer.As.
type adapter interface{ renderer.RendererAdapter }
