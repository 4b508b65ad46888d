package store

import (
	"math/bits"
	"reflect"

	"github.com/orrery-ecs/orrery/internal/core/memento"
)

// An image is made of pieces, each a copy of up to 64 neighbouring values. Images that were taken
// one after another share the pieces that did not change, and count who uses each.

// Pieces recycles the memory of the images that share it. The zero value is ready.
type Pieces struct {
	kinds map[kindKey]*pieceKind
	bytes int
}

// Bytes returns how much its images hold, with what they share counted once.
func (p *Pieces) Bytes() int { return p.bytes }

type kindKey struct {
	plan   *memento.Plan
	length int // values in a piece
}

// pieceKind is the pieces of one type.
type pieceKind struct {
	kindKey
	typ   reflect.Type
	size  uintptr // of a value
	flat  bool
	free  []*piece
	owner *Pieces
}

type piece struct {
	values  address
	present uint64 // a bit for each value that counts; for a flat type, the rest is copied too
	users   int
	extra   int // bytes that its values hold elsewhere
}

const pieceOverhead = 32 // bytes

func (p *Pieces) kindOf(t reflect.Type, depth memento.Depth, length int) *pieceKind {
	key := kindKey{memento.PlanOf(t, depth), length}
	if p.kinds[key] == nil {
		if p.kinds == nil {
			p.kinds = map[kindKey]*pieceKind{}
		}
		p.kinds[key] = &pieceKind{kindKey: key, typ: t, size: t.Size(), flat: key.plan.Flat(), owner: p}
	}
	return p.kinds[key]
}

func (kind *pieceKind) bytes() uintptr { return uintptr(kind.length) * kind.size }

// at returns the place of the i'th of some values.
func (kind *pieceKind) at(values address, i int) address { return offset(values, uintptr(i)*kind.size) }

func (kind *pieceKind) newPiece() (p *piece) {
	if last := len(kind.free) - 1; last >= 0 {
		p, kind.free = kind.free[last], kind.free[:last]
	} else {
		p = &piece{values: reflect.MakeSlice(reflect.SliceOf(kind.typ), kind.length, kind.length).UnsafePointer()}
	}
	p.users = 1
	kind.owner.bytes += pieceOverhead + int(kind.bytes()) + p.extra
	return p
}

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
		sh.kind.owner.bytes -= pieceOverhead + int(sh.kind.bytes()) + p.extra
		sh.kind.free = append(sh.kind.free, p)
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

// take makes the k'th piece a copy of those values that are present, one by one.
func (sh *sheet) take(k int, live address, present uint64, like *sheet, heap *memento.Heap) {
	kind := sh.kind
	if present == 0 {
		sh.drop(k)
		return
	}
	if p := sh.model(like, k); p != nil && p.present == present && kind.same(p, live) {
		sh.share(k, p)
		for i := range eachBit(present) {
			kind.plan.Visit(kind.at(live, i), heap)
		}
		return
	}
	p, extra := sh.own(k), 0
	for i := range eachBit(present) {
		kind.plan.Capture(kind.at(p.values, i), kind.at(live, i), heap)
		extra += kind.plan.Extra(kind.at(p.values, i))
	}
	kind.owner.bytes += extra - p.extra
	p.present, p.extra = present, extra
}

func (kind *pieceKind) same(p *piece, live address) bool {
	for i := range eachBit(p.present) {
		if !kind.plan.Same(kind.at(p.values, i), kind.at(live, i)) {
			return false
		}
	}
	return true
}

// put writes the values of p back, one by one.
func (kind *pieceKind) put(live address, p *piece) {
	for i := range eachBit(p.present) {
		kind.plan.Restore(kind.at(live, i), kind.at(p.values, i))
	}
}

func sameBytes(a, b address, n uintptr) bool { return string(bytesAt(a, n)) == string(bytesAt(b, n)) }

// eachBit yields the places of the bits of mask, lowest first.
func eachBit(mask uint64) func(yield func(int) bool) {
	return func(yield func(int) bool) {
		for rest := mask; rest != 0 && yield(bits.TrailingZeros64(rest)); rest &= rest - 1 {
			continue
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
