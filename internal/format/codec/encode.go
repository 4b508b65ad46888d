package codec

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"

	"github.com/orrery-ecs/orrery/internal/format/fields"
)

// Encoder writes values one after another. Pointers and maps that they share are
// written once. The zero value is ready.
type Encoder struct {
	// Bytes is what has been written.
	Bytes []byte
	// InComponent, if set, tells whether an address lies in a component.
	InComponent func(address uintptr) bool
	// Memory, if set, notes where the values lie. Encoders may share one.
	Memory *Memory

	names  map[string]uint64
	shared map[target]uint64
	depth  int
}

type target struct {
	typ     reflect.Type
	address uintptr
}

func (e *Encoder) put(tag byte, n uint64) { e.Bytes = binary.AppendUvarint(append(e.Bytes, tag), n) }

func (e *Encoder) putFloat32(f float32) {
	e.Bytes = binary.LittleEndian.AppendUint32(append(e.Bytes, tagFloat32), math.Float32bits(f))
}

func (e *Encoder) putFloat64(f float64) {
	e.Bytes = binary.LittleEndian.AppendUint64(append(e.Bytes, tagFloat64), math.Float64bits(f))
}

func (e *Encoder) putBytes(data []byte) {
	e.put(tagBytes, uint64(len(data)))
	e.Bytes = append(e.Bytes, data...)
}

// Encode writes v, which must be addressable.
func (e *Encoder) Encode(v reflect.Value) error {
	switch kind := v.Kind(); {
	case kind == reflect.Bool && v.Bool():
		e.Bytes = append(e.Bytes, tagTrue)
	case kind == reflect.Bool:
		e.Bytes = append(e.Bytes, tagFalse)
	case v.CanInt():
		e.Bytes = binary.AppendVarint(append(e.Bytes, tagInt), v.Int())
	case v.CanUint():
		e.put(tagUint, v.Uint())
	case kind == reflect.Float64:
		e.putFloat64(v.Float())
	case kind == reflect.Float32:
		e.putFloat32(*pointerTo[float32](v))
	case kind == reflect.Complex128:
		e.put(tagList, 2)
		e.putFloat64(real(v.Complex()))
		e.putFloat64(imag(v.Complex()))
	case kind == reflect.Complex64:
		e.put(tagList, 2)
		e.putFloat32(real(*pointerTo[complex64](v)))
		e.putFloat32(imag(*pointerTo[complex64](v)))
	case kind == reflect.String:
		e.put(tagString, uint64(v.Len()))
		e.Bytes = append(e.Bytes, v.String()...)
	default:
		if e.depth++; e.depth > maxDepth {
			return errTooDeep
		}
		defer func() { e.depth-- }()
		return e.composite(v)
	}
	return nil
}

func (e *Encoder) composite(v reflect.Value) error {
	switch kind := v.Kind(); {
	case kind == reflect.Struct:
		return e.structure(v)
	case kind == reflect.Array:
		return e.list(v)
	case kind == reflect.Func || kind == reflect.Chan || kind == reflect.UnsafePointer:
		return fmt.Errorf("a %v cannot be saved; %s", v.Type(), markIt)
	case v.IsNil():
		e.Bytes = append(e.Bytes, tagNil)
		return nil
	case kind == reflect.Interface:
		return fmt.Errorf("the interface %v cannot be saved, since a load would not know that it holds a %v; use a concrete type, or %s",
			v.Type(), v.Elem().Type(), markIt)
	case kind != reflect.Map && e.InComponent != nil && e.InComponent(v.Pointer()):
		return errors.New("it points into a component, and would come back as a copy; keep the entity.ID, or " + markIt)
	case kind == reflect.Slice && v.Type().Elem().Kind() == reflect.Uint8:
		e.Memory.addSlice(v)
		e.putBytes(v.Bytes())
		return nil
	case kind == reflect.Slice:
		e.Memory.addSlice(v)
		return e.list(v)
	default:
		return e.reference(v)
	}
}

