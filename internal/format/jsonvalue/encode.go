package jsonvalue

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/format/clone"
	"github.com/orrery-ecs/orrery/internal/format/jsonc"
)

// Encoder writes values so that a Decoder gives them back. What it cannot, it refuses.
type Encoder struct {
	// Name returns the name of an entity in the file, or "" if it is gone.
	Name func(entity.ID) string
	// Bytes is what has been written.
	Bytes []byte

	forms      forms
	path       path
	whole      bool // no field is left out for being as in the base
	depth      int
	references int // how many IDs other than 0 have been met
}

// FieldError is why a value cannot be written.
type FieldError struct {
	Field string
	Err   error
}

func (e *FieldError) Error() string { return e.Field + ": " + e.Err.Error() }

const markIt = "mark it `orrery:\"transient\"`"

// Encode appends v, the named component, on one line. It leaves out the fields
// that are as in defaults. Both values must be addressable.
func (e *Encoder) Encode(component string, v, defaults reflect.Value) *FieldError {
	e.whole = false
	return e.encode(component, v, defaults)
}

// EncodeWhole is Encode with all fields, for a text that will be read over v again. So it can
// leave out what a text cannot hold, unless that is in a slice, array or map, which is replaced.
func (e *Encoder) EncodeWhole(component string, v reflect.Value) *FieldError {
	e.whole = true
	return e.encode(component, v, v)
}

func (e *Encoder) encode(component string, v, defaults reflect.Value) *FieldError {
	start := len(e.Bytes)
	e.path, e.depth = append(e.path[:0], step{component, byField}), 0
	if err := e.value(v, defaults); err != nil {
		return err
	}
	// For a whole component, null means the default.
	if string(e.Bytes[start:]) != "null" || !e.whole && e.repeats(start, defaults) {
		return nil
	}
	e.Bytes = e.Bytes[:start]
	switch f := e.forms.of(v.Type()); {
	case v.Type() == idType:
		e.put(`""`)
	case !f.readsJSON && v.Kind() == reflect.Slice:
		e.put("[]")
	case !f.readsJSON && v.Kind() == reflect.Map:
		e.put("{}")
	case e.whole:
		e.put("null")
	default:
		return e.fail(errors.New("it marshals as null, which would load as the registered default"))
	}
	return nil
}

func (e *Encoder) put(text string) { e.Bytes = append(e.Bytes, text...) }

func (e *Encoder) fail(err error) *FieldError {
	if err == nil {
		return nil
	}
	return &FieldError{e.path.String(), err}
}

// repeats reports whether what was written since start is what base would give.
func (e *Encoder) repeats(start int, base reflect.Value) bool {
	end, references := len(e.Bytes), e.references
	err := e.value(base, base)
	equal := bytes.Equal(e.Bytes[start:end], e.Bytes[end:])
	e.Bytes = e.Bytes[:end]
	return err == nil && equal && references == e.references
}

// value writes what turns base into v.
func (e *Encoder) value(v, base reflect.Value) *FieldError {
	e.depth++
	defer func() { e.depth-- }()
	switch f := e.forms.of(v.Type()); {
	case len(e.path) > jsonc.MaxDepth || e.depth > 4*jsonc.MaxDepth:
		return e.fail(fmt.Errorf("it contains itself, or is nested deeper than the limit of %d", jsonc.MaxDepth))
	case len(e.Bytes) > jsonc.MaxBytes:
		return e.fail(jsonc.ErrTooLarge)
	case f.readsJSON || f.readsText || f.binary:
		return e.marshalled(v, base, f)
	default:
		return e.plain(v, base, f)
	}
}

func (e *Encoder) within(name string, index int, v, base reflect.Value) *FieldError {
	e.path.push(name, index)
	defer e.path.pop()
	return e.value(v, base)
}

func zeroOf(t reflect.Type) reflect.Value { return reflect.New(t).Elem() }

