package async_test

import (
	"fmt"
	"math"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/asaskevich/EventBus"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/eventbus"
	"github.com/orrery-ecs/orrery/eventbus/async"
)

func join(t *testing.T, a *async.Bus, app EventBus.Bus) (leave func()) {
	t.Helper()
	leave, err := a.Join(app, ping.Name())
	require.NoError(t, err)
	return leave
}

// settle runs enough frames for any echo to show.
func (r *rig) settle() {
	for range 5 {
		r.frame()
	}
}

func TestEachSideHearsEachEventOnceWhileBothTalk(t *testing.T) {
	play(t, func(t *testing.T, r *rig) {
		app := EventBus.New()
		var inGame, inApp, want []int
		ping.On(r.game, into(&inGame))
		require.NoError(t, app.Subscribe(ping.Name(), into(&inApp)))
		join(t, r.a, app)

		var publisher sync.WaitGroup
		publisher.Go(func() {
			for n := range 300 {
				app.Publish(ping.Name(), n%7)
			}
		})
		for n := range 300 {
			r.ping(n % 7)
			r.game.Flush()
			want = append(want, n%7, n%7)
		}
		publisher.Wait()
		r.settle()

		assert.ElementsMatch(t, want, inGame)
		assert.ElementsMatch(t, want, inApp)
	})
}

func TestTheGamesAnswerUnderTheSameNameIsNoEcho(t *testing.T) {
	play(t, func(t *testing.T, r *rig) {
		app := EventBus.New()
		var inApp []int
		require.NoError(t, app.Subscribe(ping.Name(), into(&inApp)))
		ping.Once(r.game, func(n int) { r.ping(n + 1) })
		join(t, r.a, app)

		app.Publish(ping.Name(), 1)
		r.settle()

		assert.Equal(t, []int{1, 2}, inApp)
	})
}

func TestArgumentsBecomeAPayloadAndBack(t *testing.T) {
	for _, c := range []struct {
		args    []any
		payload any
	}{
		{[]any{}, nil},
		{[]any{"one"}, "one"},
		{[]any{math.NaN()}, math.NaN()},
		{[]any{[]int{1}}, []int{1}},
		{[]any{1, "two"}, []any{1, "two"}},
	} {
		play(t, func(t *testing.T, r *rig) {
			app := EventBus.New()
			var inGame, inApp []any
			r.game.On(ping.Name(), into(&inGame))
			require.NoError(t, app.Subscribe(ping.Name(), func(args ...any) { inApp = append(inApp, args) }))
			join(t, r.a, app)

			app.Publish(ping.Name(), c.args...)
			r.settle()
			r.game.Emit(ping.Name(), c.payload)
			r.settle()

			assert.Equal(t, fmt.Sprint([]any{c.payload, c.payload}), fmt.Sprint(inGame))
			assert.Equal(t, fmt.Sprint([]any{c.args, c.args}), fmt.Sprint(inApp))
		})
	}
}

func TestAPublishedNilArrivesAsNil(t *testing.T) {
	play(t, func(t *testing.T, r *rig) {
		app := EventBus.New()
		var got []any
		r.game.On(ping.Name(), into(&got))
		join(t, r.a, app)

		app.Publish(ping.Name(), nil)
		r.settle()

		assert.Equal(t, []any{nil}, got)
	})
}

func TestLeavingRemovesOnlyTheLeaversHandler(t *testing.T) {
	play(t, func(t *testing.T, stays *rig) {
		app, game := EventBus.New(), eventbus.New()
		leaver := async.New(game)
		defer leaver.Close()
		var stayed, left []int
		ping.On(stays.game, into(&stayed))
		ping.On(game, into(&left))
		join(t, stays.a, app)
		leave := join(t, leaver, app)

		ping.Emit(game, 1)
		stays.settle()
		leave()
		leave()
		synctest.Wait()
		ping.Emit(game, 2)
		app.Publish(ping.Name(), 3)
		stays.settle()
		game.Flush()

		assert.Equal(t, []int{1, 3}, stayed)
		assert.Equal(t, []int{1, 2}, left)
		stays.a.Close()
		assert.False(t, app.HasCallback(ping.Name()))
	})
}

func TestAnApplicationsHandlerMayPanicLeaveAndClose(t *testing.T) {
	play(t, func(t *testing.T, r *rig) {
		app := EventBus.New()
		leave := join(t, r.a, app)
		require.NoError(t, app.Subscribe(ping.Name(), func(int) { leave(); r.a.Close(); panic("boom") }))

		r.ping(1)
		r.a.Close()

		assert.ErrorContains(t, r.takeErrors(t, 1)[0], "boom")
	})
}

func TestAJoinThatCannotWorkIsRefusedWhole(t *testing.T) {
	play(t, func(t *testing.T, r *rig) {
		app, other := EventBus.New(), async.New(r.game)
		leave := join(t, r.a, app)

		_, err := other.Join(app, pong.Name(), ping.Name())
		assert.ErrorContains(t, err, `"test.ping": it already joins`)
		synctest.Wait()
		assert.False(t, app.HasCallback(pong.Name()))

		leave()
		join(t, other, app)
		other.Close()
		_, err = other.Join(app, ping.Name())
		assert.ErrorContains(t, err, "closed")
		_, err = r.a.Join(app)
		assert.ErrorContains(t, err, "no names")
		_, err = r.a.Join(nil, ping.Name())
		assert.ErrorContains(t, err, "EventBus.New()")
		synctest.Wait()
		assert.False(t, app.HasCallback(ping.Name()))
	})
}
