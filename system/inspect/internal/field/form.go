package field

import (
	"image/color"
	"reflect"
	"sync"
	"time"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/format/jsonvalue"
	"github.com/orrery-ecs/orrery/renderer"
)

// Kind says which control fits a value.
type Kind string

// The kinds; docs/inspector-api.md has their forms.
const (
	Bool      Kind = "bool"
	Int       Kind = "int"
	Float     Kind = "float"
	String    Kind = "string"
	Vec       Kind = "vec"
	Quat      Kind = "quat"
	Color     Kind = "color"
	Enum      Kind = "enum"
	Parsed    Kind = "text"
	Reference Kind = "entity"
	Struct    Kind = "struct"
	List      Kind = "list"
	Map       Kind = "map"
	Nil       Kind = "nil"
	Opaque    Kind = "opaque"
)

var (
	idType       = reflect.TypeFor[entity.ID]()
	handleType   = reflect.TypeFor[entity.Entity]()
	durationType = reflect.TypeFor[time.Duration]()
	colorType    = reflect.TypeFor[renderer.Color]()
	rgbaType     = reflect.TypeFor[color.RGBA]()
)

// form is what is known of a type that is neither a pointer nor an interface.
type form struct {
	kind    Kind
	axes    int      // of a vector
	options []string // of an enum
	values  []uint64 // that those stand for
	// shared says that other goroutines may be using a value, since it has a lock.
	shared bool
}

var forms sync.Map // of reflect.Type to *form

func formOf(t reflect.Type) *form {
	known, ok := forms.Load(t)
	if !ok {
		known, _ = forms.LoadOrStore(t, newForm(t))
	}
	f, _ := known.(*form)
	return f
}

func newForm(t reflect.Type) *form {
	inFile := jsonvalue.FormOf(t)
	f := &form{axes: inFile.Axes, shared: hasLock(t)}
	switch k := t.Kind(); {
	case t == idType || t == handleType:
		f.kind = Reference
	case t == colorType || t == rgbaType || t == reflect.TypeFor[color.NRGBA]():
		f.kind = Color
	case t != durationType && isInteger(k) && f.findOptions(t):
		f.kind = Enum
	case t == durationType || inFile.Text:
		f.kind = Parsed
	case inFile.Quat:
		f.kind = Quat
	case f.axes > 0:
		f.kind = Vec
	default:
		f.kind = plainKind(k)
	}
	return f
}

func isInteger(k reflect.Kind) bool { return k >= reflect.Int && k <= reflect.Uintptr }

func plainKind(k reflect.Kind) Kind {
	switch k {
	case reflect.Bool:
		return Bool
	case reflect.Float32, reflect.Float64:
		return Float
	case reflect.String:
		return String
	case reflect.Struct:
		return Struct
	case reflect.Array, reflect.Slice:
		return List
	case reflect.Map:
		return Map
	}
	if isInteger(k) {
		return Int
	}
	return Opaque
}

func hasLock(t reflect.Type) bool {
	if t.Kind() != reflect.Struct {
		return false
	}
	for f := range t.Fields() {
		if hasLock(f.Type) {
			return true
		}
	}
	return t.PkgPath() == "sync" || t.PkgPath() == "sync/atomic"
}

// axis returns a part of a vector.
func axis(v reflect.Value, i int) reflect.Value {
	if v.Kind() == reflect.Array {
		return v.Index(i)
	}
	return v.Field(i)
}