func (e *Encoder) plain(v, base reflect.Value, f *form) *FieldError {
	switch k := v.Kind(); {
	case v.Type() == idType:
		if name := e.reference(v); name != "" {
			return e.text(name)
		}
		e.put("null")
	case f.quat:
		q, _ := reflect.TypeAssert[mgl64.Quat](v.Convert(quatType))
		parts := q.V.Vec4(q.W)
		return e.list(4, reflect.ValueOf(&parts).Elem().Index)
	case f.axes > 0:
		return e.list(f.axes, func(i int) reflect.Value { return f.axis(v, i) })
	case k == reflect.Bool:
		e.Bytes = strconv.AppendBool(e.Bytes, v.Bool())
	case v.CanInt() || v.CanUint():
		e.put(digitsOf(v))
	case v.CanFloat():
		e.Bytes = appendFloat(e.Bytes, v.Float(), v.Type().Bits())
	case k == reflect.String:
		return e.text(v.String())
	case k == reflect.Struct:
		return e.object(v, base, f)
	case (k == reflect.Pointer || k == reflect.Slice || k == reflect.Map || k == reflect.Interface) && v.IsNil():
		e.put("null")
	case k == reflect.Array || k == reflect.Slice:
		return e.list(v.Len(), v.Index)
	case k == reflect.Map:
		return e.table(v)
	case k == reflect.Pointer && base.IsNil():
		return e.value(v.Elem(), zeroOf(v.Type().Elem()))
	case k == reflect.Pointer:
		return e.value(v.Elem(), base.Elem())
	case k == reflect.Interface && v.NumMethod() == 0 && isDynamic(v.Elem()):
		return e.value(clone.Shallow(v.Elem()), zeroOf(v.Elem().Type()))
	case k == reflect.Interface:
		return e.fail(fmt.Errorf("this %v would not come back out of an interface; give the field its type, or %s", v.Elem().Type(), markIt))
	default:
		return e.fail(fmt.Errorf("a file cannot hold a %v; %s", v.Type(), markIt))
	}
	return nil
}

func digitsOf(v reflect.Value) string {
	if v.CanInt() {
		return strconv.FormatInt(v.Int(), 10)
	}
	return strconv.FormatUint(v.Uint(), 10)
}

func isDynamic(v reflect.Value) bool {
	for _, t := range dynamicTypes {
		if v.Type() == t {
			return !v.CanFloat() || math.Abs(v.Float()) <= math.MaxFloat64
		}
	}
	return false
}

func (e *Encoder) reference(v reflect.Value) string {
	if v.Uint() == 0 {
		return ""
	}
	e.references++
	return e.Name(entity.ID(v.Uint()))
}

func (e *Encoder) text(s string) *FieldError {
	if !utf8.ValidString(s) {
		return e.fail(fmt.Errorf("%.40q is not UTF-8", s))
	}
	e.Bytes = jsonc.AppendString(e.Bytes, s)
	return nil
}

func (e *Encoder) list(n int, at func(int) reflect.Value) *FieldError {
	var zero reflect.Value
	e.put("[")
	for i := range n {
		if i > 0 {
			e.put(", ")
		}
		if i == 0 || zero.Type() != at(i).Type() {
			zero = zeroOf(at(i).Type())
		}
		if err := e.within("", i, at(i), zero); err != nil {
			return err
		}
	}
	e.put("]")
	return nil
}

func (e *Encoder) object(v, base reflect.Value, f *form) *FieldError {
	err := f.Err
	if staysAsItIs := e.whole && identical(v, base); err == nil && !staysAsItIs {
		err = checkHidden(v, base, f)
	}
	if err != nil {
		return e.fail(err)
	}
	e.put("{")
	first := len(e.Bytes)
	for _, at := range f.fields {
		part, basePart := v.FieldByIndex(at.index), base.FieldByIndex(at.index)
		if e.leavesOut(part, basePart) {
			continue
		}
		before := len(e.Bytes)
		if before > first {
			e.put(", ")
		}
		e.Bytes = append(jsonc.AppendString(e.Bytes, at.name), ": "...)
		start := len(e.Bytes)
		if err := e.within(at.name, byField, part, basePart); err != nil {
			return err
		}
		// Values that differ may still read the same, as the ID of a dead entity and 0 do.
		if !e.whole && !identical(v, base) && e.repeats(start, basePart) {
			e.Bytes = e.Bytes[:before]
		}
	}
	e.put("}")
	return nil
}

