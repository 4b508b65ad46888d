package render

import (
	"slices"

	"github.com/orrery-ecs/orrery/entity"
)

// A simulated frame and a restore send the renderer nothing but the camera. They note what
// they would have sent of meshes and models, since a Pick must find the scene as it was then,
// whatever has moved since. A real frame drops those notes, and sends what differs by then.

// backlog has a note T for each entity that the renderer is behind with.
type backlog[T any] struct {
	*entity.Private[T]
	members *entity.Set
	order   []entity.Entity // as they were added; some may have lost their note
}

func newBacklog[T any](s *entity.Store, members *entity.Set) backlog[T] {
	return backlog[T]{Private: entity.NewPrivate[T](s).Transient(), members: members}
}

// add returns e's note, which it makes if need be.
func (b *backlog[T]) add(e entity.Entity) *T {
	if note := b.Get(e); note != nil {
		return note
	}
	if overgrown(len(b.order), b.members) {
		listed := map[entity.Entity]bool{}
		b.order = slices.DeleteFunc(b.order, func(e entity.Entity) (useless bool) {
			useless, listed[e] = listed[e] || b.Get(e) == nil, true
			return useless
		})
	}
	b.order = append(b.order, e)
	return b.Ensure(e)
}

// drain hands each note to take, oldest first, and drops it.
func (b *backlog[T]) drain(take func(entity.Entity, *T)) {
	for _, e := range b.order {
		if note := b.Get(e); note != nil {
			take(e, note)
			b.Remove(e)
		}
	}
	b.order = b.order[:0]
}

// overgrown reports whether a list of a set's members, past and present, is worth weeding.
func overgrown(length int, members *entity.Set) bool { return length > 2*members.Len()+1024 }
