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

	sets []*Set // those it belongs to, in hook order
	pool *pool  // where Spawn finds it a slot; nil until needed

	columnEdges []*edge // by Column.id
	tagEdges    map[string]*edge
	activeEdge  *edge
}

// edge is the cached effect of toggling one component, tag or flag on a shape.
type edge struct {
	to      *shape
	adds    bool   // whether to has what the first shape lacks
	flips   []*Set // the sets that an entity joins or leaves, in hook order
	version uint64 // the Store.setsVersion that flips is true for
}

type shapeTable struct {
	shapeIndex
	tagSets    tagTable
	shapes     []*shape // by id; 0 stays nil
	byKey      map[string]*shape
	empty      *shape
	sweepAt    int
	recipes    [recipeCount]recipe
	lastRecipe uint
}

// spareShapes is how many unused shapes may gather before a sweep.
const spareShapes = 4096

func (s *Store) initShapes() {
	s.shapeTable = shapeTable{shapes: []*shape{nil}, byKey: map[string]*shape{}, sweepAt: spareShapes}
	s.empty = s.intern(&shape{tags: s.tagSets.intern(tagSet{})})
}

func columnsKey(columns []*Column) []byte {
	key := binary.AppendUvarint(nil, uint64(len(columns)))
	for _, c := range columns {
		key = binary.AppendUvarint(key, uint64(c.id))
	}
	return key
}

// intern returns the one shape that has sh's contents. It works out sh.sets, if that is nil.
func (s *Store) intern(sh *shape) *shape {
	key := append(columnsKey(sh.columns), 0)
	if sh.inactive {
		key[len(key)-1] = 1
	}
	key = binary.AppendUvarint(key, uint64(sh.tags.id))
	if known := s.byKey[string(key)]; known != nil {
		return known
	}
	sh.id = uint32(len(s.shapes))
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

// toggled returns a copy of a sorted list with v put in or taken out.
func toggled[T any](list []T, v T, compare func(T, T) int) (result []T, added bool) {
	i, found := slices.BinarySearchFunc(list, v, compare)
	if found {
		return slices.Concat(list[:i], list[i+1:]), false
	}
	return slices.Concat(list[:i], []T{v}, list[i:]), true
}

func (s *Store) columnEdge(sh *shape, c *Column) *edge {
	if c.id < len(sh.columnEdges) && sh.columnEdges[c.id] != nil {
		return sh.columnEdges[c.id]
	}
	return s.newColumnEdge(sh, c)
}

func (s *Store) newColumnEdge(sh *shape, c *Column) *edge {
	columns, adds := toggled(sh.columns, c, byColumnID)
	sh.columnEdges = grown(sh.columnEdges, c.id+1)
	sh.columnEdges[c.id] = &edge{to: s.intern(&shape{columns: columns, tags: sh.tags, inactive: sh.inactive}), adds: adds}
	return sh.columnEdges[c.id]
}

func (s *Store) tagEdge(sh *shape, tag string) *edge {
	ed := sh.tagEdges[tag]
	if ed == nil {
		to := &shape{columns: sh.columns, tags: s.tagSets.intern(sh.tags.toggled(tag)), inactive: sh.inactive}
		if s.sets.mentions[tag] == 0 {
			to.sets = append([]*Set{}, sh.sets...)
		}
		ed = &edge{to: s.intern(to), adds: to.tags.n > sh.tags.n}
		if sh.tagEdges == nil {
			sh.tagEdges = map[string]*edge{}
		}
		sh.tagEdges[tag] = ed
	}
	return ed
}

func (s *Store) activeEdge(sh *shape) *edge {
	if sh.activeEdge == nil {
		sh.activeEdge = &edge{to: s.intern(&shape{columns: sh.columns, tags: sh.tags, inactive: !sh.inactive})}
	}
	return sh.activeEdge
}

// cross moves the entity in slot i from one shape along an edge.
func (s *Store) cross(i uint32, from *shape, ed *edge) {
	s.realm.slots[i].shape = ed.to.id
	if ed.version != s.setsVersion {
		ed.flips, ed.version = difference(ed.flips[:0], from.sets, ed.to.sets), s.setsVersion
	}
	for _, set := range ed.flips {
		set.flip(i)
	}
}

// move is cross for two shapes that may be several edges apart.
func (s *Store) move(i uint32, from, to *shape) {
	s.realm.slots[i].shape = to.id
	to.tags.reach(i, i+1)
	var room [16]*Set
	for _, set := range difference(room[:0], from.sets, to.sets) {
		set.flip(i)
	}
}

// difference appends the sets that are in just one of two lists in hook order.
func difference(out, a, b []*Set) []*Set {
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0] == b[0]:
			a, b = a[1:], b[1:]
		case byRank(a[0], b[0]) < 0:
			out, a = append(out, a[0]), a[1:]
		default:
			out, b = append(out, b[0]), b[1:]
		}
	}
	return append(append(out, a...), b...)
}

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
	return append(list, make([]T, n-len(list))...)
}
