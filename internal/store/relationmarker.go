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

// RelationOf returns the relation whose marker t is, or nil.
func RelationOf(t reflect.Type) reflect.Type {
	if t == nil || t.Kind() != reflect.Struct || t.Size() != 0 || t.NumField() != 1 || t.Field(0).PkgPath != markerPackage {
		return nil
	}
	return t.Field(0).Type.Elem()
}

// refuseRelated panics if part is what entity.Related returns. Any other Type may be a component.
func refuseRelated(op string, part any) {
	if t := reflect.TypeOf(part); t != nil && t.ConvertibleTo(reflect.TypeFor[Type]()) {
		named, _ := reflect.TypeAssert[Type](reflect.ValueOf(part).Convert(reflect.TypeFor[Type]()))
		if RelationOf(named.typ) != nil {
			CheckType(op, named.typ)
		}
	}
}

func isMarker(c *Column) bool { return c.marker }

// withoutMarkers returns columns itself if it has none.
func withoutMarkers(columns []*Column) []*Column {
	if !slices.ContainsFunc(columns, isMarker) {
		return columns
	}
	return slices.DeleteFunc(slices.Clone(columns), isMarker)
}

// toggleMarker has the source in slot i join or leave the sets that ask about r.
func (s *Store) toggleMarker(r *relation, i uint32) {
	if !r.marker.hasPage(i) { // nothing reads it, but a death expects it
		r.marker.prepare(i)
	}
	sh := s.shapes[s.realm.slots[i].shape]
	s.cross(i, sh, s.columnEdge(sh, r.marker))
}

// withMarker is toggleMarker for a loaded source, which is in no set yet.
func (s *Store) withMarker(r *relation, i uint32, sh *shape) *shape {
	r.marker.prepare(i)
	return s.columnEdge(sh, r.marker).to
}
