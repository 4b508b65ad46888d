package raw

import (
	"cmp"
	"reflect"
	"unsafe"

	"github.com/orrery-ecs/orrery/internal/core/spares"
)

// Maps are worked on as lists of entries. To look up each key would allocate a copy of its
// value, and would never find a NaN.

// Listing holds copies of the entries of one map.
type Listing struct {
	Map          reflect.Value // of target
	Keys, Values reflect.Value // slices, at least as long as Entries
	Entries      []Entry

	target unsafe.Pointer
}

// Entry leads to the copies of a key and its value. Hash is for the listing's user to set.
type Entry struct {
	Hash       uint64
	Key, Value unsafe.Pointer
}

// ByHash orders entries.
func ByHash(a, b Entry) int { return cmp.Compare(a.Hash, b.Hash) }

// Resize gives l n entries of the map type t, which hold whatever they held.
func (l *Listing) Resize(t reflect.Type, n int) {
	l.reserve(t, n)
	for i := range l.Entries {
		l.Entries[i] = entryOf(l.Keys.Index(i), l.Values.Index(i))
	}
}

func (l *Listing) reserve(t reflect.Type, n int) {
	if n > cap(l.Entries) {
		room := n + n/4
		l.Entries = make([]Entry, room)
		l.Keys = reflect.MakeSlice(reflect.SliceOf(t.Key()), room, room)
		l.Values = reflect.MakeSlice(reflect.SliceOf(t.Elem()), room, room)
	}
	l.Entries = l.Entries[:n]
}

func entryOf(key, value reflect.Value) Entry {
	return Entry{Key: key.Addr().UnsafePointer(), Value: value.Addr().UnsafePointer()}
}

// Lister lends listings for the maps of one type, to any goroutine. The zero value is ready.
type Lister struct{ spare spares.Of[Listing] }

// Open returns a listing whose Map is m, of type t, and which has no entries. Give it to Close.
func (s *Lister) Open(t reflect.Type, m unsafe.Pointer) *Listing {
	l := s.spare.Take()
	if l.target = m; !l.Map.IsValid() {
		l.Map = reflect.NewAt(t, unsafe.Pointer(&l.target)).Elem()
	}
	return l
}

// List is Open, with the entries.
func (s *Lister) List(t reflect.Type, m unsafe.Pointer) *Listing {
	l := s.Open(t, m)
	l.reserve(t, l.Map.Len())
	var it reflect.MapIter
	it.Reset(l.Map)
	for i := 0; it.Next(); i++ {
		key, value := l.Keys.Index(i), l.Values.Index(i)
		key.SetIterKey(&it)
		value.SetIterValue(&it)
		l.Entries[i] = entryOf(key, value)
	}
	return l
}

// Close keeps l for another map, and lets go of all that this one held.
func (s *Lister) Close(l *Listing) {
	for i := range l.Entries {
		l.Keys.Index(i).SetZero()
		l.Values.Index(i).SetZero()
	}
	l.target, l.Entries = nil, l.Entries[:0]
	s.spare.Keep(l)
}
