package store

import (
	"fmt"
	"reflect"
	"slices"
	"unsafe"
)

// view is the columns of a struct V whose fields all point at components.
type view struct{ columns []*Column }

// View makes the V of each member in a stretch of a set.
type View[V any] struct {
	starts  [writtenOut]address // of the first fields' components, in the stretch's first slot
	sizes   [writtenOut]uintptr
	Handles Handles[uint32] // from the stretch's first slot on
	rest    uint64          // a bit for each member in the stretch that no run has had
	version uint64          // of the set, when the stretch was found
	*view
}

// writtenOut is how many fields At can fill without a loop.
const writtenOut = 8

const pointerSize = unsafe.Sizeof(address(nil))

// ViewOf returns the view of V, and panics unless the set requires all its components.
func ViewOf[V any](set *Set) View[V] { return View[V]{view: set.view((*V)(nil))} }

func (set *Set) view(nilPointer any) *view {
	s := set.store
	v := s.views.find(keyOf(nilPointer))
	if v == nil {
		if v = set.newView(reflect.TypeOf(nilPointer).Elem()); s.lock&inParallel == 0 {
			s.views.insert(keyOf(nilPointer), v)
		}
	}
	for _, c := range v.columns {
		if !slices.Contains(set.filter.required, c) {
			set.Required("EachOf", c.nilPointer)
		}
	}
	return v
}

func (set *Set) newView(t reflect.Type) *view {
	const remedy = "pass a struct whose fields point at components, such as struct{ Pos *Position; Vel *Velocity }"
	if t.Kind() != reflect.Struct || t.NumField() == 0 {
		panic(fmt.Sprintf("entity: EachOf of %v, which is no struct with fields; %s", t, remedy))
	}
	v := &view{}
	for f := range t.Fields() {
		if f.Type.Kind() != reflect.Pointer {
			panic(fmt.Sprintf("entity: EachOf of %v, whose field %s is no pointer; %s", t, f.Name, remedy))
		}
		c := set.Required("EachOf", reflect.Zero(reflect.PointerTo(f.Type.Elem())).Interface())
		v.columns = append(v.columns, c)
	}
	return v
}

// Seek finds the next run of adjacent members, as [Set.SeekRun] does, and returns its bounds in
// the stretch, or zeros. The last run was left at place i.
func (v *View[V]) Seek(set *Set, i uintptr, since uint64) (from, to uintptr) {
	if v.rest == 0 || v.version != set.version {
		return v.seekStretch(set, v.Handles.first+uint32(i), since)
	}
	bit, n, rest := lowRun(v.rest)
	v.rest = rest
	return uintptr(bit), uintptr(bit + n)
}

func (v *View[V]) seekStretch(set *Set, at uint32, since uint64) (from, to uintptr) {
	first, mask := set.SeekBlock(at, since)
	if mask == 0 {
		return 0, 0
	}
	for k, c := range v.columns[:min(len(v.columns), writtenOut)] {
		v.starts[k], v.sizes[k] = c.at(first), c.size
	}
	bit, n, rest := lowRun(mask)
	if rest == 0 {
		n = set.lengthen(first>>6, first&63+bit, n, since)
	}
	v.Handles, v.rest, v.version = v.columns[0].HandlesFrom(first), rest, set.version
	if set.version != since {
		v.Handles = set.HandlesAfterChange(v.columns[0], first)
	}
	return uintptr(bit), uintptr(bit + n)
}

// At returns the V of the member i slots into the stretch. The number of fields is a constant
// where this is compiled, so only the lines for those that V has are left.
func (v *View[V]) At(i uintptr) V {
	return inline(func() V {
		fields := sizeOf[V]() / pointerSize
		if fields > writtenOut {
			return v.many(i)
		}
		var out [writtenOut]address
		out[0] = unsafe.Add(v.starts[0], i*v.sizes[0])
		if fields > 1 {
			out[1] = unsafe.Add(v.starts[1], i*v.sizes[1])
		}
		if fields > 2 {
			out[2] = unsafe.Add(v.starts[2], i*v.sizes[2])
		}
		if fields > 3 {
			out[3] = unsafe.Add(v.starts[3], i*v.sizes[3])
		}
		if fields > 4 {
			out[4] = unsafe.Add(v.starts[4], i*v.sizes[4])
		}
		if fields > 5 {
			out[5] = unsafe.Add(v.starts[5], i*v.sizes[5])
		}
		if fields > 6 {
			out[6] = unsafe.Add(v.starts[6], i*v.sizes[6])
		}
		if fields > 7 {
			out[7] = unsafe.Add(v.starts[7], i*v.sizes[7])
		}
		return *(*V)(unsafe.Pointer(&out))
	})
}

// many is At for more fields than are written out.
func (v *View[V]) many(i uintptr) (out V) {
	fields := unsafe.Slice((*address)(unsafe.Pointer(&out)), len(v.columns))
	for k, c := range v.columns {
		fields[k] = c.at(v.Handles.first + uint32(i))
	}
	return out
}
