package eventbus_test

import (
	"bytes"
	"io"
	"log"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/eventbus"
)

func reportingBus() (*eventbus.Bus, *[]error) {
	errs := new([]error)
	return eventbus.New(eventbus.WithErrorHandler(func(err error) { *errs = append(*errs, err) })), errs
}

// captureLog collects what the default logger of log/slog writes.
func captureLog(t *testing.T) *bytes.Buffer {
	out, before := new(bytes.Buffer), log.Writer()
	log.SetOutput(out)
	t.Cleanup(func() { log.SetOutput(before) })
	return out
}

func TestAListenersPanicIsReportedAndTheOthersRun(t *testing.T) {
	bus, errs := reportingBus()
	var heard notes
	ping.On(bus, func(int) { panic(io.EOF) })
	ping.On(bus, heard.as("next"))
	ping.Emit(bus, 1)
	assert.Equal(t, notes{"next1"}, heard)
	require.Len(t, *errs, 1)
	assert.ErrorIs(t, (*errs)[0], io.EOF)
	assert.ErrorContains(t, (*errs)[0], `a listener of "test.ping"`)
}

func TestAPayloadOfTheWrongTypeIsReportedAndDoesNotSpendAOnce(t *testing.T) {
	for _, wrong := range []any{"seven", nil, int64(7)} {
		bus, errs := reportingBus()
		var heard notes
		ping.Once(bus, heard.as("once"))
		bus.Emit(ping.Name(), wrong)
		ping.Emit(bus, 7)
		assert.Equal(t, notes{"once7"}, heard)
		require.Len(t, *errs, 1)
		assert.ErrorIs(t, (*errs)[0], eventbus.ErrPayloadType)
		assert.ErrorContains(t, (*errs)[0], "a listener takes int")
	}
}

func TestNilWillDoForAPayloadThatCanBeNilOrIsEmpty(t *testing.T) {
	bus, heard := newBus(t), 0
	eventbus.NewTopic[*int]("x").On(bus, func(*int) { heard++ })
	eventbus.NewTopic[error]("x").On(bus, func(error) { heard++ })
	eventbus.NewTopic[struct{}]("x").On(bus, func(struct{}) { heard++ })
	bus.Emit("x", nil)
	assert.Equal(t, 3, heard)
}

func TestAnEndlessChainIsReportedOnceForTheEmitThatBeganIt(t *testing.T) {
	for name, shape := range map[string]struct{ listeners, emits int }{
		"straight": {1, 1}, "a listener emits twice": {1, 2}, "three listeners emit": {3, 1},
	} {
		t.Run(name, func(t *testing.T) {
			bus, errs := reportingBus()
			for range shape.listeners {
				ping.On(bus, func(n int) {
					for range shape.emits {
						ping.Emit(bus, n+1)
					}
				})
			}
			var bystander notes
			ping.On(bus, bystander.as("n"))

			ping.Emit(bus, 0)
			require.Len(t, *errs, 1)
			assert.ErrorIs(t, (*errs)[0], eventbus.ErrEndlessChain)
			assert.Equal(t, notes{"n0"}, bystander, "the first event still reaches everybody")

			ping.Emit(bus, 0)
			assert.Len(t, *errs, 2)
		})
	}
}

func TestAChainOfAThousandEmitsIsNotEndless(t *testing.T) {
	bus, deepest := newBus(t), 0
	ping.On(bus, func(n int) {
		if deepest = n; n < 1000 {
			ping.Emit(bus, n+1)
		}
	})
	ping.Emit(bus, 1)
	assert.Equal(t, 1000, deepest)
}

func TestAHandlerThatJoinsAnEndlessChainHearsOfItOnce(t *testing.T) {
	var bus *eventbus.Bus
	reports := 0
	bus = eventbus.New(eventbus.WithErrorHandler(func(error) { reports++; ping.Emit(bus, 0) }))
	ping.On(bus, func(int) { ping.Emit(bus, 0) })
	ping.Emit(bus, 0)
	assert.Equal(t, 1, reports)
}

func TestAPanicInTheHandlerIsLoggedAndTheEmitGoesOn(t *testing.T) {
	logged, heard := captureLog(t), notes{}
	bus := eventbus.New(eventbus.WithErrorHandler(func(error) { panic("bad handler") }))
	ping.On(bus, func(int) { panic("bad listener") })
	ping.On(bus, heard.as("next"))
	ping.Emit(bus, 1)
	assert.Equal(t, notes{"next1"}, heard)
	assert.Contains(t, logged.String(), "bad handler")
	assert.Contains(t, logged.String(), "bad listener")
}

func TestWithNoHandlerErrorsAreLoggedAndThinnedOut(t *testing.T) {
	logged, bus := captureLog(t), eventbus.New()
	ping.On(bus, func(int) { panic("boom") })
	for range 1000 {
		ping.Emit(bus, 1)
	}
	bus.Emit(ping.Name(), "text")
	assert.Equal(t, 4, strings.Count(logged.String(), ": boom"), "the 1st, 10th, 100th and 1,000th")
	assert.Contains(t, logged.String(), "payload of the wrong type")
}

func TestANilListenerPanicsWithTheFix(t *testing.T) {
	const message = "eventbus: the listener is nil; pass a function"
	bus := newBus(t)
	assert.PanicsWithValue(t, message, func() { ping.On(bus, nil) })
	assert.PanicsWithValue(t, message, func() { bus.On("x", nil) })
	assert.PanicsWithValue(t, message, func() { bus.OnMatch("*", nil) })
}
