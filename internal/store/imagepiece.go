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
	spare int
}

// Bytes returns how much its images hold, with what they share counted once.
func (p *Pieces) Bytes() int { return p.bytes }

// Spare returns how much it keeps for reuse, beside Bytes.
func (p *Pieces) Spare() int { return p.spare }

// Trim lets go of all that is spare.
func (p *Pieces) Trim() {
	for _, kind := range p.kinds {
		kind.free = nil
	}
	p.spare = 0
}

type kindKey struct {
	plan   *memento.Plan
	length int // values in a piece
}

// pieceKind is the pieces of one type.
type pieceKind struct {
	kindKey
	typ  reflect.Type
	size uintptr // of a value
	cost int     // bytes that the allocator takes for a piece
	flat bool
	// wholePiece is a nil pointer to an array of a piece's values, if an assignment is copy enough.
	wholePiece any
	free       []*piece
	owner      *Pieces
}

type piece struct {
	values  address
	present uint64 // a bit for each value that counts; for a flat type, the rest is copied too
	users   int
	extra   int // bytes that its values hold elsewhere
}

// costOf asks the allocator, which rounds up, what a piece of so many values takes.
func costOf(t reflect.Type, length int) int {
	values := reflect.New(reflect.SliceOf(t)).Elem()
	values.Grow(length)
	return int(sizeOf[piece]()) + values.Cap()*int(t.Size())
}

func (p *Pieces) kindOf(t reflect.Type, depth memento.Depth, length int) *pieceKind {
	key := kindKey{memento.PlanOf(t, depth), length}
	if p.kinds[key] == nil {
		if p.kinds == nil {
			p.kinds = map[kindKey]*pieceKind{}
		}
		p.kinds[key] = &pieceKind{kindKey: key, typ: t, size: t.Size(), cost: costOf(t, length), flat: key.plan.Flat(), owner: p}
		if key.plan.Shallow() {
			p.kinds[key].wholePiece = reflect.Zero(reflect.PointerTo(reflect.ArrayOf(length, t))).Interface()
		}
	}
	return p.kinds[key]
}

func (kind *pieceKind) bytes() uintptr { return uintptr(kind.length) * kind.size }

// at returns the place of the i'th of some values.
func (kind *pieceKind) at(values address, i int) address { return offset(values, uintptr(i)*kind.size) }

func (kind *pieceKind) newPiece() (p *piece) {
	if last := len(kind.free) - 1; last >= 0 {
		p, kind.free = kind.free[last], kind.free[:last]
		kind.owner.spare -= kind.cost + p.extra
	} else {
		p = &piece{values: reflect.MakeSlice(reflect.SliceOf(kind.typ), kind.length, kind.length).UnsafePointer()}
	}
	p.users = 1
	kind.owner.bytes += kind.cost + p.extra
	return p
}

// recycle keeps a piece that has no more users.
func (kind *pieceKind) recycle(p *piece) {
	kind.owner.bytes -= kind.cost + p.extra
	kind.owner.spare += kind.cost + p.extra
	kind.free = append(kind.free, p)
}

// adopt reports whether p can stand for the values that are present. See [memento.Plan.Adopt].
func (kind *pieceKind) adopt(p *piece, live address, present uint64) bool {
	same := p.present == present
	if kind.wholePiece != nil {
		return same && sameBytes(p.values, live, kind.bytes())
	}
	for i := range eachBit(p.present & present) {
		if same || kind.plan.Owns() {
			same = kind.plan.Adopt(kind.at(p.values, i), kind.at(live, i)) && same
		}
	}
	return same
}

// assign copies a whole piece, with the values that are not present, for a kind that has wholePiece.
func (kind *pieceKind) assign(to, from address) {
	a, b := kind.wholePiece, kind.wholePiece
	*dataOf(&a), *dataOf(&b) = to, from
	reflect.ValueOf(a).Elem().Set(reflect.ValueOf(b).Elem())
}

// fill makes p a copy of the values that are present, but for what belongs in a heap.
func (kind *pieceKind) fill(p *piece, live address, present uint64) {
	if p.present = present; kind.wholePiece != nil {
		kind.assign(p.values, live)
		return
	}
	extra := 0
	for i := range eachBit(present) {
		kind.plan.Capture(kind.at(p.values, i), kind.at(live, i), nil)
		extra += kind.plan.Extra(kind.at(p.values, i))
	}
	kind.owner.bytes += extra - p.extra
	p.extra = extra
}

// put writes the wanted values of p back. The others of those that live has stay as they are.
func (kind *pieceKind) put(live address, p *piece, wanted, has uint64) {
	if kind.wholePiece != nil && wanted == p.present && wanted == has {
		if !sameBytes(p.values, live, kind.bytes()) {
			kind.assign(live, p.values)
		}
		return
	}
	for i := range eachBit(wanted) {
		kind.plan.Restore(kind.at(live, i), kind.at(p.values, i))
	}
}

func sameBytes(a, b address, n uintptr) bool { return string(bytesAt(a, n)) == string(bytesAt(b, n)) }

// eachBit yields the places of the bits of mask, lowest first. It is not for generic code, which
// another package compiles: there it would allocate.
func eachBit(mask uint64) func(yield func(int) bool) {
	return func(yield func(int) bool) {
		for rest := mask; rest != 0 && yield(bits.TrailingZeros64(rest)); rest &= rest - 1 {
			continue
		}
	}
}
