package store

import (
	"cmp"
	"encoding/binary"
	"slices"
)

// shape is one combination of components, tags and the active flag.
type shape struct {
	id       uint32
	columns  []*Column // by Column.id
	tags     *tagSet
	inactive bool
	pointers bool // whether any of its columns holds them

	sets []*Set // those it belongs to, in hook order
	pool *pool  // where Spawn finds it a slot; nil until needed

	births, deaths []hookCall // for an entity that is spawned or destroyed
	version        uint64     // the Store.setsVersion that those are true for

	columnEdges []*edge // by Column.id
	tagEdges    map[string]*edge
	activeEdge  *edge
}

type shapeTable struct {
	shapeIndex
	tagSets    tagTable
	shapes     []*shape // by id; 0 stays nil
	byKey      map[string]*shape
	keyRoom    []byte
	empty      *shape
	sweepAt    int
	recipes    [recipeCount]recipe
	lastRecipe uint
	bundles    typeTable[bundle] // by the type *B
}

// spareShapes is how many unused shapes may gather before a sweep.
const spareShapes = 4096

func (s *Store) initShapes() {
	s.shapeTable = shapeTable{shapes: []*shape{nil}, byKey: map[string]*shape{}, sweepAt: spareShapes}
	s.bundles.init()
	s.empty = s.intern(&shape{tags: s.tagSets.intern(tagSet{})})
}

func appendKey(key []byte, columns []*Column) []byte {
	key = binary.AppendUvarint(key, uint64(len(columns)))
	for _, c := range columns {
		key = binary.AppendUvarint(key, uint64(c.id))
	}
	return key
}

// keyOfShape returns what a shape is known by. It is good until the next call.
func (t *shapeTable) keyOfShape(columns []*Column, tags *tagSet, inactive bool) []byte {
	key := append(appendKey(t.keyRoom[:0], columns), 0)
	if inactive {
		key[len(key)-1] = 1
	}
	t.keyRoom = binary.AppendUvarint(key, uint64(tags.id))
	return t.keyRoom
}

// shapeOfComponents returns the shape of just the components among parts. Unlike extend, it
// makes no shape for each step on the way.
func (s *Store) shapeOfComponents(parts []any) *shape {
	var room [16]*Column
	columns := room[:0]
	for _, part := range parts {
		if c := s.byValue.find(keyOf(part)); c != nil && !c.marker {
			columns = append(columns, c)
		}
	}
	slices.SortFunc(columns, byColumnID)
	columns = slices.Compact(columns)
	if known := s.byKey[string(s.keyOfShape(columns, s.empty.tags, false))]; known != nil {
		return known
	}
	return s.intern(&shape{columns: append([]*Column(nil), columns...), tags: s.empty.tags})
}

// intern returns the one shape that has sh's contents. It works out sh.sets, if that is nil.
func (s *Store) intern(sh *shape) *shape {
	key := s.keyOfShape(sh.columns, sh.tags, sh.inactive)
	if known := s.byKey[string(key)]; known != nil {
		return known
	}
	sh.id = uint32(len(s.shapes))
	sh.pointers = slices.ContainsFunc(sh.columns, func(c *Column) bool { return c.pointers })
	s.shapes = append(s.shapes, sh)
	s.byKey[string(key)] = sh
	s.untidy = s.untidy || len(s.shapes) > s.sweepAt
	s.index(sh)
	if sh.sets == nil {
		sh.sets = s.sets.of(sh)
	}
	return sh
}

func byColumnID(a, b *Column) int { return cmp.Compare(a.id, b.id) }

func (sh *shape) has(c *Column) bool { return slices.Contains(sh.columns, c) }

func (sh *shape) hasTag(tag string) bool { return sh.tags.has(tag) }

// sweepShapes forgets the shapes that no entity has, so that a game which keeps
// making up tags does not grow for ever. Nobody may be holding a shape.
func (s *Store) sweepShapes() {
	old := s.shapes
	s.initShapes()
	kept := make([]uint32, len(old))
	for i := range s.realm.slots {
		sl := &s.realm.slots[i]
		if sh := old[sl.shape]; sh != nil && kept[sl.shape] == 0 {
			tags := s.tagSets.intern(*sh.tags)
			tags.reach(sh.tags.from, sh.tags.to)
			kept[sl.shape] = s.intern(&shape{columns: sh.columns, tags: tags, inactive: sh.inactive}).id
		}
		sl.shape = kept[sl.shape]
	}
	s.sweepAt = 2*len(s.shapes) + spareShapes + len(s.realm.slots)/64
}

// grown returns list with zero values added until it has at least n.
func grown[T any](list []T, n int) []T {
	if n <= len(list) {
		return list
	}
	longer := slices.Grow(list, n-len(list))[:n] // An append of a make allocates under the race detector.
	clear(longer[len(list):])
	return longer
}
