package render

import (
	"slices"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/save"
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
	return backlog[T]{Private: entity.NewPrivate[T](s, entity.Transient()), members: members}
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

// spent disposes of what the renderer holds: at once, or for a simulated frame at the next flush.
type spent[H any] struct {
	world   *world.World
	dispose func(H)
	waiting []H
}

func (s *spent[H]) add(h H) {
	if s.world.Simulating() {
		s.waiting = append(s.waiting, h)
	} else {
		s.dispose(h)
	}
}

func (s *spent[H]) flush() {
	for _, h := range s.waiting {
		s.dispose(h)
	}
	clear(s.waiting)
	s.waiting = s.waiting[:0]
}

// unseen lists who has joined a system since its last OnRender, as all do that a scene spawns on
// entering. A pick does not find them, so after a restore it must not either.
type unseen struct {
	world   *world.World
	members *entity.Set
	ids     []entity.ID
}

func (u *unseen) start(s *system.Base, name string) error {
	u.world, u.members = s.World(), s.Entities()
	return save.Keep(u.world, name+".unseen", &u.ids, save.NotSaved())
}

func (u *unseen) add(e entity.Entity) {
	if u.world.Rewinding() {
		return
	}
	if overgrown(len(u.ids), u.members) {
		slices.Sort(u.ids)
		u.ids = slices.DeleteFunc(slices.Compact(u.ids), func(id entity.ID) bool { return !u.members.Has(u.world.Entity(id)) })
	}
	u.ids = append(u.ids, e.ID())
}

func (u *unseen) clear() { u.ids = u.ids[:0] }

// all yields those that are still members.
func (u *unseen) all(yield func(entity.Entity) bool) {
	for _, id := range u.ids {
		if e := u.world.Entity(id); u.members.Has(e) && !yield(e) {
			return
		}
	}
}
