package model

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"
)

func (l *loader) buffer(index int) ([]byte, error) {
	b, err := item(l.doc.Buffers, index, "buffer")
	if err != nil {
		return nil, err
	}
	data, err := cached(&l.buffers, index, func() ([]byte, error) {
		if b.URI != "" {
			return l.readURI(b.URI)
		}
		if index != 0 || l.chunk == nil {
			return nil, errors.New("it has no URI, and is not the binary chunk of a GLB file")
		}
		return l.chunk, nil
	})
	if err == nil && (b.ByteLength < 1 || b.ByteLength > len(data)) {
		err = fmt.Errorf("its byteLength is %d, but it holds %d bytes", b.ByteLength, len(data))
	}
	if err != nil {
		return nil, within("buffer", index, err)
	}
	return data[:b.ByteLength], nil
}

func (l *loader) view(index int) (data []byte, stride int, err error) {
	v, err := item(l.doc.BufferViews, index, "buffer view")
	if err != nil {
		return nil, 0, err
	}
	if data, err = l.buffer(v.Buffer); err != nil {
		return nil, 0, err
	}
	if v.ByteOffset < 0 || v.ByteLength < 0 || v.ByteLength > len(data)-v.ByteOffset {
		return nil, 0, fmt.Errorf("buffer view %d: %d bytes from offset %d do not fit the %d of buffer %d",
			index, v.ByteLength, v.ByteOffset, len(data), v.Buffer)
	}
	return data[v.ByteOffset:][:v.ByteLength], v.ByteStride, nil
}

// elements is count elements in a buffer view, all known to be within it.
type elements struct {
	data   []byte
	stride int
}

func (e elements) at(i int) []byte { return e.data[i*e.stride:] }

func (l *loader) elements(view, offset, count, size int) (elements, error) {
	data, stride, err := l.view(view)
	if err != nil {
		return elements{}, err
	}
	if stride == 0 {
		stride = size
	}
	if stride < size {
		return elements{}, fmt.Errorf("buffer view %d: its byteStride is %d, but an element has %d bytes", view, stride, size)
	}
	if offset < 0 || offset > len(data)-size || count-1 > (len(data)-size-offset)/stride {
		return elements{}, fmt.Errorf("%d elements of %d bytes from offset %d do not fit the %d bytes of buffer view %d",
			count, size, offset, len(data), view)
	}
	return elements{data[offset:], stride}, nil
}

// component reads one number, and returns what a normalised one is divided by.
func component(data []byte, kind gltf.ComponentType) (value, full float64) {
	switch kind {
	case gltf.ComponentByte:
		return float64(int8(data[0])), math.MaxInt8
	case gltf.ComponentUbyte:
		return float64(data[0]), math.MaxUint8
	case gltf.ComponentShort:
		return float64(int16(binary.LittleEndian.Uint16(data))), math.MaxInt16
	case gltf.ComponentUshort:
		return float64(binary.LittleEndian.Uint16(data)), math.MaxUint16
	case gltf.ComponentUint:
		return float64(binary.LittleEndian.Uint32(data)), math.MaxUint32
	default:
		return float64(math.Float32frombits(binary.LittleEndian.Uint32(data))), 1
	}
}

func unsigned(kind gltf.ComponentType) bool {
	return kind == gltf.ComponentUbyte || kind == gltf.ComponentUshort || kind == gltf.ComponentUint
}

