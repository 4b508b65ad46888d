package store

import (
	"math/bits"
	"reflect"
)

const wordsInPrivatePage = privatePageSize / 64

func (p *Private[T]) parts() []annexPart { return []annexPart{{reflect.TypeFor[T](), 64, true}} }

func (p *Private[T]) pieces(int) int { return len(p.pages) * wordsInPrivatePage }

func (p *Private[T]) piece(_, w int) (address, uint64) {
	page, first := p.pages[w/wordsInPrivatePage], w%wordsInPrivatePage*64
	if page == nil {
		return nil, 0
	}
	return address(&page.values[first]), maskOf(page.owners[first:][:64])
}

func (p *Private[T]) remake(part, w int, present uint64) (values address) {
	var had uint64
	if w < p.pieces(part) {
		values, had = p.piece(part, w)
	}
	for rest := had ^ present; rest != 0; rest &= rest - 1 {
		k := bits.TrailingZeros64(rest)
		if e := p.store.entityAt(uint32(w<<6 | k)); present>>k&1 != 0 {
			p.Ensure(e)
			values = address(&p.pages[w/wordsInPrivatePage].values[w%wordsInPrivatePage*64])
		} else {
			p.Remove(e)
		}
	}
	return values
}
