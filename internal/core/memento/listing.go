package memento

import (
	"slices"

	"github.com/orrery-ecs/orrery/internal/core/raw"
)

type (
	listing = raw.Listing
	entry   = raw.Entry
)

func (p *Plan) open(m address) *listing { return p.listings.Open(p.typ, m) }

func (p *Plan) list(m address) *listing { return p.listings.List(p.typ, m) }

func (p *Plan) close(l *listing) { p.listings.Close(l) }

func (p *Plan) mapLen(m address) int {
	l := p.open(m)
	defer p.close(l)
	return l.Map.Len()
}

// sortByIdentity puts the entries of maps with the same keys in one order, but for keys that hash alike.
func (p *Plan) sortByIdentity(entries []entry) {
	for i := range entries {
		entries[i].Hash = p.identity.hashKey(entries[i].Key)
	}
	slices.SortFunc(entries, raw.ByHash)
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
