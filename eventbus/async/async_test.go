package async_test

import (
	"math"
	"runtime"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/eventbus"
	"github.com/orrery-ecs/orrery/eventbus/async"
	"github.com/orrery-ecs/orrery/world"
)

var (
	ping = eventbus.NewTopic[int]("test.ping")
	pong = eventbus.NewTopic[int]("test.pong")
)

// rig is a game's bus with an async one on it.
type rig struct {
	game   *eventbus.Bus
	a      *async.Bus
	errors []error
}

// play runs test in a bubble, which fails it on a deadlock or a goroutine left
// behind. So does an error that test has not taken.
func play(t *testing.T, test func(*testing.T, *rig), opts ...async.Option) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		r := &rig{}
		r.game = eventbus.New(eventbus.WithErrorHandler(func(err error) { r.errors = append(r.errors, err) }))
		r.a = async.New(r.game, opts...)
		defer func() {
			r.a.Close()
			assert.Empty(t, r.errors)
		}()
		test(t, r)
	})
}

// frame lets the listeners catch up, and then flushes.
func (r *rig) frame() {
	synctest.Wait()
	r.game.Flush()
	synctest.Wait()
}

func (r *rig) takeErrors(t *testing.T, want int) []error {
	t.Helper()
	errs := r.errors
	r.errors = nil
	require.Len(t, errs, want)
	return errs
}

func (r *rig) ping(numbers ...int) {
	for _, n := range numbers {
		ping.Emit(r.game, n)
	}
}

func into[T any](list *[]T) func(T) { return func(v T) { *list = append(*list, v) } }

func TestListenersRunInTheOrderOfEmittingAndSubscribing(t *testing.T) {
	play(t, func(t *testing.T, r *rig) {
		var got, want []any
		async.On(r.a, ping, func(n int) { got = append(got, "typed", n) })
		r.a.OnMatch("test.*", func(name string, data any) { got = append(got, name, data) })
		r.a.On(pong.Name(), func(data any) { got = append(got, "named", data) })

		for n := range 1000 {
			ping.Emit(r.game, n)
			r.game.Emit("other", n)
			pong.Emit(r.game, n)
			want = append(want, "typed", n, "test.ping", n, "test.pong", n, "named", n)
		}
		r.a.Close()

		assert.Equal(t, want, got)
	})
}

func TestASlowListenerHoldsUpCloseButNoEmit(t *testing.T) {
	play(t, func(t *testing.T, r *rig) {
		var got []int
		async.On(r.a, ping, func(n int) { time.Sleep(time.Hour); got = append(got, n) })
		start := time.Now() // the bubble's clock

		r.ping(1, 2, 3)
		assert.Zero(t, time.Since(start))
		r.a.Close()

		assert.Equal(t, []int{1, 2, 3}, got)
	})
}

func TestAFullBacklogDropsTheNewestAndSaysHowMany(t *testing.T) {
	play(t, func(t *testing.T, r *rig) {
		var got []int
		stuck := make(chan struct{})
		async.On(r.a, ping, func(n int) { <-stuck; got = append(got, n) })
		r.ping(1)
		synctest.Wait()

		r.ping(2, 3, 4, 5, 6)
		r.frame()
		close(stuck)
		assert.ErrorIs(t, r.takeErrors(t, 1)[0], async.ErrBacklog)
		r.frame()
		assert.ErrorContains(t, r.takeErrors(t, 1)[0], "3 calls were dropped")

		r.ping(7)
		r.a.Close()
		assert.Equal(t, []int{1, 2, 3, 7}, got)
	}, async.WithBacklog(2))
}

func TestOnceAndOffEndOnlyTheirOwnListener(t *testing.T) {
	play(t, func(t *testing.T, r *rig) {
		var once1, once2, kept, ended []int
		async.Once(r.a, ping, into(&once1))
		async.Once(r.a, ping, into(&once2))
		async.On(r.a, ping, into(&kept))
		off := async.On(r.a, ping, into(&ended))

		r.ping(1, 2)
		synctest.Wait()
		off()
		off()
		r.ping(3)
		r.a.Close()

		assert.Equal(t, [][]int{{1}, {1}, {1, 2, 3}, {1, 2}}, [][]int{once1, once2, kept, ended})
	})
}

func TestAListenerMaySubscribeUnsubscribeAndPost(t *testing.T) {
	play(t, func(t *testing.T, r *rig) {
		var got []int
		var names []string
		r.a.OnMatch("*", func(name string, _ any) { names = append(names, name) })
		var off func()
		off = async.On(r.a, ping, func(n int) {
			off()
			async.On(r.a, pong, into(&got))
			async.On(r.a, pong, into(&got))() // ended before it starts
			pong.Post(r.game, 10*n)
		})

		r.ping(1, 2)
		r.frame()

		assert.Equal(t, []int{10}, got)
		assert.Equal(t, []string{"test.ping", "test.ping", "test.pong"}, names)
	})
}

