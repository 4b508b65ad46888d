package store

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
)

// A relation has the kinds whose marks its type embeds.
type (
	// Exclusive is entity.Exclusive.
	Exclusive struct{ _ exclusiveMark }
	// Dependent is entity.Dependent.
	Dependent struct{ _ dependentMark }

	exclusiveMark struct{}
	dependentMark struct{}
)

// IsExclusive reports whether a source of the relation t has at most one target.
func IsExclusive(t reflect.Type) bool { return embeds(t, reflect.TypeFor[exclusiveMark]()) }

// HasKind reports whether t embeds [Exclusive] or [Dependent], which only a relation has a use for.
func HasKind(t reflect.Type) bool {
	return IsExclusive(t) || embeds(t, reflect.TypeFor[dependentMark]())
}

func embeds(t, mark reflect.Type) bool {
	if t == mark || t.Kind() != reflect.Struct {
		return t == mark
	}
	for f := range t.Fields() {
		if (f.Anonymous || f.Type.Size() == 0) && embeds(f.Type, mark) {
			return true
		}
	}
	return false
}

// relation holds the pairs of one type.
type relation struct {
	pairIndex
	pages []address // of the values, by the numbers of the pairs; they never move

	key                  typeKey   // of the pointer type
	next                 *relation // in relations.byHash
	typ                  reflect.Type
	arrays               []reflect.Value // each of pages, for typed copies
	marker               *Column
	exclusive, dependent bool
	pointers             bool // whether a value can hold on to memory
}

const pairPageSize = 128

// relations is what a store has once it has had a pair.
type relations struct {
	byHash [64]*relation // chains, by key
	// all is sorted by name. So what a death does, relation by relation, does not depend on
	// which was used first, which a save does not hold.
	all []*relation

	ended  []pairRef // to drop once no hook is pending
	limbo  []pairRef // dropped, but somebody may still be using the value
	bereft []bereft  // sources whose targets died in the change under way

	// The rest of the store calls through these, so that a program without relations
	// does not link what is behind them.
	doom    func(slot uint32, cause Cause)
	mourn   func()
	tidy    func()
	release func()
}

type pairRef struct {
	relation *relation
	pair     uint32
}

// findRelation returns the relation whose pointer type has the key, or nil. It never
// writes, so parallel loops may call it.
func (s *Store) findRelation(key typeKey) *relation {
	if s.relations != nil {
		for r := s.relations.byHash[key.hash()%64]; r != nil; r = r.next {
			if r.key == key {
				return r
			}
		}
	}
	return nil
}

// addRelation makes the relation that nilPointer names.
func (s *Store) addRelation(nilPointer any) *relation {
	t := reflect.TypeOf(nilPointer).Elem()
	r := &relation{
		pairIndex: newPairIndex(), key: keyOf(nilPointer), typ: t, pointers: holdsPointers(t),
		marker:    s.Column(inQuery, Related("Relate", t).typ),
		exclusive: IsExclusive(t), dependent: embeds(t, reflect.TypeFor[dependentMark]()),
	}
	if s.relations == nil {
		s.relations = &relations{doom: s.endPairsOf, mourn: s.mourn, tidy: s.dropEndedPairs, release: s.emptyPairLimbo}
	}
	rs := s.relations
	r.next, rs.byHash[r.key.hash()%64] = rs.byHash[r.key.hash()%64], r
	rs.all = append(rs.all, r)
	slices.SortStableFunc(rs.all, func(a, b *relation) int {
		return cmp.Or(cmp.Compare(a.typ.String(), b.typ.String()), cmp.Compare(a.typ.PkgPath(), b.typ.PkgPath()))
	})
	return r
}

func (s *Store) allRelations() []*relation {
	if s.relations == nil {
		return nil
	}
	return s.relations.all
}

// checkRelation panics if nilPointer names a type that could never be a relation.
func checkRelation(op string, nilPointer any) {
	switch t := reflect.TypeOf(nilPointer).Elem(); t.Kind() {
	case reflect.Pointer:
		panic(fmt.Sprintf("entity: %s got a %v; a relation is the type without its star, %v", op, t, t.Elem()))
	case reflect.Interface:
		CheckType(op, t)
	}
}

// newPair returns the number of a pair that has room for its value.
func (r *relation) newPair() uint32 {
	p := r.pairIndex.newPair()
	if int(p/pairPageSize) >= len(r.pages) {
		r.addPage()
	}
	return p
}

func (r *relation) addPage() {
	array := reflect.MakeSlice(reflect.SliceOf(r.typ), pairPageSize, pairPageSize)
	r.arrays, r.pages = append(r.arrays, array), append(r.pages, array.UnsafePointer())
}

func (r *relation) value(p uint32) reflect.Value {
	return r.arrays[p/pairPageSize].Index(int(p % pairPageSize))
}

// pairValue returns the value of pair p of r, which must be the relation R.
func pairValue[R any](r *relation, p uint32) *R {
	return Run[R]{(*R)(r.pages[p/pairPageSize])}.At(uintptr(p % pairPageSize))
}
