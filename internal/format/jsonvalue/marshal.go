package jsonvalue

import (
	"bytes"
	"encoding"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"

	"github.com/tailscale/hujson"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/format/clone"
	"github.com/orrery-ecs/orrery/internal/format/jsonc"
)

// marshalled writes a value that reads itself, and makes sure that it can.
func (e *Encoder) marshalled(v, base reflect.Value, f *form) *FieldError {
	start := len(e.Bytes)
	if err := e.marshal(v, base, f); err != nil {
		return err
	}
	end := len(e.Bytes)
	written, err := hujson.Parse(e.Bytes[start:end])
	if err != nil {
		return e.fail(err)
	}
	back := clone.Shallow(base)
	clone.Deep(back)
	d := Decoder{
		Resolve: func(string) (entity.ID, error) {
			return 0, errors.New("it holds an entity.ID that its methods cannot read")
		},
		Fail:  func(_ int, _ string, fault error) { err = fault },
		Warn:  func(int, string, error) {},
		forms: e.forms,
	}
	if d.value(&written, back); err != nil {
		return e.fail(fmt.Errorf("%v cannot read what is written for it: %w", v.Type(), err))
	}
	if e.marshal(back, base, f) != nil || !bytes.Equal(e.Bytes[start:end], e.Bytes[end:]) {
		return e.fail(fmt.Errorf("%v does not come back the same through its marshalling methods", v.Type()))
	}
	e.Bytes = e.Bytes[:end]
	return nil
}

func (e *Encoder) marshal(v, base reflect.Value, f *form) *FieldError {
	var data []byte
	var err error
	switch {
	case f.writesJSON:
		err = call(v, func(m json.Marshaler) (err error) { data, err = m.MarshalJSON(); return err })
		if err == nil {
			err = e.spaced(data)
		}
		return e.fail(err)
	case f.writesText:
		data, err = marshalText(v)
	case f.binary:
		err = call(v, func(m encoding.BinaryMarshaler) (err error) { data, err = m.MarshalBinary(); return err })
		data = base64.StdEncoding.AppendEncode(nil, data)
	default:
		return e.plain(v, base, f)
	}
	if err != nil {
		return e.fail(err)
	}
	return e.text(string(data))
}

func marshalText(v reflect.Value) (text []byte, err error) {
	err = call(v, func(m encoding.TextMarshaler) (err error) { text, err = m.MarshalText(); return err })
	return text, err
}

// spaced appends JSON on one line, with a space after each comma and colon.
func (e *Encoder) spaced(data []byte) error {
	var compact bytes.Buffer
	if err := json.Compact(&compact, data); err != nil {
		return fmt.Errorf("its MarshalJSON: %w", err)
	}
	quoted, escaped := false, false
	for _, c := range compact.Bytes() {
		e.Bytes = append(e.Bytes, c)
		quoted = quoted != (c == '"' && !escaped)
		escaped = c == '\\' && !escaped
		if !quoted && (c == ',' || c == ':') {
			e.put(" ")
		}
	}
	return jsonc.Scan(compact.Bytes())
}

// same reports whether two values of one type are alike in any world, which the ID
// of an entity is not. Unlike ==, it tells 0 from -0 and takes NaN for NaN.
func same(a, b reflect.Value, depth int) bool {
	switch k := a.Kind(); {
	case depth > jsonc.MaxDepth:
		return false
	case a.Type() == idType:
		return a.Uint() == 0 && b.Uint() == 0
	case a.CanFloat():
		return math.Float64bits(a.Float()) == math.Float64bits(b.Float())
	case k == reflect.Struct:
		return all(a.NumField(), a.Field, b.Field, depth)
	case k == reflect.Array:
		return all(a.Len(), a.Index, b.Index, depth)
	case k == reflect.Func:
		return a.IsNil() && b.IsNil()
	case k != reflect.Slice && k != reflect.Map && k != reflect.Pointer && k != reflect.Interface:
		return a.Equal(b)
	case a.IsNil() || b.IsNil():
		return a.IsNil() == b.IsNil()
	case k == reflect.Slice:
		return a.Len() == b.Len() && all(a.Len(), a.Index, b.Index, depth)
	case k == reflect.Map:
		for it := a.MapRange(); it.Next(); {
			other := b.MapIndex(it.Key())
			if !other.IsValid() || !same(it.Key(), it.Key(), depth+1) || !same(it.Value(), other, depth+1) {
				return false
			}
		}
		return a.Len() == b.Len()
	case k == reflect.Pointer && !a.CanInterface() && a.Pointer() == b.Pointer():
		return true
	}
	return a.Elem().Type() == b.Elem().Type() && same(a.Elem(), b.Elem(), depth+1)
}

func all(n int, a, b func(int) reflect.Value, depth int) bool {
	for i := range n {
		if !same(a(i), b(i), depth+1) {
			return false
		}
	}
	return true
}
