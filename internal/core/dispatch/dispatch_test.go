package dispatch_test

import (
	"io"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/internal/core/dispatch"
	"github.com/orrery-ecs/orrery/internal/core/scope"
)

func TestAPostedErrorIsReportedInItsTurnAtTheNextFlush(t *testing.T) {
	var got []any
	rt := scope.NewRuntime(func(err error) { got = append(got, err) })
	view := dispatch.New(rt).View(rt.Root)
	view.On("n", func(data any) { got = append(got, data) })
	dispatch.Post(view, dispatch.NewName("n"), 1)
	view.PostError(io.EOF)
	dispatch.Post(view, dispatch.NewName("n"), 2)
	assert.Empty(t, got)
	view.Flush()
	assert.Equal(t, []any{1, io.EOF, 2}, got)
}

func TestSubscriptionsEndWithTheOwnerOfTheirView(t *testing.T) {
	rt := scope.NewRuntime(func(err error) { t.Error(err) })
	hub := dispatch.New(rt)
	view := hub.View(rt.Root).For(rt.Root.Child("owner"))
	view.On("a", func(any) {})
	view.OnMatch("b.*", func(string, any) {})
	assert.Equal(t, []bool{true, true, false}, []bool{hub.Heard("a"), hub.Heard("b.x"), hub.Heard("c")})
	view.Owner().Close()
	assert.False(t, hub.Heard("a") || hub.Heard("b.x"))
	assert.Zero(t, hub.Count())
}