func TestListenersMayComeAndGoWhileTheGameRuns(t *testing.T) {
	play(t, func(t *testing.T, r *rig) {
		calls, off := 0, func() {}
		async.On(r.a, ping, func(n int) {
			calls++
			off()
			off = r.a.OnMatch("test.*", func(string, any) {})
			pong.Post(r.game, n)
		})
		var replies []int
		pong.On(r.game, into(&replies))

		for n := range 500 {
			r.ping(n)
			r.game.Flush()
			runtime.Gosched()
		}
		r.frame()

		assert.Equal(t, 500, calls)
		assert.Len(t, replies, 500)
		assert.IsIncreasing(t, replies)
	}, async.WithBacklog(math.MaxInt))
}

func TestAFailingListenerIsReportedAndTheRestRun(t *testing.T) {
	for want, fail := range map[string]func(){
		`panic in an async listener of "test.ping": boom`: func() { panic("boom") },
		`a listener of "test.ping" ended its goroutine`:   runtime.Goexit,
	} {
		play(t, func(t *testing.T, r *rig) {
			var got []int
			async.On(r.a, ping, func(int) { time.Sleep(time.Second); fail() })
			async.On(r.a, ping, into(&got))

			r.ping(1)
			time.Sleep(time.Minute)
			r.frame()
			assert.ErrorContains(t, r.takeErrors(t, 1)[0], want, "at the next flush")

			r.ping(2)
			r.a.Close()
			assert.ErrorContains(t, r.takeErrors(t, 1)[0], want, "with no flush to follow")
			assert.Equal(t, []int{1, 2}, got)
		})
	}
}

func TestAPayloadOfTheWrongTypeIsReportedAndDoesNotUseUpOnce(t *testing.T) {
	play(t, func(t *testing.T, r *rig) {
		var got []int
		async.Once(r.a, ping, into(&got))

		r.game.Emit(ping.Name(), "one")
		r.ping(2)
		r.a.Close()

		assert.ErrorIs(t, r.takeErrors(t, 1)[0], eventbus.ErrPayloadType)
		assert.Equal(t, []int{2}, got)
	})
}

func TestCloseFromAListenerDeliversWhatIsQueuedAndNoMore(t *testing.T) {
	play(t, func(t *testing.T, r *rig) {
		var got []int
		queued := make(chan struct{})
		async.On(r.a, ping, func(n int) { <-queued; r.a.Close(); got = append(got, n) })

		r.ping(1, 2)
		close(queued)
		synctest.Wait()
		r.ping(3)
		r.a.Close()
		async.On(r.a, ping, into(&got))
		r.ping(4)
		r.frame()

		assert.Equal(t, []int{1, 2}, got)
	})
}

func TestABusClosesWithItsOwner(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := world.New()
		ship := w.Spawn()
		var ofWorld, ofShip, late []int
		async.On(async.New(w.Events()), ping, into(&ofWorld))
		async.On(async.New(w.EventsOf(ship)), ping, into(&ofShip))

		ping.Emit(w.Events(), 1)
		ship.Destroy()
		ping.Emit(w.Events(), 2)
		require.NoError(t, w.Close())
		async.On(async.New(w.Events()), ping, into(&late))
		ping.Emit(w.Events(), 3)

		assert.Equal(t, [][]int{{1, 2}, {1}, nil}, [][]int{ofWorld, ofShip, late})
	})
}

func TestClosingAWorldReturnsTheLastPanics(t *testing.T) {
	for _, closeInFlush := range []bool{false, true} {
		synctest.Test(t, func(t *testing.T) {
			w := world.New(world.WithErrorHandler(func(error) {}))
			a := async.New(w.Events())
			async.On(a, ping, func(int) { time.Sleep(time.Second); panic("boom") })
			ping.Emit(w.Events(), 1)
			if closeInFlush {
				pong.On(w.Events(), func(int) { a.Close() })
				pong.Post(w.Events(), 0)
				require.NoError(t, w.Update(0))
			}

			var reported *world.Error
			require.ErrorAs(t, w.Close(), &reported)
			assert.Contains(t, reported.Stack, "async_test.go")
		})
	}
}

func TestAnEventThatNoListenerWantsAllocatesNothing(t *testing.T) {
	game := eventbus.New()
	a := async.New(game)
	defer a.Close()
	async.On(a, ping, func(int) {})

	assert.Zero(t, testing.AllocsPerRun(100, func() { pong.Emit(game, 1<<20) }))
}

func TestMisusePanicsWithTheFix(t *testing.T) {
	play(t, func(t *testing.T, r *rig) {
		const nilListener = "async: the listener is nil; pass a function"
		assert.PanicsWithValue(t, nilListener, func() { async.On(r.a, ping, nil) })
		assert.PanicsWithValue(t, nilListener, func() { r.a.OnMatch("*", nil) })
		assert.PanicsWithValue(t, "async: WithBacklog got 0; pass 1 or more", func() { async.WithBacklog(0) })
		assert.PanicsWithValue(t, "async: New got a nil bus; pass w.Events() or eventbus.New()", func() { async.New(nil) })
	})
}

// BenchmarkEmit times an emit to one listener, its delivery included.
func BenchmarkEmit(b *testing.B) {
	game := eventbus.New()
	a := async.New(game, async.WithBacklog(math.MaxInt))
	async.On(a, ping, func(int) {})
	b.ReportAllocs()
	for n := range b.N {
		ping.Emit(game, n)
	}
	a.Close()
}