func (e *Encoder) list(v reflect.Value) error {
	e.put(tagList, uint64(v.Len()))
	for i := range v.Len() {
		if err := e.Encode(v.Index(i)); err != nil {
			return Within(fmt.Sprintf("[%d]", i), err)
		}
	}
	return nil
}

func (e *Encoder) structure(v reflect.Value) error {
	info := fields.Of(v.Type())
	if info.Hidden != "" {
		return e.marshal(v)
	}
	if info.Err != nil {
		return info.Err
	}
	e.put(tagStruct, uint64(len(info.Fields)))
	for _, f := range info.Fields {
		e.name(f.Name)
		if err := e.Encode(v.FieldByIndex(f.Index)); err != nil {
			return Within("."+f.Name, err)
		}
	}
	return nil
}

// name writes the number of a field's name, and the first time the name too.
func (e *Encoder) name(name string) {
	n, known := e.names[name]
	if known {
		e.Bytes = binary.AppendUvarint(e.Bytes, n)
		return
	}
	if e.names == nil {
		e.names = map[string]uint64{}
	}
	e.Bytes = binary.AppendUvarint(e.Bytes, uint64(len(e.names)))
	e.Bytes = append(binary.AppendUvarint(e.Bytes, uint64(len(name))), name...)
	e.names[name] = uint64(len(e.names))
}

func (e *Encoder) marshal(v reflect.Value) error {
	m, ok := fields.MarshallerOf(v.Type())
	if !ok {
		return hiddenFieldError(v.Type())
	}
	data, err := m.Write(v.Addr().Interface())
	e.putBytes(append([]byte{byte(m)}, data...))
	return err
}

func (e *Encoder) reference(v reflect.Value) error {
	at := target{v.Type(), v.Pointer()}
	if n, met := e.shared[at]; met {
		e.put(tagAgain, n)
		return nil
	}
	if err := e.Memory.addReference(v, at); err != nil {
		return err
	}
	if e.shared == nil {
		e.shared = map[target]uint64{}
	}
	e.shared[at] = uint64(len(e.shared))
	e.Bytes = append(e.Bytes, tagShared)
	if v.Kind() == reflect.Pointer {
		return e.Encode(v.Elem())
	}

	pairs := make([][2]reflect.Value, 0, v.Len())
	for it := v.MapRange(); it.Next(); {
		key, value := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
		key.SetIterKey(it)
		value.SetIterValue(it)
		pairs = append(pairs, [2]reflect.Value{key, value})
	}
	slices.SortFunc(pairs, func(a, b [2]reflect.Value) int { return compareKeys(a[0], b[0]) })
	e.put(tagMap, uint64(len(pairs)))
	for _, pair := range pairs {
		for _, part := range pair {
			if err := e.Encode(part); err != nil {
				return Within(fmt.Sprintf("[%v]", pair[0]), err)
			}
		}
	}
	return nil
}

// compareKeys orders map keys, so that equal worlds give equal bytes.
func compareKeys(a, b reflect.Value) (order int) {
	switch {
	case a.CanInt():
		return cmp.Compare(a.Int(), b.Int())
	case a.CanUint():
		return cmp.Compare(a.Uint(), b.Uint())
	case a.CanFloat():
		return cmp.Compare(a.Float(), b.Float())
	case a.Kind() == reflect.Array:
		for i := 0; i < a.Len() && order == 0; i++ {
			order = compareKeys(a.Index(i), b.Index(i))
		}
	case a.Kind() == reflect.Struct:
		for i := 0; i < a.NumField() && order == 0; i++ {
			order = compareKeys(a.Field(i), b.Field(i))
		}
	case a.Kind() == reflect.String:
		return cmp.Compare(a.String(), b.String())
	case a.Kind() == reflect.Bool:
		return cmp.Compare(fmt.Sprint(a.Bool()), fmt.Sprint(b.Bool()))
	}
	return order
}
