package world

import (
	"slices"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/store"
)

// Persistent is a component that lets an entity, with its descendants, outlive its
// scene. From then on it belongs to none.
type Persistent struct{}

// ownedBy returns the entities that go with a scene, and sets free those that persist.
func (w *World) ownedBy(layer uint16) []store.Entity {
	all := w.store.Entities()
	for _, e := range all {
		if entity.Has[Persistent](entity.Entity(e)) {
			setFree(e, layer)
		}
	}
	owned := slices.DeleteFunc(all, func(e store.Entity) bool { return e.Layer() != layer })
	for _, e := range owned {
		walk(e, func(below store.Entity) bool {
			if entity.Has[Persistent](entity.Entity(below)) {
				_ = below.SetParent(store.Entity{}) // detaching a living entity cannot fail
				return false
			}
			return below.Layer() != layer // the others have a walk of their own
		})
	}
	return owned
}

func setFree(root store.Entity, layer uint16) {
	free := func(e store.Entity) {
		if e.Layer() == layer {
			e.SetLayer(0)
		}
	}
	free(root)
	walk(root, func(e store.Entity) bool {
		free(e)
		return !entity.Has[Persistent](entity.Entity(e))
	})
}

// walk visits the descendants of root, going below one only if visit returns true.
func walk(root store.Entity, visit func(store.Entity) bool) {
	for pending := []store.Entity{root}; len(pending) > 0; {
		parent := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		for child := range entity.Entity(parent).Children() {
			if visit(store.Entity(child)) {
				pending = append(pending, store.Entity(child))
			}
		}
	}
}
