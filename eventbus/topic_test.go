package eventbus_test

import (
	"fmt"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/eventbus"
)

var ping = eventbus.NewTopic[int]("test.ping")

// newBus returns a bus on which any reported error fails the test.
func newBus(t *testing.T) *eventbus.Bus {
	return eventbus.New(eventbus.WithErrorHandler(func(err error) { t.Errorf("the bus reported: %v", err) }))
}

type notes []string

// as returns a listener that notes its name and the payload.
func (n *notes) as(name string) func(int) {
	return func(v int) { *n = append(*n, fmt.Sprint(name, v)) }
}

func TestListenersRunInTheOrderOfSubscribingWhateverTheirKind(t *testing.T) {
	bus, heard := newBus(t), notes{}
	bus.OnMatch("*", func(_ string, data any) { heard.as("early")(data.(int)) })
	ping.On(bus, heard.as("typed"))
	bus.OnMatch("test.*", func(_ string, data any) { heard.as("late")(data.(int)) })
	bus.On(ping.Name(), func(data any) { heard.as("named")(data.(int)) })

	ping.Emit(bus, 1)
	bus.Emit("test.ping", 2)

	assert.Equal(t, notes{"early1", "typed1", "late1", "named1", "early2", "typed2", "late2", "named2"}, heard)
}

func TestATopicServesBusesThatShareNothing(t *testing.T) {
	a, b, heard := newBus(t), newBus(t), notes{}
	ping.On(a, heard.as("a"))
	ping.On(b, heard.as("b"))
	ping.Emit(b, 1)
	assert.Equal(t, notes{"b1"}, heard)
}

func TestEachOfManyTopicsReachesOnlyItsOwnListener(t *testing.T) {
	bus, got, want := newBus(t), make([]int, 500), make([]int, 500)
	for i := range got {
		eventbus.NewTopic[int](fmt.Sprint(i)).On(bus, func(n int) { got[i] += n })
	}
	for i := range got {
		bus.Emit(fmt.Sprint(i), i)
		want[i] = i
	}
	assert.Equal(t, want, got)
}

func TestOffEndsOnlyItsOwnSubscriptionAndMayBeCalledAgain(t *testing.T) {
	bus, heard := newBus(t), notes{}
	same := heard.as("same")
	off := ping.On(bus, same)
	offLast := ping.On(bus, same)
	off()
	off()
	ping.Emit(bus, 1)
	offLast()
	ping.Emit(bus, 2)
	ping.On(bus, heard.as("new"))
	ping.Emit(bus, 3)
	assert.Equal(t, notes{"same1", "new3"}, heard)
}

func TestOnceHearsOneEventEvenIfItEmitsAnother(t *testing.T) {
	for name, emit := range map[string]func(*eventbus.Bus, int){
		"typed":   ping.Emit,
		"by name": func(b *eventbus.Bus, n int) { b.Emit(ping.Name(), n) },
	} {
		t.Run(name, func(t *testing.T) {
			bus, heard := newBus(t), notes{}
			ping.Once(bus, heard.as("cancelled"))()
			ping.Once(bus, func(n int) { heard.as("once")(n); emit(bus, n+1) })
			ping.On(bus, heard.as("always"))
			emit(bus, 1)
			emit(bus, 3)
			assert.Equal(t, notes{"once1", "always2", "always1", "always3"}, heard)
		})
	}
}

func TestAListenerThatUnsubscribesItselfInMidEmitDoesNotSkipTheNext(t *testing.T) {
	bus, heard := newBus(t), notes{}
	var off func()
	off = ping.On(bus, func(n int) { heard.as("a")(n); off() })
	ping.On(bus, heard.as("b"))
	ping.Emit(bus, 1)
	ping.Emit(bus, 2)
	assert.Equal(t, notes{"a1", "b1", "b2"}, heard)
}

func TestAListenerRemovedDuringAnEmitIsNotCalled(t *testing.T) {
	bus, heard := newBus(t), notes{}
	var off func()
	ping.On(bus, func(int) { off() })
	off = ping.On(bus, heard.as("removed"))
	ping.On(bus, heard.as("kept"))
	ping.Emit(bus, 1)
	assert.Equal(t, notes{"kept1"}, heard)
}

func TestAListenerAddedDuringAnEmitWaitsForTheNext(t *testing.T) {
	bus, heard := newBus(t), notes{}
	ping.Once(bus, func(int) {
		ping.On(bus, heard.as("typed"))
		bus.OnMatch("*", func(_ string, data any) { heard.as("pattern")(data.(int)) })
	})
	ping.Emit(bus, 1)
	ping.Emit(bus, 2)
	assert.Equal(t, notes{"typed2", "pattern2"}, heard)
}

func TestAStarStandsForAnyText(t *testing.T) {
	names := []string{"entity.created", "entity.a.b", "entity", "tag.created", "aa", "a", ""}
	for pattern, want := range map[string][]string{
		"*":         names,
		"entity.*":  {"entity.created", "entity.a.b"},
		"*.created": {"entity.created", "tag.created"},
		"e*.*.b":    {"entity.a.b"},
		"a*a":       {"aa"},
		"entity":    {"entity"},
	} {
		bus := newBus(t)
		bus.On("entity.created", func(any) {})
		var got []string
		off := bus.OnMatch(pattern, func(name string, _ any) { got = append(got, name) })
		for range 2 {
			for _, name := range names {
				bus.Emit(name, nil)
			}
			off()
		}
		assert.Equal(t, want, got, pattern)
	}
}

func TestPostsFromManyGoroutinesWaitForFlushAndKeepTheirOrder(t *testing.T) {
	bus, step := newBus(t), eventbus.NewTopic[[2]int]("test.step")
	var next [4]int
	step.On(bus, func(p [2]int) {
		assert.Equal(t, next[p[0]], p[1])
		next[p[0]]++
	})
	var posters sync.WaitGroup
	for g := range next {
		posters.Go(func() {
			for i := range 500 {
				step.Post(bus, [2]int{g, i})
			}
		})
	}
	require.Zero(t, next)
	bus.Flush()
	posters.Wait()
	bus.Flush()
	assert.Equal(t, [4]int{500, 500, 500, 500}, next)
}

func TestWhatAListenerPostsWaitsForTheNextFlush(t *testing.T) {
	bus, heard := newBus(t), notes{}
	ping.On(bus, func(n int) {
		heard.as("n")(n)
		ping.Post(bus, n+1)
		bus.Flush()
	})
	ping.Post(bus, 1)
	bus.Flush()
	assert.Equal(t, notes{"n1"}, heard)
	bus.Flush()
	assert.Equal(t, notes{"n1", "n2"}, heard)
}

func TestATypedEmitAllocatesNothing(t *testing.T) {
	type hit struct {
		damage [4]float64
		by     string
	}
	bus, hits, unheard := newBus(t), eventbus.NewTopic[hit]("test.hit"), eventbus.NewTopic[hit]("test.unheard")
	total := 0.0
	hits.On(bus, func(h hit) { total += h.damage[0] })
	bus.OnMatch("other.*", func(string, any) {})
	assert.Zero(t, testing.AllocsPerRun(100, func() {
		hits.Emit(bus, hit{[4]float64{total + 1}, "orc"})
		unheard.Emit(bus, hit{[4]float64{total}, "orc"})
	}))
	assert.Positive(t, total)
}
