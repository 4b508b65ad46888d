package store

import (
	"reflect"
	"slices"
)

// A source with at least one target has its relation's marker, an empty component, so that
// shapes and sets need know nothing of pairs. Only a query may name its type, which is
// struct{ related [0]R } with a field that no other package can spell.
const (
	markerField   = "related"
	markerPackage = "orrery/relation"
	inQuery       = "a query" // the op for which Store.Column gives out a marker
)

// Related returns the type of the marker of the relation t.
func Related(op string, t reflect.Type) Type {
	checkRelation(op, nilPointerTo(t))
	CheckType(op, t)
	return Type{reflect.StructOf([]reflect.StructField{{Name: markerField, PkgPath: markerPackage, Type: reflect.ArrayOf(0, t)}})}
}

// markedBy returns the relation whose marker t is, or nil.
func markedBy(t reflect.Type) reflect.Type {
	if t == nil || t.Kind() != reflect.Struct || t.Size() != 0 || t.NumField() != 1 || t.Field(0).PkgPath != markerPackage {
		return nil
	}
	return t.Field(0).Type.Elem()
}

func isMarker(c *Column) bool { return c.marker }

// withoutMarkers returns columns itself if it has none.
func withoutMarkers(columns []*Column) []*Column {
	if !slices.ContainsFunc(columns, isMarker) {
		return columns
	}
	return slices.DeleteFunc(slices.Clone(columns), isMarker)
}

// markerEdge gives r's marker to e, which has the shape sh, or takes it away. It returns
// the edge that e must cross. This is all that relations know of columns.
func (s *Store) markerEdge(r *relation, e Entity, sh *shape) *edge {
	ed := s.columnEdge(sh, r.marker)
	if ed.adds {
		r.marker.page(e.slot).owners[e.slot&pageMask] = e.gen
	} else {
		*r.marker.owner(e.slot) = 0
	}
	return ed
}

// toggleMarker has e join or leave the sets that ask about r.
func (s *Store) toggleMarker(r *relation, e Entity) {
	sh := s.shapes[s.realm.slots[e.slot].shape]
	s.cross(e.slot, sh, s.markerEdge(r, e, sh))
}
