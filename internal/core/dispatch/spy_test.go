package dispatch_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/internal/core/dispatch"
	"github.com/orrery-ecs/orrery/internal/core/scope"
)

func TestASpyComesAroundEachListenerOnceUntilItStops(t *testing.T) {
	rt := scope.NewRuntime(func(err error) { t.Error(err) })
	h, hit := dispatch.New(rt), dispatch.NewName("hit")
	var log []string
	early, late := h.View(rt.Root.Child("early")), h.View(rt.Root.Child("late"))
	dispatch.Listen(early, hit, func(n int) { log = append(log, fmt.Sprint("typed ", n)) }, false)
	early.OnMatch("h*", func(string, any) { log = append(log, "pattern") })

	stop := h.Spy(func(owner *scope.Scope) func(string, func()) {
		return func(name string, deliver func()) {
			log = append(log, owner.Name+" hears "+name)
			deliver()
		}
	})
	dispatch.Listen(late, hit, func(int) { log = append(log, "once") }, true)
	dispatch.Emit(early, hit, 1)
	stop()
	late.On("hit", func(any) { log = append(log, "after") })
	dispatch.Emit(early, hit, 2)

	assert.Equal(t, []string{
		"early hears hit", "typed 1", "early hears hit", "pattern", "late hears hit", "once",
		"typed 2", "pattern", "after",
	}, log)
}

func TestAnEarHearsFirstAndIsNoListener(t *testing.T) {
	rt := scope.NewRuntime(func(err error) { t.Error(err) })
	h := dispatch.New(rt)
	v := h.View(rt.Root)
	var log []string
	v.On("old", func(any) { log = append(log, "listener") })
	emit := func() {
		for _, name := range []string{"old", "new", "unheard"} {
			v.Emit(name, nil)
		}
	}

	stop := h.Overhear(func(name string, _ any) { log = append(log, name) })
	v.On("new", func(any) { log = append(log, "listener") })
	emit()
	assert.False(t, h.Heard("unheard"))
	assert.Equal(t, 2, h.Count())
	stop()
	emit()

	assert.Equal(t, []string{"old", "listener", "new", "listener", "unheard", "listener", "listener"}, log)
}
