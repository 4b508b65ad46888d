package scope_test

import (
	"io"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/internal/core/scope"
)

func TestAScopeEndsWhatItOwnsNewestFirstAndOnce(t *testing.T) {
	var root scope.Scope
	ended := ""
	own := func(s *scope.Scope, name string) *scope.Link { return s.Defer(func() { ended += name }) }
	own(&root, "a")
	cancelled := own(&root, "x")
	own(root.Child("child"), "b")
	early := root.Child("early")
	own(early, "1")
	root.Defer(func() { own(&root, "c").Cancel() })

	cancelled.Cancel()
	cancelled.Cancel()
	early.Close()
	assert.False(t, root.Closed())
	root.Close()
	root.Close()

	assert.Equal(t, "1cba", ended)
	assert.True(t, root.Child("late").Closed())
}

func TestOnlyASetUpFunctionOwnsWhatItAsksFor(t *testing.T) {
	rt := scope.NewRuntime(func(err error) { t.Error(err) })
	owner := rt.Root.Child("owner")
	assert.NoError(t, rt.SetUp(owner, "Mount", func() error {
		assert.Same(t, owner, rt.Owner())
		rt.Guard(rt.Root.Child("other"), "a hook", func() { assert.Same(t, rt.Root, rt.Owner()) })
		return nil
	}))
	rt.Guard(owner, "a hook", func() { assert.Same(t, rt.Root, rt.Owner()) })
}

func TestAPanicBecomesAnErrorWithItsOwnerAndFirstStack(t *testing.T) {
	var reported error
	rt := scope.NewRuntime(func(err error) { reported = err })
	rt.Guard(rt.Root.Child("owner"), "a hook", func() { panic(&scope.Panic{Value: io.EOF, Stack: "a worker's"}) })
	assert.Equal(t, &scope.Panic{Owner: "owner", Doing: "a hook", Value: io.EOF, Stack: "a worker's"}, reported)
	assert.ErrorIs(t, reported, io.EOF)
	assert.EqualError(t, rt.Try(rt.Root, "Enter", func() error { panic("boom") }), "panic in Enter: boom")
	assert.Same(t, rt.Root, rt.Current)
}
