package store

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/orrery-ecs/orrery/internal/core/memento"
	"github.com/orrery-ecs/orrery/internal/registry"
)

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

// The causes for which an image does not fit.
var (
	ErrOtherWorld  = errors.New("it is of another world")
	ErrLoadedSince = errors.New("a save has been loaded since it was taken")
)

// NewImage returns an image that holds nothing. If p is nil, it shares memory with no other.
func NewImage(p *Pieces) *Image {
	if p == nil {
		p = new(Pieces)
	}
	return &Image{pieces: p}
}

// workshop is what a store keeps from one Take or Rewind to the next.
type workshop struct {
	registrations int          // the version of the registry that columns is true for
	columns       []columnFact // by Column.id

	differing, revived []uint32 // slots
	rekinned           []formerKin
	stash              []byte
	newPairs           []pairRef
}

type columnFact struct {
	treatment
	entry *registry.Entry // nil if it is not registered
	name  string
	typ   reflect.Type
	plan  *memento.Plan
	flat  bool
}

// workshopOf returns the store's workshop, brought up to date.
func workshopOf(s *Store) *workshop {
	ws, _ := s.workshop.(*workshop)
	if ws == nil {
		ws = new(workshop)
		s.workshop = ws
	}
	if version := s.components.Version; ws.registrations != version {
		ws.registrations, ws.columns = version, nil
	}
	for _, c := range s.columns[len(ws.columns):] {
		ws.columns = append(ws.columns, factOf(s, c))
	}
	return ws
}

// markerPrefix sets the name of a relation's marker apart from that of a component of its type.
const markerPrefix = "related "

// factOf describes a column, or the relation of a marker.
func factOf(s *Store, c *Column) columnFact {
	t, prefix := typeOfColumn(c), ""
	if c.marker {
		prefix = markerPrefix
	}
	fact := columnFact{treatment: treatment{depth: memento.AsPrefab}, typ: t, entry: s.components.Of(t), name: prefix + unregisteredPrefix + t.String()}
	if fact.entry != nil {
		fact.treatment, fact.name = treatment{memento.AsSave, fact.entry.Transient}, prefix+fact.entry.Name
	}
	fact.plan = memento.PlanOf(t, fact.depth)
	fact.flat = fact.plan.Flat()
	return fact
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

func (img *Image) valuesOf(c *Column) *sheet {
	if c.id < len(img.columns) {
		return &img.columns[c.id].values
	}
	return &noSheet
}

// pieceLen returns how many of a column's values go into a piece.
func (c *Column) pieceLen() int { return int(min(64, c.blockLen())) }

// ownersFrom returns the owners of n slots of one page.
func (c *Column) ownersFrom(first uint32, n int) []uint32 {
	return c.pages[first>>pageBits].owners[first&pageMask:][:n]
}

func (img *Image) takeColumn(c *Column, how treatment, like *sheet) {
	saved := &img.columns[c.id]
	sh, kind := &saved.values, saved.values.kind
	if saved.column != c || saved.treatment != how {
		kind = img.pieces.kindOf(c.typ, how.depth, c.pieceLen())
	}
	saved.column, saved.treatment = c, how
	if how.transient || c.size == 0 {
		sh.begin(kind, 0)
		return
	}
	sh.begin(kind, min(len(c.pages)*pageSize, len(c.realm.slots))/kind.length)
	for k := range sh.pieces {
		first := uint32(k * kind.length)
		switch owners := c.ownersFrom(first, kind.length); {
		case !anyOwner(owners):
			sh.drop(k)
		case kind.flat:
			sh.takeBytes(k, c.at(first), kind.bytes(), like)
		default:
			sh.take(k, c.at(first), maskOf(owners), like, &img.heap)
		}
	}
}

func anyOwner(owners []uint32) bool {
	return owners[0] != 0 || !sameBytes(address(&owners[0]), address(&noOwners), 4*uintptr(len(owners)))
}

// maskOf returns a bit for each of up to 64 slots that has an owner.
func maskOf(owners []uint32) (mask uint64) {
	for k, gen := range owners {
		mask |= uint64(min(gen, 1)) << (k & 63)
	}
	return mask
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

// Fits returns an error unless Rewind can take s to img.
func Fits(s *Store, img *Image) error {
	switch {
	case img.store != s:
		return ErrOtherWorld
	case img.realm != s.realm:
		return ErrLoadedSince
	}
	ws := workshopOf(s)
	for id := range img.columns {
		if saved := &img.columns[id]; saved.treatment != ws.columns[id].treatment && img.hasAny(saved.column) {
			return fmt.Errorf("%v has been registered otherwise since it was taken; register it before the first snapshot", typeOfColumn(saved.column))
		}
	}
	return nil
}

// typeOfColumn returns the type of a component, or the relation of a marker.
func typeOfColumn(c *Column) reflect.Type {
	if c.marker {
		return markedBy(c.typ)
	}
	return c.typ
}

// hasAny reports whether an entity of the image has the component.
func (img *Image) hasAny(c *Column) bool {
	for i := range uint32(img.slots.length) {
		if sh := img.shapes[img.slot(i).shape]; sh != nil && sh.has(c) {
			return true
		}
	}
	return false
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
