package world

import (
	"maps"
	"slices"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/store"
)

// Unsaved is a component that leaves an entity, with its descendants, out of saves, as
// if it had been destroyed: an ID of it is dead after a load. For a whole scene, see
// [Scene.Unsaved]. Its name in scene files is "world.Unsaved".
type Unsaved struct{}

// savedLayers returns, for each layer, the one that a save has in its place. That is 0
// for a scene that is left out.
func (w *World) savedLayers() []uint16 {
	layers, saved := make([]uint16, len(w.stack)+1), uint16(0)
	for i, live := range w.stack {
		if !live.Unsaved {
			saved++
			layers[i+1] = saved
		}
	}
	return layers
}

func (w *World) isUnsaved(layer uint16) bool { return layer > 0 && w.stack[layer-1].Unsaved }

// unsavedEntities returns those that a save leaves out.
func (w *World) unsavedEntities() map[store.Entity]bool {
	all, out, persisting := w.store.Entities(), map[store.Entity]bool{}, w.persisting()
	for _, e := range all {
		if entity.Has[Unsaved](entity.Entity(e)) {
			markTree(out, e, nil)
		}
	}
	for _, e := range all {
		if w.isUnsaved(e.Layer()) {
			markTree(out, e, persisting)
		}
	}
	for _, e := range w.goingWith(slices.Collect(maps.Keys(out))) {
		out[e] = true
	}
	return out
}
