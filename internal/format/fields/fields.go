// Package fields says which fields of a struct go into files, and by what names.
package fields

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
)

// Field is one field that files hold.
type Field struct {
	Name  string
	Index []int // for FieldByIndex
	Type  reflect.Type
}

// Struct describes a struct type. It is shared, so do not change it.
type Struct struct {
	// Fields are in the order declared, those of embedded structs in their place.
	Fields []Field
	// Hidden is the first unexported field that is not marked as transient, or "".
	Hidden string
	// Transient are the names of the fields that files leave out.
	Transient []string
	// TransientAt has their indexes, for FieldByIndex.
	TransientAt [][]int
	// Err is set if two fields have one name.
	Err error
}

var known sync.Map // of reflect.Type to *Struct

// Of describes the struct type t.
func Of(t reflect.Type) *Struct {
	v, ok := known.Load(t)
	if !ok {
		s := &Struct{}
		s.collect(t, nil)
		v, _ = known.LoadOrStore(t, s)
	}
	s, _ := v.(*Struct)
	return s
}

// Named returns the field of exactly that name, or nil.
func (s *Struct) Named(name string) *Field {
	for i := range s.Fields {
		if s.Fields[i].Name == name {
			return &s.Fields[i]
		}
	}
	return nil
}

func (s *Struct) collect(t reflect.Type, path []int) {
	for f := range t.Fields() {
		index := append(slices.Clip(path), f.Index...)
		name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
		flatten := f.Anonymous && name == "" && f.Type.Kind() == reflect.Struct && Of(f.Type).Hidden == ""
		if name == "" || name == "-" {
			name = f.Name
		}
		switch {
		case f.Tag.Get("json") == "-" || f.Tag.Get("orrery") == "transient":
			s.Transient, s.TransientAt = append(s.Transient, name), append(s.TransientAt, index)
		case flatten:
			s.collect(f.Type, index)
		case !f.IsExported():
			if s.Hidden == "" && f.Name != "_" && f.Type.Size() > 0 {
				s.Hidden = f.Name
			}
		case s.Named(name) != nil:
			s.Err = fmt.Errorf("two of its fields have the name %q; give one another with a json tag", name)
		default:
			s.Fields = append(s.Fields, Field{name, index, f.Type})
		}
	}
}
