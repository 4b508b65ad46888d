package codec

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"

	"github.com/orrery-ecs/orrery/internal/format/fields"
)

// Errors of Decode, for errors.Is.
var (
	// ErrMalformed means that no Encoder wrote the bytes.
	ErrMalformed = errors.New("the data is malformed")
	// ErrChanged means that the bytes were written from another type.
	ErrChanged = errors.New("the type has changed")
)

// Decoder reads values in the order that an Encoder wrote them.
type Decoder struct {
	// Bytes is what is left to read.
	Bytes []byte

	names  []string
	shared []reflect.Value
	depth  int
	broken bool // a read went past the end
}

func (d *Decoder) take(n uint64) []byte {
	if n > uint64(len(d.Bytes)) {
		d.Bytes, d.broken = nil, true
		return make([]byte, min(n, 8))
	}
	data := d.Bytes[:n]
	d.Bytes = d.Bytes[n:]
	return data
}

func (d *Decoder) number() uint64 {
	n, size := binary.Uvarint(d.Bytes)
	if size <= 0 {
		d.Bytes, d.broken = nil, true
		return 0
	}
	d.Bytes = d.Bytes[size:]
	return n
}

// count reads a number of items. Each takes a byte at least, which bounds it.
func (d *Decoder) count() int {
	n := d.number()
	if n > uint64(len(d.Bytes)) {
		d.Bytes, d.broken = nil, true
		return 0
	}
	return int(n)
}

func (d *Decoder) name() string {
	n := d.number()
	if n == uint64(len(d.names)) {
		d.names = append(d.names, string(d.take(d.number())))
	}
	if n >= uint64(len(d.names)) {
		d.broken = true
		return ""
	}
	return d.names[n]
}

// Decode reads the next value into v, which must be settable. A field that the data
// lacks keeps its value. Slices, maps and pointers are replaced, never written through.
func (d *Decoder) Decode(v reflect.Value) error {
	if d.depth++; d.depth > maxDepth+2 { // the Encoder counts neither a complex number nor its parts
		return errTooDeep
	}
	tag := d.take(1)[0]
	if int(tag) >= len(tagNames) {
		return ErrMalformed
	}
	fits, err := d.value(tag, v)
	switch d.depth--; {
	case d.broken:
		return ErrMalformed
	case !fits:
		return fmt.Errorf("%w: the save has %s where there is now a %v", ErrChanged, tagNames[tag], v.Type())
	default:
		return err
	}
}

func (d *Decoder) value(tag byte, v reflect.Value) (fits bool, err error) {
	switch kind := v.Kind(); {
	case tag == tagNil && (kind == reflect.Slice || kind == reflect.Map || kind == reflect.Pointer || kind == reflect.Interface):
		v.SetZero()
	case (tag == tagFalse || tag == tagTrue) && kind == reflect.Bool:
		v.SetBool(tag == tagTrue)
	case (tag == tagInt || tag == tagUint) && (v.CanInt() || v.CanUint()):
		err = d.integer(tag, v)
	case tag == tagFloat32 && kind == reflect.Float32:
		*pointerTo[float32](v) = math.Float32frombits(binary.LittleEndian.Uint32(d.take(4)))
	case tag == tagFloat32 && kind == reflect.Float64:
		v.SetFloat(float64(math.Float32frombits(binary.LittleEndian.Uint32(d.take(4)))))
	case tag == tagFloat64 && kind == reflect.Float64:
		v.SetFloat(math.Float64frombits(binary.LittleEndian.Uint64(d.take(8))))
	case tag == tagString && kind == reflect.String:
		v.SetString(string(d.take(d.number())))
	case tag == tagBytes && kind == reflect.Slice && v.Type().Elem().Kind() == reflect.Uint8:
		v.SetBytes(append([]byte{}, d.take(d.number())...))
	case tag == tagBytes && kind == reflect.Slice:
		return widen(v, d.take(d.number()))
	case tag == tagBytes && kind == reflect.Struct:
		return unmarshal(v, d.take(d.number()))
	case tag == tagList && (kind == reflect.Slice || kind == reflect.Array):
		err = d.list(v)
	case tag == tagList && kind == reflect.Complex64:
		var parts [2]float32
		err = d.list(reflect.ValueOf(&parts).Elem())
		*pointerTo[complex64](v) = complex(parts[0], parts[1])
	case tag == tagList && kind == reflect.Complex128:
		var parts [2]float64
		err = d.list(reflect.ValueOf(&parts).Elem())
		v.SetComplex(complex(parts[0], parts[1]))
	case tag == tagStruct && kind == reflect.Struct:
		err = d.structure(v)
	case tag == tagShared && kind == reflect.Pointer:
		fresh := reflect.New(v.Type().Elem())
		if !v.IsNil() {
			fresh.Elem().Set(v.Elem())
		}
		d.shared = append(d.shared, fresh)
		v.Set(fresh)
		err = d.Decode(fresh.Elem())
	case tag == tagShared && kind == reflect.Map:
		return d.pairs(v)
	case tag == tagAgain:
		n := d.number()
		if n >= uint64(len(d.shared)) || !d.shared[n].IsValid() || !d.shared[n].Type().AssignableTo(v.Type()) {
			return false, nil
		}
		v.Set(d.shared[n])
	default:
		return false, nil
	}
	return true, err
}

