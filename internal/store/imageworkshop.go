package store

import (
	"reflect"

	"github.com/orrery-ecs/orrery/internal/core/memento"
	"github.com/orrery-ecs/orrery/internal/registry"
)

// workshop is what a store keeps from one Take or Rewind to the next.
type workshop struct {
	registrations int          // the version of the registry that columns is true for
	columns       []columnFact // by Column.id

	differing, revived []uint32 // slots
	rekinned           []formerKin
	stash              []byte
	heldBack           []call // of joins in the first part of a rewind
	newPairs           []pairRef
}

type columnFact struct {
	treatment
	entry *registry.Entry // nil if it is not registered
	name  string
	typ   reflect.Type
	plan  *memento.Plan
	flat  bool
}

// startsAsRegistered reports whether a value that comes back may keep something of the registered default.
func (fact *columnFact) startsAsRegistered() bool { return fact.entry != nil && fact.plan.Spares() }

// workshopOf returns the store's workshop, brought up to date.
func workshopOf(s *Store) *workshop {
	ws, _ := s.workshop.(*workshop)
	if ws == nil {
		ws = new(workshop)
		s.workshop = ws
	}
	if version := s.components.Version; ws.registrations != version {
		ws.registrations, ws.columns = version, nil
	}
	for _, c := range s.columns[len(ws.columns):] {
		ws.columns = append(ws.columns, factOf(s, c))
	}
	return ws
}

// markerPrefix sets the name of a relation's marker apart from that of a component of its type.
const markerPrefix = "related "

// factOf describes a column, or the relation of a marker.
func factOf(s *Store, c *Column) columnFact {
	t, prefix := typeOfColumn(c), ""
	if c.marker {
		prefix = markerPrefix
	}
	fact := columnFact{treatment: treatment{depth: memento.AsPrefab}, typ: t, entry: s.components.Of(t), name: prefix + unregisteredPrefix + t.String()}
	if fact.entry != nil {
		fact.treatment, fact.name = treatment{memento.AsSave, fact.entry.Transient}, prefix+fact.entry.Name
	}
	fact.plan = memento.PlanOf(t, fact.depth)
	fact.flat = fact.plan.Flat()
	return fact
}

// typeOfColumn returns the type of a component, or the relation of a marker.
func typeOfColumn(c *Column) reflect.Type {
	if c.marker {
		return RelationOf(c.typ)
	}
	return c.typ
}
