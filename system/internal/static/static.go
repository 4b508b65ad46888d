// Package static finds what a plugin must look at again among the entities that [transform.Static] lets it
// pass over.
package static

import (
	"slices"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/internal/pose"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

// Waker has the entities that something has happened to. They are to wake, with all their descendants.
type Waker struct {
	// Marked is the active entities that have the marker themselves.
	Marked *entity.Set

	system  *system.Base
	poses   *pose.Cache
	mark    pose.Marks
	heard   func(entity.Entity)
	states  *entity.Private[state]
	stirred []entity.Entity
	anchors []anchor
	pass    uint64
}

type state struct {
	wokenIn uint64 // a pass
	anchor  bool
}

// anchor is the parent of a static entity, and is not static itself. Each pass looks at it.
type anchor struct {
	entity entity.Entity
	stamp  uint64
}

// Start is for a system's OnInitialize. The poses must hand down mark for what is static. heard is told of
// each entity that gains or loses the marker or a parent, and calls Stir if that matters.
func (w *Waker) Start(s *system.Base, poses *pose.Cache, mark pose.Marks, heard func(entity.Entity)) {
	store := s.World().Store()
	*w = Waker{system: s, poses: poses, mark: mark, heard: heard, states: entity.NewPrivate[state](store).Transient()}
	w.Marked = s.Watch(entity.Query{Required: entity.Types(transform.Static{})}, heard, heard)
	store.WatchParents(heard)
}

// FollowMarkers also hears of a marker that a hook removes and adds again, which sets off no hook.
// That slows the world's changes, so stop it while there are no markers.
func (w *Waker) FollowMarkers() (stop func()) {
	static := entity.TypeOf[transform.Static]()
	return world.ComponentRemoved.On(w.system.Events(), func(removed world.ComponentEvent) {
		if removed.Cause == entity.Changed && removed.Type == static {
			w.heard(w.system.World().Entity(removed.ID))
		}
	})
}

// Stir has the next Wake visit e and its descendants.
func (w *Waker) Stir(e entity.Entity) { w.stirred = append(w.stirred, e) }

// StirAll is Stir for each member of a set.
func (w *Waker) StirAll(set *entity.Set) { w.stirred = slices.AppendSeq(w.stirred, set.All()) }

// Stirred counts the calls of Stir since the last Wake.
func (w *Waker) Stirred() int { return len(w.stirred) }

// Reset forgets all. Stirring the marked makes up for that.
func (w *Waker) Reset() {
	w.states.Clear()
	w.stirred, w.anchors = nil, nil
}

// CheckAnchors stirs the parents of static entities that have moved, within a pass of the poses.
func (w *Waker) CheckAnchors() {
	w.anchors = slices.DeleteFunc(w.anchors, func(a anchor) bool {
		if a.entity.Alive() && w.poses.Of(a.entity).Stamp == a.stamp {
			return false
		}
		if own := w.states.Get(a.entity); own != nil {
			own.anchor = false // until Wake finds that it still is one
		}
		w.Stir(a.entity)
		return true
	})
}

// Wake visits, once each, what was stirred and its descendants, within a pass of the poses.
func (w *Waker) Wake(visit func(entity.Entity)) {
	w.pass++
	for len(w.stirred) > 0 {
		e := w.stirred[len(w.stirred)-1]
		if w.stirred = w.stirred[:len(w.stirred)-1]; !e.Alive() {
			continue
		}
		own := w.states.Ensure(e)
		if own.wokenIn == w.pass {
			continue
		}
		own.wokenIn = w.pass
		if visit(e); w.Marked.Has(e) {
			w.moor(e.Parent())
		}
		for child := range e.Children() {
			w.Stir(child)
		}
	}
}

func (w *Waker) moor(parent entity.Entity) {
	above := w.poses.Of(parent)
	if parent == (entity.Entity{}) || above.Marks&w.mark != 0 {
		return
	}
	if own := w.states.Ensure(parent); !own.anchor {
		own.anchor, w.anchors = true, append(w.anchors, anchor{parent, above.Stamp})
	}
}
