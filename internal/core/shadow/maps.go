package shadow

import (
	"cmp"
	"hash/maphash"
	"reflect"
	"slices"
)

// Maps are compared as lists of entries in the order of their keys' hashes. To look up each
// key would allocate a copy of its value, and would never find a NaN.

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

func (c *comparison) sameMaps(p *part, a, b address) bool {
	x, y := p.list(a), p.list(b)
	alike := len(x.entries) == len(y.entries) && c.sameEntries(p.key(), p.item(), x.entries, y.entries)
	p.unlist(x)
	p.unlist(y)
	return alike
}

// sameEntries finds each of a's entries a partner among those of b that have its hash.
func (c *comparison) sameEntries(key, value *rule, a, b []entry) bool {
	for i, want := range a {
		for k := i; ; k++ {
			if k == len(b) || b[k].hash != want.hash {
				return false
			}
			if c.same(key, want.key, b[k].key) && c.same(value, want.value, b[k].value) {
				b[k] = b[i]
				break
			}
		}
	}
	return true
}

func (p *part) list(target address) *listing {
	l := p.listings.Take()
	if l.target = target; !l.view.IsValid() {
		l.view = reflect.NewAt(p.typ, address(&l.target)).Elem()
	}
	if n := l.view.Len(); n > cap(l.entries) {
		l.entries = make([]entry, 0, n+n/4)
		l.keys = reflect.MakeSlice(reflect.SliceOf(p.typ.Key()), n+n/4, n+n/4)
		l.values = reflect.MakeSlice(reflect.SliceOf(p.typ.Elem()), n+n/4, n+n/4)
	}
	var it reflect.MapIter
	for it.Reset(l.view); it.Next(); {
		key, value := l.keys.Index(len(l.entries)), l.values.Index(len(l.entries))
		key.SetIterKey(&it)
		value.SetIterValue(&it)
		at := key.Addr().UnsafePointer()
		l.entries = append(l.entries, entry{p.key().hash(at), at, value.Addr().UnsafePointer()})
	}
	slices.SortFunc(l.entries, func(a, b entry) int { return cmp.Compare(a.hash, b.hash) })
	return l
}

// unlist keeps l for another map, and lets go of all that this one held.
func (p *part) unlist(l *listing) {
	for i := range l.entries {
		l.keys.Index(i).SetZero()
		l.values.Index(i).SetZero()
	}
	l.target, l.entries = nil, l.entries[:0]
	p.listings.Keep(l)
}

var seed = maphash.MakeSeed()

// hash is equal for keys that are the same. A key holds no slice or map.
func (r *rule) hash(key address) (sum uint64) {
	for _, s := range r.bits {
		sum = 31*sum + maphash.String(seed, bytesAt(past(key, s.offset), s.size))
	}
	for _, p := range r.parts {
		if at := past(key, p.offset); p.kind == reflect.String {
			sum = 31*sum + maphash.String(seed, stringAt(at))
		} else if held, place := unbox(p.typ, at); held != nil {
			sum = 31*sum + held.hash(place)
		}
	}
	return sum
}
