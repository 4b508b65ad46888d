// Package sidetable keeps a system's private state for each entity, where queries,
// events and saves do not see it.
package sidetable

import "github.com/orrery-ecs/orrery/entity"

const pageSize = 256

// Table holds a T for each entity slot, at first the zero T. An entity inherits
// what the last one in its slot left, so call [Table.Clear] in OnEntityRemoved.
// The zero Table is ready to use.
type Table[T any] struct{ pages []*[pageSize]T }

// At returns e's value. The pointer stays good as the table grows.
func (t *Table[T]) At(e entity.Entity) *T {
	slot := uint(uint32(e.ID()))
	if p := slot / pageSize; p >= uint(len(t.pages)) || t.pages[p] == nil {
		t.addPage(p)
	}
	return &t.pages[slot/pageSize][slot%pageSize]
}

// Clear sets e's value back to the zero T.
func (t *Table[T]) Clear(e entity.Entity) {
	slot := uint(uint32(e.ID()))
	if p := slot / pageSize; p < uint(len(t.pages)) && t.pages[p] != nil {
		t.pages[p][slot%pageSize] = *new(T)
	}
}

func (t *Table[T]) addPage(p uint) {
	for uint(len(t.pages)) <= p {
		t.pages = append(t.pages, nil)
	}
	t.pages[p] = new([pageSize]T)
}
