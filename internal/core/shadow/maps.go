package shadow

import (
	"hash/maphash"
	"reflect"
	"slices"

	"github.com/orrery-ecs/orrery/internal/core/raw"
)

// sameMaps compares lists of entries, in the order of their keys' hashes.
func (c *comparison) sameMaps(p *part, a, b address) bool {
	x, y := p.list(a), p.list(b)
	alike := len(x.Entries) == len(y.Entries) && c.sameEntries(p.key(), p.item(), x.Entries, y.Entries)
	p.listings.Close(x)
	p.listings.Close(y)
	return alike
}

// sameEntries finds each of a's entries a partner among those of b that have its hash.
func (c *comparison) sameEntries(key, value *rule, a, b []raw.Entry) bool {
	for i, want := range a {
		for k := i; ; k++ {
			if k == len(b) || b[k].Hash != want.Hash {
				return false
			}
			if c.same(key, want.Key, b[k].Key) && c.same(value, want.Value, b[k].Value) {
				b[k] = b[i]
				break
			}
		}
	}
	return true
}

func (p *part) list(m address) *raw.Listing {
	l, key := p.listings.List(p.typ, m), p.key()
	for i, e := range l.Entries {
		l.Entries[i].Hash = key.hash(e.Key)
	}
	slices.SortFunc(l.Entries, raw.ByHash)
	return l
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
