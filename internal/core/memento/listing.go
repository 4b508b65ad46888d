package memento

import (
	"cmp"
	"reflect"
	"slices"
)

// Maps are worked on as lists of entries. To look up each key would allocate a copy of its
// value, and would never find a NaN.

// listing holds copies of the entries of one map.
type listing struct {
	target       address       // the map
	view         reflect.Value // of target
	keys, values reflect.Value // slices, at least as long as entries
	entries      []entry
}

type entry struct {
	hash       uint64
	key, value address
}

func byHash(a, b entry) int { return cmp.Compare(a.hash, b.hash) }

// resize gives l n entries of the map type t, which hold whatever they held.
func (l *listing) resize(t reflect.Type, n int) {
	if n > cap(l.entries) {
		room := n + n/4
		l.entries = make([]entry, room)
		l.keys = reflect.MakeSlice(reflect.SliceOf(t.Key()), room, room)
		l.values = reflect.MakeSlice(reflect.SliceOf(t.Elem()), room, room)
	}
	l.entries = l.entries[:n]
	for i := range l.entries {
		l.entries[i] = entry{key: l.keys.Index(i).Addr().UnsafePointer(), value: l.values.Index(i).Addr().UnsafePointer()}
	}
}

// open returns a listing whose view is the map m, and which has no entries. Give it to close.
func (p *Plan) open(m address) *listing {
	l := p.listings.Take()
	if l.target = m; !l.view.IsValid() {
		l.view = p.valueAt(address(&l.target))
	}
	return l
}

// list is open, with the entries.
func (p *Plan) list(m address) *listing {
	l := p.open(m)
	l.resize(p.typ, l.view.Len())
	var it reflect.MapIter
	it.Reset(l.view)
	for i := 0; it.Next(); i++ {
		l.keys.Index(i).SetIterKey(&it)
		l.values.Index(i).SetIterValue(&it)
	}
	return l
}

// close keeps l for another map, and lets go of all that this one held.
func (p *Plan) close(l *listing) {
	for i := range l.entries {
		l.keys.Index(i).SetZero()
		l.values.Index(i).SetZero()
	}
	l.target, l.entries = nil, l.entries[:0]
	p.listings.Keep(l)
}

func (p *Plan) mapLen(m address) int {
	l := p.open(m)
	defer p.close(l)
	return l.view.Len()
}

// sortByIdentity puts the entries of maps with the same keys in one order, but for keys that hash alike.
func (p *Plan) sortByIdentity(entries []entry) {
	for i := range entries {
		entries[i].hash = p.identity.hashKey(entries[i].key)
	}
	slices.SortFunc(entries, byHash)
}

// hashKey goes by the addresses in a key, so it is good only within this process.
func (p *Plan) hashKey(at address) (sum uint64) {
	for _, s := range p.bits {
		sum = mix(sum, hashOf(bytesAt(past(at, s.offset), s.size)))
	}
	for _, part := range p.parts {
		switch at := past(at, part.offset); part.kind {
		case text:
			sum = mix(sum, hashOf(bytesOf(*stringAt(at))))
		case sharedWord:
			sum = mix(sum, numberOf(*wordAt(at)))
		case array:
			for i := range part.typ.Len() {
				sum = mix(sum, part.item.hashKey(part.item.nth(at, i)))
			}
		case dynamic:
			if held, place := part.unbox(at); held != nil {
				sum = mix(sum, held.hashKey(place))
			}
		}
	}
	return sum
}
