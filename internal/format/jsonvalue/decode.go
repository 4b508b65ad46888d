package jsonvalue

import (
	"bytes"
	"encoding"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/advice/spelling"
	"github.com/orrery-ecs/orrery/internal/format/clone"
	"github.com/orrery-ecs/orrery/internal/format/jsonc"
)

// Decoder reads values. It tells of each fault and goes on with the rest.
type Decoder struct {
	// Resolve returns the entity of a name that is not empty.
	Resolve    func(name string) (entity.ID, error)
	Fail, Warn func(offset int, field string, err error)
	// Shared says that the values to read over are shallow copies, so that what they refer to
	// must be copied before it is written.
	Shared bool
	// Lenient makes a fault in a field that a stock type has gained a warning.
	Lenient bool

	forms forms
	path  path
}

// Decode reads n over v, the settable value of the named component.
func (d *Decoder) Decode(component string, n *hujson.Value, v reflect.Value) {
	if !jsonc.IsNull(n) {
		d.within(component, byField, n, v)
	}
}

func (d *Decoder) within(name string, index int, n *hujson.Value, v reflect.Value) {
	d.path.push(name, index)
	d.value(n, v)
	d.path.pop()
}

func (d *Decoder) check(n *hujson.Value, err error) {
	if err != nil {
		d.Fail(n.StartOffset, d.path.String(), err)
	}
}

func (d *Decoder) warn(n *hujson.Value, err error) { d.Warn(n.StartOffset, d.path.String(), err) }

// Expected returns the error for a value of the wrong type.
func Expected(what string, n *hujson.Value) error {
	return fmt.Errorf("expected %s, found %s", what, jsonc.Describe(n))
}

func (d *Decoder) value(n *hujson.Value, v reflect.Value) {
	f := d.forms.of(v.Type())
	if d.Shared && (f.readsJSON || f.readsText || f.binary) {
		clone.Deep(v) // its methods may write anywhere in it
	}
	switch {
	case f.readsJSON:
		d.check(n, call(v, func(u json.Unmarshaler) error { return u.UnmarshalJSON(jsonc.Standard(n)) }))
	case jsonc.IsNull(n):
		if k := v.Kind(); k == reflect.Pointer || k == reflect.Slice || k == reflect.Map || k == reflect.Interface || v.Type() == idType {
			v.SetZero()
		}
	case v.Type() == idType || f.writesText || f.binary || f.readsText && n.Value.Kind() == '"':
		if text, ok := jsonc.String(n); ok {
			d.check(n, d.text(text, v))
		} else if v.Type() == idType {
			d.check(n, Expected("an entity's name", n))
		} else {
			d.check(n, Expected("a string", n))
		}
	case f.quat:
		d.quat(n, v, f)
	case f.axes > 0:
		d.vector(n, v, f)
	default:
		d.byKind(n, v, f)
	}
}

// text reads a value that is written as a string, or as the key of an object.
func (d *Decoder) text(text string, v reflect.Value) error {
	switch f := d.forms.of(v.Type()); {
	case v.Type() == idType && text == "":
		v.SetZero()
	case v.Type() == idType:
		id, err := d.Resolve(text)
		v.SetUint(uint64(id))
		return err
	case f.readsText:
		return call(v, func(u encoding.TextUnmarshaler) error { return u.UnmarshalText([]byte(text)) })
	case f.binary:
		data, err := base64.StdEncoding.DecodeString(text)
		if err != nil {
			return err
		}
		return call(v, func(u encoding.BinaryUnmarshaler) error { return u.UnmarshalBinary(data) })
	case v.Kind() == reflect.String:
		v.SetString(text)
	default:
		if number := hujson.Literal(text); number.Kind() != '0' || !number.IsValid() {
			return fmt.Errorf("expected a whole number as the key, found %s", spelling.Quote(text))
		}
		return setInteger(text, v)
	}
	return nil
}

func (d *Decoder) byKind(n *hujson.Value, v reflect.Value, f *form) {
	switch v.Kind() {
	case reflect.Pointer:
		d.pointer(n, v)
	case reflect.Struct:
		d.object(n, v, f)
	case reflect.Slice, reflect.Array:
		d.list(n, v)
	case reflect.Map:
		d.table(n, v)
	case reflect.Interface:
		d.dynamic(n, v)
	default:
		d.check(n, setScalar(n, v))
	}
}

func (d *Decoder) pointer(n *hujson.Value, v reflect.Value) {
	if v.IsNil() {
		v.Set(reflect.New(v.Type().Elem()))
	} else if d.Shared {
		// A text that says what is there already must not part a value from those that share it.
		edited := clone.Shallow(v.Elem())
		if d.value(n, edited); !d.readsAlike(edited, v.Elem()) {
			v.Set(edited.Addr())
		}
		return
	}
	d.value(n, v.Elem())
}

