package store

import "github.com/orrery-ecs/orrery/internal/core/memento"

// The files image*.go copy a store and put the copy back in place, for rewinding. They are reached only
// through functions, never methods, so that a program which does not rewind links none of them.

// Image is all of a store at rest, but for what is transient.
type Image struct {
	pieces *Pieces
	store  *Store // nil while it holds nothing
	realm  *realm

	shapes    []*shape // what the numbers in slots stand for
	poolMap   *poolMap
	slots     sheet
	kin       sheet
	columns   []columnImage // by Column.id
	relations []relationImage
	annexes   []annexImage
	heap      memento.Heap

	overhead int // bytes that are in no piece
}

type columnImage struct {
	treatment
	column *Column
	values sheet
}

// treatment is what the registration of a type means for an image.
type treatment struct {
	depth     memento.Depth
	transient bool
}

// NewImage returns an image that holds nothing. If p is nil, it shares memory with no other.
func NewImage(p *Pieces) *Image {
	if p == nil {
		p = new(Pieces)
	}
	return &Image{pieces: p}
}

// Take makes into an image of s, which is at rest. If like is not nil, it has the same Pieces, and what
// is as in like is shared with it.
func Take(s *Store, into, like *Image) {
	s.release()
	if like == nil || like == into || like.pieces != into.pieces {
		like = &noImage
	}
	ws := workshopOf(s)
	into.store, into.realm, into.shapes, into.poolMap = s, s.realm, s.shapes, s.currentPoolMap()
	into.heap.Reset()
	takeSlice(&into.slots, into.pieces, s.realm.slots, &like.slots)
	into.takeKin(s, &like.kin)
	into.columns = resized(into.columns, len(s.columns), func(c *columnImage) { c.values.release() })
	for id, c := range s.columns {
		into.takeColumn(c, ws.columns[id].treatment, like.valuesOf(c))
	}
	into.takeRelations(s, ws, like)
	into.takeAnnexes(s, like)
	into.account()
}

// noImage is an image with nothing to share. It is never written.
var noImage Image

// resized returns list with the length n. It hands what no longer fits to end, and keeps that for reuse.
func resized[T any](list []T, n int, end func(*T)) []T {
	for i := n; i < len(list); i++ {
		end(&list[i])
	}
	return grown(list[:min(n, cap(list))], n)
}

// sheets yields all that the image has.
func (img *Image) sheets(yield func(*sheet)) {
	yield(&img.slots)
	yield(&img.kin)
	for i := range img.columns {
		yield(&img.columns[i].values)
	}
	for i := range img.relations {
		for k := range img.relations[i].sheets {
			yield(&img.relations[i].sheets[k])
		}
	}
	for i := range img.annexes {
		yield(&img.annexes[i].values)
	}
}

// account counts what the image holds beside its pieces.
func (img *Image) account() {
	overhead := int(sizeOf[Image]()) + img.heap.Bytes()
	img.sheets(func(sh *sheet) { overhead += int(sizeOf[columnImage]()) + cap(sh.pieces)*int(pointerSize) })
	img.pieces.bytes += overhead - img.overhead
	img.overhead = overhead
}

// Release gives the memory of img back to its Pieces. It can be taken into again.
func Release(img *Image) {
	img.sheets((*sheet).release)
	img.heap.Reset()
	img.pieces.bytes -= img.overhead
	img.store, img.realm, img.shapes, img.poolMap, img.overhead = nil, nil, nil, nil, 0
}

// unusedWord is the slots of a word that an image lacks. It is never written.
var unusedWord = [64]slot{}

func (img *Image) word(w int) *[64]slot {
	if p := img.slots.piece(w); p != nil {
		return typed[[64]slot](p.values)
	}
	return &unusedWord
}

func (img *Image) slot(i uint32) *slot { return &img.word(int(i >> 6))[i&63] }

// has reports whether the living entity in slot i of the store is in the image: its very spawn, not just its ID.
func (img *Image) has(i uint32) bool {
	live, saved := &img.realm.slots[i], img.slot(i)
	return saved.shape != 0 && saved.gen == live.gen && saved.timeline == live.timeline
}
