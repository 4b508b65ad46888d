// Package jsonvalue reads and writes the values of components in scene files.
// docs/scene-files.md has the forms.
package jsonvalue

import (
	"encoding"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"unicode"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/advice/spelling"
	"github.com/orrery-ecs/orrery/internal/format/fields"
)

var (
	idType   = reflect.TypeFor[entity.ID]()
	quatType = reflect.TypeFor[mgl64.Quat]()
)

// form is what a type looks like in a file.
type form struct {
	readsJSON, writesJSON bool
	readsText, writesText bool
	binary                bool // it has unexported fields, and only binary methods to reach them
	quat                  bool
	axes                  int // of a vector, else 0

	fields []field
	named  spelling.Index[*field]
	*fields.Struct
}

type field struct {
	name  string // as written
	index []int

	isAdded bool // since the first release
	bounds  bounds
}

// forms remembers the form of each type met.
type forms map[reflect.Type]*form

func (known *forms) of(t reflect.Type) *form {
	if f := (*known)[t]; f != nil {
		return f
	}
	f := &form{readsJSON: has[json.Unmarshaler](t), readsText: has[encoding.TextUnmarshaler](t)}
	f.writesJSON = f.readsJSON && has[json.Marshaler](t)
	f.writesText = f.readsText && has[encoding.TextMarshaler](t)
	switch t.Kind() {
	case reflect.Array:
		if k := t.Elem().Kind(); (k == reflect.Float32 || k == reflect.Float64) && t.Len() >= 2 && t.Len() <= 4 {
			f.axes = t.Len()
		}
	case reflect.Struct:
		f.describeStruct(t)
	}
	if *known == nil {
		*known = forms{}
	}
	(*known)[t] = f
	return f
}

// Form is what a tool needs to know of how a type is written.
type Form struct {
	// Axes is the length of a vector, or 0.
	Axes int
	Quat bool
	// Text says that it is a string, by its own methods.
	Text bool
}

// FormOf describes t.
func FormOf(t reflect.Type) Form {
	f := new(forms).of(t)
	if f.readsJSON || f.writesText {
		return Form{Text: f.writesText}
	}
	return Form{Axes: f.axes, Quat: f.quat}
}

func has[I any](t reflect.Type) bool { return fields.HasOwn(t, reflect.TypeFor[I]()) }

func (f *form) describeStruct(t reflect.Type) {
	f.Struct, f.quat = fields.Of(t), t.ConvertibleTo(quatType)
	f.binary = f.Hidden != "" && !f.readsJSON && !f.readsText &&
		has[encoding.BinaryMarshaler](t) && has[encoding.BinaryUnmarshaler](t)
	uses := map[string]int{}
	for _, each := range f.Fields {
		uses[lowerCamel(each.Name)]++
	}
	f.fields = make([]field, len(f.Fields))
	vector := len(f.Fields) == t.NumField() && (len(f.Fields) == 2 || len(f.Fields) == 3)
	for i, each := range f.Fields {
		declared, name := t.FieldByIndex(each.Index), each.Name
		if tag, _, _ := strings.Cut(declared.Tag.Get("json"), ","); tag == "" && uses[lowerCamel(name)] == 1 {
			name = lowerCamel(name)
		}
		f.fields[i] = field{name: name, index: each.Index}
		f.fields[i].bounds, f.fields[i].isAdded = addedTo(declaring(t, each.Index))[declared.Name]
		f.named.Add(name, &f.fields[i])
		k := each.Type.Kind()
		vector = vector && declared.Name == "XYZ"[i:i+1] && k >= reflect.Int && k <= reflect.Float64
	}
	for i, each := range f.Fields {
		f.named.Add(t.FieldByIndex(each.Index).Name, &f.fields[i])
	}
	if vector {
		f.axes = len(f.fields)
	}
}

// declaring returns the struct that declares the field of t at index: t, or one embedded in it.
func declaring(t reflect.Type, index []int) reflect.Type {
	if len(index) == 1 {
		return t
	}
	return t.FieldByIndex(index[:len(index)-1]).Type
}

// axis returns a part of the vector v.
func (f *form) axis(v reflect.Value, i int) reflect.Value {
	if v.Kind() == reflect.Array {
		return v.Index(i)
	}
	return v.FieldByIndex(f.fields[i].index)
}

// lowerCamel turns MaxSpeed into maxSpeed, HP into hp, UVScale into uvScale and IDs into ids.
func lowerCamel(name string) string {
	letters, n := []rune(name), 0
	for n < len(letters) && unicode.IsUpper(letters[n]) {
		n++
	}
	if n > 1 && n < len(letters) && unicode.IsLower(letters[n]) && string(letters[n:]) != "s" {
		n--
	}
	return strings.ToLower(string(letters[:n])) + string(letters[n:])
}

// keyIsText reports whether a map with keys of type t is written as an object. Any
// other is a list of pairs.
func (known *forms) keyIsText(t reflect.Type) bool {
	f, k := known.of(t), t.Kind()
	if f.readsText || f.readsJSON {
		return f.writesText
	}
	return k == reflect.String || k >= reflect.Int && k <= reflect.Uintptr
}

// Try runs the user's code, and returns a panic in it as an error.
func Try(what string, fn func() error) (err error) {
	defer func() {
		if v := recover(); v != nil {
			err = fmt.Errorf("%s panicked: %v", what, v)
		}
	}()
	return fn()
}

// call runs a method of v, which must be addressable.
func call[I any](v reflect.Value, fn func(I) error) error {
	methods, _ := reflect.TypeAssert[I](v.Addr())
	return Try("its marshalling method", func() error { return fn(methods) })
}