// leavesOut reports whether a field need not be written, since base has its value.
func (e *Encoder) leavesOut(v, base reflect.Value) bool {
	if !e.whole {
		return same(v, base, 0)
	}
	return isOpaque(v) && (identical(v, base) || v.IsZero())
}

// identical reports whether two addressable values of one type are one variable.
func identical(a, b reflect.Value) bool { return a.UnsafeAddr() == b.UnsafeAddr() }

// isOpaque reports whether v is of a kind that has no form in a text.
func isOpaque(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.Func, reflect.Chan, reflect.UnsafePointer, reflect.Complex64, reflect.Complex128:
		return true
	case reflect.Interface:
		return v.NumMethod() > 0 || !v.IsNil() && !isDynamic(v.Elem())
	}
	return false
}

// checkHidden refuses an unexported field that would not come back as it is.
func checkHidden(v, base reflect.Value, f *form) error {
	if f.Hidden == "" {
		return nil
	}
	for declared, part := range v.Fields() {
		held := slices.ContainsFunc(f.fields, func(at field) bool { return at.index[0] == declared.Index[0] })
		if held || slices.Contains(f.Transient, declared.Name) || declared.IsExported() || same(part, base.Field(declared.Index[0]), 0) {
			continue
		}
		if v.Type() == reflect.TypeFor[entity.Entity]() {
			return errors.New("a file cannot hold an entity.Entity; keep its entity.ID")
		}
		return fmt.Errorf("%v has the unexported field %s; export it, %s, or give the type marshalling methods", v.Type(), declared.Name, markIt)
	}
	return nil
}

func (e *Encoder) table(v reflect.Value) *FieldError {
	type row struct {
		key   string
		value reflect.Value
	}
	rows, byText := make([]row, 0, v.Len()), e.forms.keyIsText(v.Type().Key())
	for it := v.MapRange(); it.Next(); {
		key, err := e.key(clone.Shallow(it.Key()), byText)
		if err != nil {
			return err
		}
		rows = append(rows, row{key, clone.Shallow(it.Value())})
	}
	slices.SortFunc(rows, func(a, b row) int { return cmp.Compare(a.key, b.key) })
	brackets, zero := "{}", zeroOf(v.Type().Elem())
	if !byText && len(rows) > 0 {
		brackets = "[]"
	}
	e.put(brackets[:1])
	for i, r := range rows {
		if i > 0 && r.key == rows[i-1].key {
			return e.fail(fmt.Errorf("two keys are written as %.40q; are they IDs of entities that are gone?", r.key))
		} else if i > 0 {
			e.put(", ")
		}
		if !byText {
			e.put("[" + r.key + ", ")
		} else if err := e.text(r.key); err != nil {
			return err
		} else {
			e.put(": ")
		}
		if err := e.within(r.key, byKey, r.value, zero); err != nil {
			return err
		}
		if !byText {
			e.put("]")
		}
	}
	e.put(brackets[1:])
	return nil
}

// key returns the text of a map's key, or its JSON if the map is a list of pairs.
func (e *Encoder) key(v reflect.Value, byText bool) (string, *FieldError) {
	switch {
	case !v.Equal(v):
		return "", e.fail(errors.New("NaN cannot be a key"))
	case !byText:
		start := len(e.Bytes)
		err := e.within("", 0, v, zeroOf(v.Type()))
		key := string(e.Bytes[start:])
		e.Bytes = e.Bytes[:start]
		return key, err
	case v.Type() == idType:
		return e.reference(v), nil
	case e.forms.of(v.Type()).writesText:
		text, err := marshalText(v)
		return string(text), e.fail(err)
	case v.Kind() == reflect.String:
		return v.String(), nil
	}
	return digitsOf(v), nil
}
