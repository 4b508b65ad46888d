package store

import (
	"reflect"
	"slices"
)

// OwnersIn calls found with the ID of each entity of img that has a component of type t.
func OwnersIn(img *Image, t reflect.Type, found func(id uint64)) {
	isWanted := func(c *Column) bool { return c.typ == t }
	for i := range uint32(img.slots.length) {
		if id := img.id(i); id != 0 && slices.ContainsFunc(img.shapes[img.slot(i).shape].columns, isWanted) {
			found(id)
		}
	}
}