// decode returns all the numbers of an accessor, with the sparse ones in place.
func decode[T float32 | uint32](l *loader, a *gltf.Accessor) ([]T, error) {
	if a.Count < 1 {
		return nil, fmt.Errorf("its count is %d; it must be at least 1", a.Count)
	}
	width, size := a.Type.Components(), a.ComponentType.ByteSize()
	var dense elements
	if a.BufferView != nil {
		var err error
		if dense, err = l.elements(*a.BufferView, a.ByteOffset, a.Count, width*size); err != nil {
			return nil, err
		}
	}
	if err := l.take(int64(a.Count), 4*width); err != nil {
		return nil, err
	}
	values, normalize := make([]T, a.Count*width), a.Normalized && a.ComponentType != gltf.ComponentFloat
	put := func(i int, data []byte) {
		for j := range width {
			v, full := component(data[j*size:], a.ComponentType)
			if normalize {
				v = max(v/full, -1)
			}
			values[i*width+j] = T(v)
		}
	}
	for i := 0; i < a.Count && dense.data != nil; i++ {
		put(i, dense.at(i))
		l.pace.every(i)
	}
	if a.Sparse != nil {
		if err := l.readSparse(a.Sparse, a.Count, width*size, put); err != nil {
			return nil, fmt.Errorf("sparse: %w", err)
		}
	}
	return values, l.pace.step(float64(len(values)))
}

func (l *loader) readSparse(s *gltf.Sparse, count, size int, put func(i int, data []byte)) error {
	if s.Count < 1 || s.Count > count {
		return fmt.Errorf("its count is %d; it must be from 1 to %d", s.Count, count)
	}
	if !unsigned(s.Indices.ComponentType) {
		return errors.New("its indices must be unsigned integers")
	}
	places, err := l.elements(s.Indices.BufferView, s.Indices.ByteOffset, s.Count, s.Indices.ComponentType.ByteSize())
	if err != nil {
		return err
	}
	values, err := l.elements(s.Values.BufferView, s.Values.ByteOffset, s.Count, size)
	if err != nil {
		return err
	}
	for i := range s.Count {
		place, _ := component(places.at(i), s.Indices.ComponentType)
		if place >= float64(count) {
			return fmt.Errorf("it replaces element %.0f of only %d", place, count)
		}
		put(int(place), values.at(i))
	}
	return nil
}

// table is the finite numbers of an accessor, width to an element. They are
// shared, and must not be edited. The zero table is an absent accessor.
type table struct {
	values       []float32
	count, width int
}

func (t table) row(i int) []float32 { return t.values[i*t.width:][:t.width] }

// vector returns a row of up to four numbers.
func (t table) vector(i int) (v mgl64.Vec4) {
	for j, x := range t.row(i) {
		v[j] = float64(x)
	}
	return v
}

// table reads an accessor that must have one of some types.
func (l *loader) table(index int, types ...gltf.AccessorType) (table, error) {
	a, err := item(l.doc.Accessors, index, "accessor")
	if err != nil {
		return table{}, err
	}
	if !slices.Contains(types, a.Type) {
		return table{}, fmt.Errorf("accessor %d is a %v; it must be a %v", index, a.Type, types[0])
	}
	width := a.Type.Components()
	values, err := cached(&l.numbers, index, func() ([]float32, error) {
		values, err := decode[float32](l, a)
		if i := slices.IndexFunc(values, func(v float32) bool { return v*0 != 0 }); i >= 0 {
			return nil, fmt.Errorf("element %d holds %v; it must be finite", i/width, values[i])
		}
		return values, err
	})
	return table{values, a.Count, width}, within("accessor", index, err)
}

// indices reads an accessor of indices into a number of vertices.
func (l *loader) indices(index, vertices int) ([]uint32, error) {
	a, err := item(l.doc.Accessors, index, "accessor")
	if err != nil {
		return nil, err
	}
	if a.Type != gltf.AccessorScalar || !unsigned(a.ComponentType) || a.Normalized {
		return nil, fmt.Errorf("accessor %d must hold unsigned integer scalars", index)
	}
	values, err := decode[uint32](l, a)
	if i := slices.IndexFunc(values, func(v uint32) bool { return int64(v) >= int64(vertices) }); i >= 0 {
		err = fmt.Errorf("element %d is %d, but there are only %d vertices", i, values[i], vertices)
	}
	return values, within("accessor", index, err)
}
