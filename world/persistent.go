package world

import (
	"slices"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/advice/hookcheck"
	"github.com/orrery-ecs/orrery/internal/store"
)

// Persistent is a component that lets an entity, with its descendants, outlive its
// scene. From then on it belongs to none.
//
// If its parent goes with the scene, it stays where it is in the world. For that the
// world calls the method Bequeath(heir entity.Entity) of any component of its ancestors
// that declares one, as transform.Transform does, before it detaches the entity.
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
	others := map[store.Entity]bool{}
	for _, e := range w.goingWith(owned) {
		others[e], owned = true, append(owned, e)
	}
	var heirs []store.Entity
	for _, e := range owned {
		walk(e, func(below store.Entity) bool {
			if entity.Has[Persistent](entity.Entity(below)) {
				heirs = append(heirs, below)
				return false
			}
			return below.Layer() != layer && !others[below] // the rest have a walk of their own
		})
	}
	for _, heir := range heirs {
		w.store.Batch(func() {
			w.rt.Guard(w.rt.Root, "Bequeath", func() { bequeath(heir) })
			_ = heir.SetParent(store.Entity{}) // it can only have died
		})
	}
	return owned
}

// persisting returns the entities that are Persistent or have such an ancestor.
func (w *World) persisting() map[store.Entity]bool {
	marks := map[store.Entity]bool{}
	for _, e := range w.store.Entities() {
		if entity.Has[Persistent](entity.Entity(e)) {
			markTree(marks, e, nil)
		}
	}
	return marks
}

// markTree goes down from root, and stops at what is marked already or is spared.
func markTree(marks map[store.Entity]bool, root store.Entity, spared map[store.Entity]bool) {
	visit := func(e store.Entity) bool {
		if marks[e] || spared[e] {
			return false
		}
		marks[e] = true
		return true
	}
	if visit(root) {
		walk(root, visit)
	}
}

// bequeath lets the components above heir, the nearest of each type, hand down what it
// has had from them.
func bequeath(heir store.Entity) {
	var asked []*store.Column
	for e := heir.Parent(); e != (store.Entity{}); e = e.Parent() {
		for _, column := range e.Columns() {
			giver, ok := e.Value(column).Addr().Interface().(interface{ Bequeath(entity.Entity) })
			if ok && !slices.Contains(asked, column) && hookcheck.Bequeaths(column.Type().Go()) {
				asked = append(asked, column)
				giver.Bequeath(entity.Entity(heir))
			}
		}
	}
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
