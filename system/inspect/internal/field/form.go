package field

import (
	"encoding"
	"fmt"
	"image/color"
	"reflect"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/format/clone"
	"github.com/orrery-ecs/orrery/internal/format/fields"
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

// findOptions asks an integer type for the names of its first values, and reports whether they are
// those of an enum: Go keeps no list of constants. A type that has a word for nearly every value,
// such as "3 gold", or that joins flags, is a number.
func (f *form) findOptions(t reflect.Type) bool {
	const tried, most = 256, 200
	v, uses := reflect.New(t).Elem(), map[string]int{}
	for n := range uint64(tried) {
		if setBits(v, n); bitsOf(v) != n {
			break
		}
		name := wordFor(v)
		if strings.Contains(name, "|") {
			return false
		}
		if uses[name]++; uses[name] == 1 && isWord(name) {
			f.options, f.values = append(f.options, name), append(f.values, n)
		}
	}
	for i, name := range slices.Backward(f.options) {
		if uses[name] > 1 && slices.Contains([]string{"unknown", "invalid", "?"}, strings.ToLower(name)) {
			f.options, f.values = slices.Delete(f.options, i, i+1), slices.Delete(f.values, i, i+1)
		}
	}
	return len(f.options) > 0 && len(f.options) <= most && len(f.options) < int(bitsOf(v))
}

// isWord reports whether name is a constant's, and no fallback such as "Shape(12)" or "112".
func isWord(name string) bool {
	return name != "" && !strings.HasSuffix(name, ")") && (len(name) == 1 || strings.Trim(name, "0123456789") != "")
}

// wordFor returns what the addressable v calls itself, or "".
func wordFor(v reflect.Value) (word string) {
	_ = jsonvalue.Try("naming it", func() error { // a table of names may be too short
		switch named := v.Addr().Interface().(type) {
		case encoding.TextMarshaler:
			if text, err := named.MarshalText(); err == nil {
				word = string(text)
			}
		case fmt.Stringer:
			word = named.String()
		}
		return nil
	})
	return word
}

func bitsOf(v reflect.Value) uint64 {
	if v.CanInt() {
		return uint64(v.Int())
	}
	return v.Uint()
}

func setBits(v reflect.Value, n uint64) {
	if v.CanInt() {
		v.SetInt(int64(n))
	} else {
		v.SetUint(n)
	}
}

// axis returns a part of a vector.
func axis(v reflect.Value, i int) reflect.Value {
	if v.Kind() == reflect.Array {
		return v.Index(i)
	}
	return v.Field(i)
}

// access is what may be done with a value.
type access uint8

const (
	writable  access = iota
	transient        // read-only: it is some system's own
	hidden           // read-only, and no pointer below it is followed, since that may lead anywhere
)

// through returns the access to the field f of the struct type t, to which there is a.
func (a access) through(t reflect.Type, f reflect.StructField) access {
	switch {
	case !f.IsExported() && (!f.Anonymous || f.Type.Kind() != reflect.Struct):
		return hidden
	case slices.ContainsFunc(fields.Of(t).TransientAt, func(at []int) bool { return slices.Equal(at, f.Index) }):
		return max(a, transient)
	}
	return a
}

// isSealed reports whether t is a struct that only its own package can fill in.
func isSealed(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && formOf(t).kind == Struct && fields.Of(t).Hidden != "" && len(fields.Of(t).Fields) == 0
}

// maxIndirections ends a pointer that leads to itself.
const maxIndirections = 8

// follow returns, addressable, what v holds behind its pointers and interfaces. It stops at one that
// is nil or is not to be followed.
func follow(v reflect.Value, a access) reflect.Value {
	for n := 0; n < maxIndirections && isIndirect(v) && !v.IsNil(); n++ {
		if v.Kind() == reflect.Interface {
			v = clone.Shallow(v.Elem())
		} else if a == hidden || formOf(v.Type().Elem()).shared {
			break
		} else {
			v = v.Elem()
		}
	}
	return v
}

func isIndirect(v reflect.Value) bool {
	return v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface
}