// readsAlike reports whether two addressable values are written as the same text.
func (d *Decoder) readsAlike(a, b reflect.Value) bool {
	e := Encoder{Name: entity.ID.String, forms: d.forms}
	if e.EncodeWhole("", a) != nil {
		return false
	}
	half := len(e.Bytes)
	return e.EncodeWhole("", b) == nil && bytes.Equal(e.Bytes[:half], e.Bytes[half:])
}

func (d *Decoder) object(n *hujson.Value, v reflect.Value, f *form) {
	object, ok := n.Value.(*hujson.Object)
	if !ok {
		d.check(n, Expected("an object", n))
		return
	}
	d.check(n, f.Err)
	seen := make([]*field, 0, 16)
	for i := range object.Members {
		m := &object.Members[i]
		name, _ := jsonc.String(&m.Name)
		switch at, ok := f.named.Find(name); {
		case !ok && slices.ContainsFunc(f.Transient, func(s string) bool { return strings.EqualFold(s, name) }):
			d.warn(&m.Name, fmt.Errorf("the field %q is transient, so files cannot set it", name))
		case !ok:
			d.warn(&m.Name, fmt.Errorf("unknown field %s%s", spelling.Quote(name), spelling.Hint(name, &f.named)))
		case slices.Contains(seen, at):
			d.misfit(at, remark{m.Name.StartOffset, d.path.String(), fmt.Errorf("duplicate field %q", name)})
		case at.isAdded:
			seen = append(seen, at)
			d.addedField(at, &m.Value, v.FieldByIndex(at.index))
		default:
			seen = append(seen, at)
			d.within(at.name, byField, &m.Value, v.FieldByIndex(at.index))
		}
	}
}

func (d *Decoder) list(n *hujson.Value, v reflect.Value) {
	array, ok := n.Value.(*hujson.Array)
	switch {
	case !ok:
		d.check(n, Expected("an array", n))
		return
	case v.Kind() == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), len(array.Elements), len(array.Elements)))
	case len(array.Elements) > v.Len():
		d.check(n, Expected(fmt.Sprintf("an array of at most %d", v.Len()), n))
		return
	default:
		v.SetZero()
	}
	for i := range array.Elements {
		d.within("", i, &array.Elements[i], v.Index(i))
	}
}

func (d *Decoder) table(n *hujson.Value, v reflect.Value) {
	t := v.Type()
	v.Set(reflect.MakeMap(t))
	enter := func(key reflect.Value, keyNode, valueNode *hujson.Value) {
		elem := reflect.New(t.Elem()).Elem()
		d.value(valueNode, elem)
		switch {
		case !key.Comparable() || !key.Equal(key):
			d.check(keyNode, fmt.Errorf("%s cannot be a key", jsonc.Describe(keyNode)))
		case v.MapIndex(key).IsValid():
			d.check(keyNode, errors.New("duplicate key"))
		default:
			v.SetMapIndex(key, elem)
		}
	}
	object, isObject := n.Value.(*hujson.Object)
	array, isArray := n.Value.(*hujson.Array)
	switch byText := d.forms.keyIsText(t.Key()); {
	case isObject && (byText || d.forms.of(t.Key()).readsText || len(object.Members) == 0):
		for i := range object.Members {
			m, key := &object.Members[i], reflect.New(t.Key()).Elem()
			name, _ := jsonc.String(&m.Name)
			d.path.push(name, byKey)
			if err := d.text(name, key); err != nil {
				d.check(&m.Name, err)
			} else {
				enter(key, &m.Name, &m.Value)
			}
			d.path.pop()
		}
	case byText:
		d.check(n, Expected("an object", n))
	case isArray:
		for i := range array.Elements {
			d.path.push("", i)
			if pair, ok := array.Elements[i].Value.(*hujson.Array); ok && len(pair.Elements) == 2 {
				key := reflect.New(t.Key()).Elem()
				d.value(&pair.Elements[0], key)
				enter(key, &pair.Elements[0], &pair.Elements[1])
			} else {
				d.check(&array.Elements[i], Expected("[key, value]", &array.Elements[i]))
			}
			d.path.pop()
		}
	default:
		d.check(n, Expected("an array of [key, value]", n))
	}
}

// dynamicTypes are what an empty interface holds, by the kind of JSON value.
var dynamicTypes = map[hujson.Kind]reflect.Type{
	't': reflect.TypeFor[bool](), 'f': reflect.TypeFor[bool](), '0': reflect.TypeFor[float64](),
	'"': reflect.TypeFor[string](), '[': reflect.TypeFor[[]any](), '{': reflect.TypeFor[map[string]any](),
}

func (d *Decoder) dynamic(n *hujson.Value, v reflect.Value) {
	if v.NumMethod() > 0 {
		d.check(n, fmt.Errorf("a file cannot hold the interface %v", v.Type()))
		return
	}
	held := reflect.New(dynamicTypes[n.Value.Kind()]).Elem()
	d.value(n, held)
	v.Set(held)
	if literal, _ := n.Value.(hujson.Literal); held.CanFloat() && loses(literal, held.Float()) {
		d.warn(n, fmt.Errorf("%s is rounded to a float64; give the field an integer type", jsonc.Describe(n)))
	}
}
