package store

import (
	"reflect"

	"github.com/orrery-ecs/orrery/internal/core/memento"
)

// sheet is an image's copy of one array: a piece for each stretch of it, or nil where it has nothing.
type sheet struct {
	kind   *pieceKind
	pieces []*piece
	length int // of a slice that it is a copy of
}

// noSheet stands in for a sheet that an image lacks. It is never written.
var noSheet sheet

// begin readies sh for so many pieces of a kind. Those that it has stay, to be overwritten.
func (sh *sheet) begin(kind *pieceKind, count int) {
	kept := min(count, len(sh.pieces))
	if sh.kind != kind {
		kept = 0
	}
	for k := kept; k < len(sh.pieces); k++ {
		sh.drop(k)
	}
	sh.kind, sh.pieces = kind, grown(sh.pieces[:kept], count)
}

func (sh *sheet) release() { sh.begin(sh.kind, 0) }

func (sh *sheet) piece(k int) *piece {
	if k < len(sh.pieces) {
		return sh.pieces[k]
	}
	return nil
}

// present returns a bit for each value of the k'th piece that counts.
func (sh *sheet) present(k int) uint64 {
	if p := sh.piece(k); p != nil {
		return p.present
	}
	return 0
}

// value returns the place of the i'th value of the whole sheet, or nil.
func (sh *sheet) value(i int) address {
	if sh.kind == nil {
		return nil
	}
	if p := sh.piece(i / sh.kind.length); p != nil && p.present>>(i%sh.kind.length)&1 != 0 {
		return sh.kind.at(p.values, i%sh.kind.length)
	}
	return nil
}

func (sh *sheet) drop(k int) {
	p := sh.pieces[k]
	if p == nil {
		return
	}
	sh.pieces[k] = nil
	if p.users--; p.users == 0 {
		sh.kind.recycle(p)
	}
}

// own returns a k'th piece that no other image uses.
func (sh *sheet) own(k int) *piece {
	if p := sh.pieces[k]; p == nil || p.users > 1 {
		sh.drop(k)
		sh.pieces[k] = sh.kind.newPiece()
	}
	return sh.pieces[k]
}

func (sh *sheet) share(k int, p *piece) {
	p.users++
	sh.drop(k)
	sh.pieces[k] = p
}

// model returns the k'th piece of like, if sh could share it.
func (sh *sheet) model(like *sheet, k int) *piece {
	if like.kind != sh.kind {
		return nil
	}
	return like.piece(k)
}

// takeBytes makes the k'th piece a copy of so many bytes of a flat type.
func (sh *sheet) takeBytes(k int, live address, n uintptr, like *sheet) {
	if p := sh.model(like, k); p != nil && sameBytes(p.values, live, n) {
		sh.share(k, p)
		return
	}
	p := sh.own(k)
	p.present = ^uint64(0)
	copy(bytesAt(p.values, n), bytesAt(live, n))
}

// take makes the k'th piece a copy of those values that are present.
func (sh *sheet) take(k int, live address, present uint64, like *sheet, heap *memento.Heap) {
	kind := sh.kind
	if present == 0 {
		sh.drop(k)
		return
	}
	if p := sh.model(like, k); p != nil && kind.adopt(p, live, present) {
		sh.share(k, p)
	} else {
		kind.fill(sh.own(k), live, present)
	}
	if kind.plan.Follows() {
		for i := range eachBit(present) {
			kind.plan.Visit(kind.at(live, i), heap)
		}
	}
}

// takeSlice makes sh a copy of list, whose type holds no pointers.
func takeSlice[E any](sh *sheet, pieces *Pieces, list []E, like *sheet) {
	kind := sh.kind
	if kind == nil {
		kind = pieces.kindOf(reflect.TypeFor[E](), memento.AsPrefab, 64)
	}
	sh.begin(kind, (len(list)+63)/64)
	sh.length = len(list)
	for k := range sh.pieces {
		sh.takeBytes(k, address(&list[64*k]), uintptr(min(64, len(list)-64*k))*kind.size, like)
	}
}

// putSlice returns what sh is a copy of, in the memory of list.
func putSlice[E any](list []E, sh *sheet) []E {
	list = grown(list[:min(len(list), sh.length)], sh.length)
	for k, p := range sh.pieces {
		copy(list[64*k:], typed[[64]E](p.values)[:])
	}
	return list
}