func (d *Decoder) integer(tag byte, v reflect.Value) error {
	n, negative := d.number(), false
	if tag == tagInt {
		if n, negative = n>>1, n&1 != 0; negative {
			n = ^n
		}
	}
	return setInteger(v, n, negative)
}

func setInteger(v reflect.Value, n uint64, negative bool) error {
	switch {
	case v.CanInt() && negative == (int64(n) < 0) && !v.OverflowInt(int64(n)):
		v.SetInt(int64(n))
	case v.CanUint() && !negative && !v.OverflowUint(n):
		v.SetUint(n)
	default:
		return fmt.Errorf("%w: the saved number does not fit a %v", ErrChanged, v.Type())
	}
	return nil
}

// widen reads what was a slice of bytes into a slice of other integers.
func widen(v reflect.Value, data []byte) (fits bool, err error) {
	if item := reflect.Zero(v.Type().Elem()); !item.CanInt() && !item.CanUint() {
		return false, nil
	}
	v.Set(reflect.MakeSlice(v.Type(), len(data), len(data)))
	for i, b := range data {
		if err := setInteger(v.Index(i), uint64(b), false); err != nil {
			return true, Within(fmt.Sprintf("[%d]", i), err)
		}
	}
	return true, nil
}

func unmarshal(v reflect.Value, data []byte) (fits bool, err error) {
	if len(data) == 0 || !fields.Marshaller(data[0]).Fits(v.Type()) {
		return false, nil
	}
	fresh := reflect.New(v.Type())
	err = fields.Marshaller(data[0]).Read(fresh.Interface(), slices.Clone(data[1:]))
	v.Set(fresh.Elem())
	return true, err
}

func (d *Decoder) list(v reflect.Value) error {
	n := d.count()
	if v.Kind() == reflect.Slice {
		// It grows as items prove to be there, so that a false count takes no memory.
		v.Set(reflect.MakeSlice(v.Type(), 0, min(n, 64)))
	} else if n != v.Len() {
		return fmt.Errorf("%w: the save has %d items where there is now a %v", ErrChanged, n, v.Type())
	}
	for i := range n {
		if v.Kind() == reflect.Slice {
			v.Grow(1)
			v.SetLen(i + 1)
		}
		if err := d.Decode(v.Index(i)); err != nil {
			return Within(fmt.Sprintf("[%d]", i), err)
		}
	}
	return nil
}

func (d *Decoder) structure(v reflect.Value) error {
	info := fields.Of(v.Type())
	for range d.count() {
		name := d.name()
		var err error
		switch f := info.Named(name); {
		case f != nil:
			err = d.Decode(v.FieldByIndex(f.Index))
		case slices.Contains(info.Transient, name):
			err = d.skip(d.depth)
		default:
			err = fmt.Errorf("%w: %v has no such field", ErrChanged, v.Type())
		}
		if err != nil {
			return Within("."+name, err)
		}
	}
	return nil
}

func (d *Decoder) pairs(v reflect.Value) (fits bool, err error) {
	if d.take(1)[0] != tagMap {
		return false, nil
	}
	fresh := reflect.MakeMap(v.Type())
	d.shared = append(d.shared, fresh)
	v.Set(fresh)
	for range d.count() {
		key, value := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
		if err := d.Decode(key); err != nil {
			return true, err
		}
		if !key.Comparable() {
			return true, ErrMalformed
		}
		if err := d.Decode(value); err != nil {
			return true, Within(fmt.Sprintf("[%v]", key), err)
		}
		fresh.SetMapIndex(key, value)
	}
	return true, nil
}

// Skip passes over the next value.
func (d *Decoder) Skip() error { return d.skip(d.depth) }

func (d *Decoder) skip(depth int) error {
	tag, inner := d.take(1)[0], 0
	switch tag {
	case tagInt, tagUint, tagAgain:
		d.number()
	case tagFloat32:
		d.take(4)
	case tagFloat64:
		d.take(8)
	case tagString, tagBytes:
		d.take(d.number())
	case tagList, tagStruct:
		inner = d.count()
	case tagMap:
		inner = 2 * d.count()
	case tagShared:
		d.shared, inner = append(d.shared, reflect.Value{}), 1
	}
	if d.broken || int(tag) >= len(tagNames) || depth > 2*maxDepth {
		return ErrMalformed
	}
	for range inner {
		if tag == tagStruct {
			d.name()
		}
		if err := d.skip(depth + 1); err != nil {
			return err
		}
	}
	return nil
}
