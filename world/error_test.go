package world_test

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func TestAPanicIsReportedWithOwnerPhaseFrameAndStackAndTheRestRuns(t *testing.T) {
	var tr trace
	var handled []error
	w, bad := world.New(world.WithErrorHandler(func(err error) { handled = append(handled, err) })), tr.probe("bad")
	add(t, w, bad, tr.probe("good"))
	var announced *world.Error
	world.ErrorReported.On(w.Events(), func(e *world.Error) { announced = e })
	require.NoError(t, w.Update(frame))
	bad.update = func() { panic(io.EOF) }
	tr.take()

	err := w.Update(frame)

	assert.Equal(t, trace{"bad update", "good update"}, tr)
	require.ErrorIs(t, err, io.EOF)
	assert.EqualError(t, err, "bad, frame 2, Update: panic in OnUpdate: EOF")
	assert.Equal(t, []error{announced}, handled)
	assert.Equal(t, "panic", announced.Code)
	assert.Equal(t, world.LevelError, announced.Level)
	assert.Contains(t, announced.Stack, "error_test.go")

	bad.update = nil
	assert.NoError(t, w.Update(frame))
}

func TestAPanicBelongsToTheOwnerOfTheHookOrListenerNotToWhoSetItOff(t *testing.T) {
	var tr trace
	caller, hooked, listening := tr.probe("caller"), tr.probe("hooked"), tr.probe("listening")
	w := worldtest.New(t, caller, hooked, listening)
	hooked.added = func(entity.Entity) { panic("a") }
	ping.On(listening.Events(), func(int) { panic("b") })
	caller.update = func() { w.Spawn(hull{}); ping.Emit(w.Events(), 1); panic("c") }
	assert.EqualError(t, w.CatchErrors(func() { w.Step(1) }), `hooked, frame 1, Update: panic in OnEntityAdded: a
listening, frame 1, Update: panic in a listener of "test.ping": b
caller, frame 1, Update: panic in OnUpdate: c`)
}

func TestUpdateReturnsErrorsButNotWarnings(t *testing.T) {
	w := worldtest.New(t)
	add(t, w, every("loader", world.AfterUpdate, func(float64) {
		for _, level := range []world.Level{world.LevelWarning, world.LevelError, world.LevelFatal} {
			w.Report(level, "level.missing", "a %v", level)
		}
	}))
	const from = "loader, frame 1, AfterUpdate: level.missing: a "
	handled := w.CatchErrors(func() { assert.EqualError(t, w.Update(frame), from+"error\n"+from+"fatal") })
	assert.ErrorContains(t, handled, from+"warning")
}

func TestAReportThatWrapsAPanicKeepsItsCodeAndGainsTheStack(t *testing.T) {
	w := worldtest.New(t)
	failed := w.AddSystem(system.Func("bad", func(*system.Setup) error { panic("boom") }))
	e, ok := errors.AsType[*world.Error](w.CatchErrors(func() { w.Report(world.LevelError, "mod.load", "%w", failed) }))
	require.True(t, ok)
	assert.Equal(t, "mod.load", e.Code)
	assert.Contains(t, e.Stack, "error_test.go")
}

func TestTheRenderersFailuresAreReported(t *testing.T) {
	r, broken := mock.New(), false
	w := world.New(world.WithErrorHandler(func(error) {}), world.WithRenderer(watched{r, func(string) {
		if broken {
			panic("lost")
		}
	}}))
	r.FailNext("Draw", io.EOF)
	assert.EqualError(t, w.Update(frame), "frame 1: draw: EOF")
	broken = true
	assert.EqualError(t, w.Update(frame), "frame 2: panic in the renderer's Poll: lost\nframe 2: panic in the renderer's Draw: lost")
}

func TestASystemThatPanicsEveryFrameDoesNotFloodTheLog(t *testing.T) {
	logged, w := captureLog(t), world.New()
	add(t, w, every("same", world.Update, func(float64) { panic("always") }),
		every("varied", world.Update, func(float64) { panic(fmt.Sprint("index ", w.Frame())) }))
	for range 1000 {
		require.Error(t, w.Update(frame))
	}
	w.Report(world.LevelWarning, "other", "still heard")

	assert.Equal(t, 4, strings.Count(logged.String(), "owner=same phase=Update code=panic"))
	assert.Equal(t, 8, strings.Count(logged.String(), "owner=varied"))
	assert.Contains(t, logged.String(), "times=1000")
	assert.Contains(t, logged.String(), "error_test.go")
	assert.Contains(t, logged.String(), "WARN still heard")
}

func TestAListenerThatPanicsOnEveryEntityDoesNotFloodTheLog(t *testing.T) {
	logged, w := captureLog(t), world.New()
	for range 1000 {
		ping.On(w.EventsOf(w.Spawn()), func(int) { panic("boom") })
	}
	ping.Emit(w.Events(), 1)
	assert.Equal(t, 4, strings.Count(logged.String(), "code=panic"))
}

func TestWhatGoesWrongInTheHandlerIsLogged(t *testing.T) {
	logged, calls := captureLog(t), 0
	var w *world.World
	w = world.New(world.WithErrorHandler(func(error) {
		calls++
		w.Report(world.LevelError, "", "from the handler")
		panic("bad handler")
	}))
	w.Report(world.LevelError, "", "the first")
	assert.Equal(t, 1, calls)
	for _, message := range []string{"the first", "from the handler", "bad handler"} {
		assert.Contains(t, logged.String(), message)
	}
}

func TestAPanicInAListenerOfErrorsReachesOnlyTheHandler(t *testing.T) {
	w, calls := worldtest.New(t), 0
	world.ErrorReported.On(w.Events(), func(*world.Error) { calls++; panic("bad listener") })
	assert.ErrorContains(t, w.CatchErrors(func() { w.Report(world.LevelError, "", "the first") }), "bad listener")
	assert.Equal(t, 1, calls)
}
