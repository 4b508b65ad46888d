package world

import (
	"slices"

	"github.com/orrery-ecs/orrery/internal/core/scope"
)

// callback is a function of the game's that the world calls in each frame.
type callback[F any] struct {
	fn    F // nil once it has ended
	owner *scope.Scope
}

// callbacks is replaced at each change, so a loop over it may add and end some.
type callbacks[F any] []*callback[F]

// add lists fn until stop is called or its owner ends.
func (list *callbacks[F]) add(fn F, owner *scope.Scope) (stop func()) {
	c := &callback[F]{fn, owner}
	*list = append(slices.Clip(*list), c)
	end := func() {
		c.fn = *new(F)
		*list = slices.DeleteFunc(slices.Clone(*list), func(other *callback[F]) bool { return other == c })
	}
	link := owner.Defer(end)
	return func() {
		link.Cancel()
		end()
	}
}
