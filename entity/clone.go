package entity

import "github.com/orrery-ecs/orrery/internal/store"

// Clone copies e and its descendants as one change, and returns the copy of e; or the zero
// Entity if e is dead. That copy is the last child of e's parent, and also gets the given
// components, which override its own as in World.Spawn:
//
//	twin := tank.Clone(Position{X: 5})
//
// A copy has its original's components, as deep as from a [Prefab], and its tags, pairs,
// active flag and scene. An [ID] or a pair that points into the tree points into the copy,
// and any other stays as it is. It has no name, and none of what a save leaves for hooks to
// rebuild: [Transient] components, transient fields and [Private] state.
func (e Entity) Clone(components ...any) Entity { return Entity(store.Entity(e).Clone(components)) }
