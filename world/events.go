package world

import (
	"strings"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/eventbus"
	"github.com/orrery-ecs/orrery/internal/core/scope"
	"github.com/orrery-ecs/orrery/internal/store"
)

// The world announces changes to entities on these topics, at no cost while nobody
// listens. Their listeners queue with the entity hooks, after the systems, so they
// can still read what was removed. Spawning and destroying also announce each of
// the entity's components and tags.
var (
	EntityCreated    = eventbus.NewTopic[EntityEvent]("entity.created")
	EntityDestroyed  = eventbus.NewTopic[EntityEvent]("entity.destroyed")
	ComponentAdded   = eventbus.NewTopic[ComponentEvent]("component.added")
	ComponentRemoved = eventbus.NewTopic[ComponentEvent]("component.removed")
	TagAdded         = eventbus.NewTopic[TagEvent]("tag.added")
	TagRemoved       = eventbus.NewTopic[TagEvent]("tag.removed")
)

// These are announced in the same way, but only while somebody listens to the topic itself
// or to a pattern that begins with its subject, such as "world.pair.*"; "*" is not enough.
//
// A pair begins with [entity.Relate] or a load, and ends with [entity.Unrelate], another
// target of an exclusive relation, or the death of either entity. [entity.Pair] can still
// read one that has ended.
var (
	PairAdded   = eventbus.NewTopic[PairEvent]("world.pair.added")
	PairRemoved = eventbus.NewTopic[PairEvent]("world.pair.removed")
)

// So are these. An entity that is spawned or loaded announces its parent and its name if
// it has them, and that it is inactive if it is. A death announces none of them.
var (
	ParentChanged = eventbus.NewTopic[ParentEvent]("world.parent.changed")
	NameChanged   = eventbus.NewTopic[NameEvent]("world.name.changed")
	ActiveChanged = eventbus.NewTopic[ActiveEvent]("world.active.changed")
)

// These topics carry the name of a system or a scene, once it has started or ended.
var (
	SystemAdded   = eventbus.NewTopic[string]("system.added")
	SystemRemoved = eventbus.NewTopic[string]("system.removed")
	SceneEntered  = eventbus.NewTopic[string]("scene.entered")
	SceneLeft     = eventbus.NewTopic[string]("scene.left")
)

// ErrorReported carries each error that reaches the error handler, except those
// that its own listeners cause.
var ErrorReported = eventbus.NewTopic[*Error]("error.reported")

// EntityEvent is the payload of [EntityCreated] and [EntityDestroyed].
type EntityEvent struct {
	ID    entity.ID
	Cause entity.Cause
}

// ComponentEvent is the payload of [ComponentAdded] and [ComponentRemoved].
type ComponentEvent struct {
	ID    entity.ID
	Type  entity.Type
	Cause entity.Cause
}

// TagEvent is the payload of [TagAdded] and [TagRemoved].
type TagEvent struct {
	ID    entity.ID
	Tag   string
	Cause entity.Cause
}

// PairEvent is the payload of [PairAdded] and [PairRemoved]. Type is the relation, as
// [entity.TypeOf] gives it. If a death ended the pair, Cause is that of the death.
type PairEvent struct {
	Source, Target entity.ID
	Type           entity.Type
	Cause          entity.Cause
}

// ParentEvent is the payload of [ParentChanged]. Parent and Former are 0 for none.
type ParentEvent struct {
	ID             entity.ID
	Parent, Former entity.ID
	Cause          entity.Cause
}

// NameEvent is the payload of [NameChanged]. Name and Former are "" for none.
type NameEvent struct {
	ID           entity.ID
	Name, Former string
	Cause        entity.Cause
}

// ActiveEvent is the payload of [ActiveChanged]. The entity was the opposite before.
type ActiveEvent struct {
	ID     entity.ID
	Active bool
	Cause  entity.Cause
}

// Events returns the world's bus. What is subscribed through it lasts as long as
// the world or, if Events is called in a set-up function, as long as that
// function's plugin, scene or system.
func (w *World) Events() *eventbus.Bus {
	if owner := w.rt.Owner(); owner != w.rt.Root {
		return w.eventsOf(owner)
	}
	return w.events
}

// EventsOf returns the world's bus, such that what is subscribed through it ends
// when e is gone. It still carries all events, not only those about e.
func (w *World) EventsOf(e entity.Entity) *eventbus.Bus { return w.eventsOf(store.Entity(e).Scope()) }

func (w *World) eventsOf(owner *scope.Scope) *eventbus.Bus { return (*eventbus.Bus)(w.hub.View(owner)) }

// announcements are the names of the topics about entities, in the order of the NoteKind bits.
var announcements = [...]string{
	EntityCreated.Name(), EntityDestroyed.Name(), ComponentAdded.Name(),
	ComponentRemoved.Name(), TagAdded.Name(), TagRemoved.Name(),
	PairAdded.Name(), PairRemoved.Name(), ParentChanged.Name(), NameChanged.Name(), ActiveChanged.Name(),
}

// watchAnnouncements says who counts as a listener. The topics under "world." want a pattern
// that names their subject, since one such as "*.changed" is meant for a game's own events.
func (w *World) watchAnnouncements() {
	for _, name := range announcements {
		subject := ""
		if strings.HasPrefix(name, "world.") {
			subject = name[:strings.LastIndex(name, ".")+1]
		}
		w.hub.Watch(name, subject)
	}
}

// noticeListeners tells the store which changes somebody wants to hear of.
func (w *World) noticeListeners() {
	var kinds store.NoteKind
	for i, name := range announcements {
		if w.hub.Heard(name) {
			kinds |= 1 << i
		}
	}
	w.store.Announce(kinds, w.announce)
}

func (w *World) announce(n store.Note) {
	id, cause := entity.ID(n.Entity.ID()), entity.Cause(n.Cause)
	switch n.Kind {
	case store.EntityCreated:
		EntityCreated.Emit(w.events, EntityEvent{id, cause})
	case store.EntityDestroyed:
		EntityDestroyed.Emit(w.events, EntityEvent{id, cause})
	case store.ComponentAdded:
		ComponentAdded.Emit(w.events, ComponentEvent{id, entity.Type(n.Type), cause})
	case store.ComponentRemoved:
		ComponentRemoved.Emit(w.events, ComponentEvent{id, entity.Type(n.Type), cause})
	case store.TagAdded:
		TagAdded.Emit(w.events, TagEvent{id, n.Tag, cause})
	case store.TagRemoved:
		TagRemoved.Emit(w.events, TagEvent{id, n.Tag, cause})
	case store.PairAdded:
		PairAdded.Emit(w.events, PairEvent{id, entity.ID(n.Other), entity.Type(n.Type), cause})
	case store.PairRemoved:
		PairRemoved.Emit(w.events, PairEvent{id, entity.ID(n.Other), entity.Type(n.Type), cause})
	case store.ParentChanged:
		ParentChanged.Emit(w.events, ParentEvent{id, entity.ID(n.Other), entity.ID(n.FormerParent), cause})
	case store.NameChanged:
		NameChanged.Emit(w.events, NameEvent{id, n.Tag, n.FormerName, cause})
	case store.ActiveChanged:
		ActiveChanged.Emit(w.events, ActiveEvent{id, n.Active, cause})
	}
}
