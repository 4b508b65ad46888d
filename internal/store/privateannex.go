package store

import (
	"math/bits"
	"reflect"
)

// pieceLen follows the rule of [Column.pieceLen].
func (*Private[T]) pieceLen() int {
	if sizeOf[T]() > largestSmall {
		return shortPiece
	}
	return 64
}

func (p *Private[T]) parts() []annexPart {
	return []annexPart{{reflect.TypeFor[T](), p.pieceLen(), true}}
}

func (p *Private[T]) pieces(int) int { return len(p.pages) * privatePageSize / p.pieceLen() }

func (p *Private[T]) piece(_, k int) (address, uint64) {
	first := k * p.pieceLen()
	page := p.pages[first/privatePageSize]
	if page == nil {
		return nil, 0
	}
	first %= privatePageSize
	return address(&page.values[first]), maskOf(page.owners[first:][:p.pieceLen()])
}

func (p *Private[T]) remake(part, k int, present uint64) (values address) {
	var had uint64
	if k < p.pieces(part) {
		values, had = p.piece(part, k)
	}
	first := k * p.pieceLen()
	for rest := had ^ present; rest != 0; rest &= rest - 1 {
		bit := bits.TrailingZeros64(rest)
		if e := p.store.entityAt(uint32(first + bit)); present>>bit&1 != 0 {
			p.Ensure(e)
			values = address(&p.pages[first/privatePageSize].values[first%privatePageSize])
		} else {
			p.Remove(e)
		}
	}
	return values
}
