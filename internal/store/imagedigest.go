package store

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/orrery-ecs/orrery/internal/core/memento"
)

// Digester feeds a store to a digest, such that only its state counts: not the order in which
// types were first used, nor what lies in vacant slots. It is the scratch memory of one store.
type Digester struct {
	facts   []columnFact // what byName and sums are true for
	byName  []*Column
	sums    []uint64 // by Column.id
	counted []bool   // by Column.id

	shapeSums []uint64 // by shape; 0 until it is needed
	words     []wordSummary
	row       [64]uint64
}

// wordSummary spares a column a look at each owner in a word whose entities are all alike.
type wordSummary struct {
	living uint64
	shape  *shape // nil if they have several
}

// Add feeds d all of s, which is at rest, but for what is transient or of a type that is left out.
func (g *Digester) Add(d *memento.Digest, s *Store, leftOut func(reflect.Type) bool) {
	s.release()
	g.survey(s, leftOut)
	g.addSlots(d, s)
	g.addPools(d, s)
	addKin(d, s)
	for _, c := range g.byName {
		if g.counted[c.id] && c.size > 0 {
			g.addColumn(d, c)
		}
	}
	for _, r := range s.allRelations() {
		if g.counted[r.marker.id] {
			g.addPairs(d, r)
		}
	}
	addAnnexes(d, s, leftOut)
}

// sumOf hashes a name, alike in every process: FNV-1a, and a mix so that sums of them are sound.
func sumOf(name string) uint64 {
	h := uint64(0xCBF29CE484222325)
	for i := range len(name) {
		h = (h ^ uint64(name[i])) * 0x100000001B3
	}
	h = (h ^ h>>32) * 0x9E3779B97F4A7C15
	return h ^ h>>29
}

func (g *Digester) survey(s *Store, leftOut func(reflect.Type) bool) {
	facts := workshopOf(s).columns
	if len(facts) != len(g.facts) || len(facts) > 0 && &facts[0] != &g.facts[0] {
		g.facts, g.byName, g.sums = facts, slices.Clone(s.columns), nil
		slices.SortStableFunc(g.byName, func(a, b *Column) int {
			return cmp.Or(cmp.Compare(facts[a.id].name, facts[b.id].name), cmp.Compare(a.typ.PkgPath(), b.typ.PkgPath()))
		})
		for i := range facts {
			g.sums = append(g.sums, sumOf(facts[i].name))
		}
	}
	g.counted = g.counted[:0]
	for id := range facts {
		g.counted = append(g.counted, !facts[id].transient && (leftOut == nil || !leftOut(facts[id].typ)))
	}
	g.shapeSums = grown(g.shapeSums[:0], len(s.shapes))
}

func (g *Digester) sumOfShape(sh *shape) uint64 {
	if g.shapeSums[sh.id] == 0 {
		sum := sumOf("active")
		if sh.inactive {
			sum = sumOf("inactive")
		}
		for _, c := range sh.columns {
			if g.counted[c.id] {
				sum += 3 * g.sums[c.id]
			}
		}
		for tag := range sh.tags.all {
			sum += 5 * sumOf(tag)
		}
		g.shapeSums[sh.id] = sum
	}
	return g.shapeSums[sh.id]
}

func (g *Digester) addSlots(d *memento.Digest, s *Store) {
	g.words = grown(g.words[:0], len(s.words))
	for w, word := range s.words {
		slots := (*[64]slot)(s.realm.slots[64*w:])
		summary, shapes := &g.words[w], 0
		var id uint32
		var sum uint64
		for k := range slots {
			sl := &slots[k]
			if sl.shape == 0 {
				g.row[k] = uint64(sl.gen)
				continue
			}
			if sl.shape != id {
				id, sum = sl.shape, g.sumOfShape(s.shapes[sl.shape])
				shapes++
			}
			g.row[k] = sum ^ uint64(sl.gen) ^ uint64(sl.layer)<<32
			summary.living |= 1 << k
		}
		if summary.shape = s.shapes[id]; shapes > 1 {
			summary.shape = nil
		}
		if word.pool != nil {
			d.Bytes(bytesAt(address(&g.row), sizeOf[[64]uint64]()))
		}
	}
}

// addPools knows a pool by the names of its components, as a save does.
func (g *Digester) addPools(d *memento.Digest, s *Store) {
	d.Uint64(uint64(s.nextWord))
	var last *pool
	for w, word := range s.words {
		if word.pool == last {
			continue
		}
		var sum uint64
		if last = word.pool; last != nil {
			sum++
			for _, c := range last.columns {
				sum += g.sums[c.id]
			}
			for _, name := range last.loadedAs {
				sum += sumOf(name)
			}
		}
		d.Uint64(uint64(w))
		d.Uint64(sum)
	}
}

func addKin(d *memento.Digest, s *Store) {
	for w, word := range s.extras {
		for k := 0; word != nil && k < len(word); k++ {
			if x := &word[k]; x.name != "" || x.parent != none {
				d.Uint64(uint64(w<<6 | k))
				d.Uint64(uint64(x.parent)<<32 | uint64(x.next))
				d.String(x.name)
			}
		}
	}
}

// addColumn feeds d the values alone, since the slots have said who has one.
func (g *Digester) addColumn(d *memento.Digest, c *Column) {
	plan := g.facts[c.id].plan
	dense := plan.Dense()
	var first, n uint32 // a run that is yet to be fed
	flush := func() {
		for ; n > 0 && !dense; first, n = first+1, n-1 {
			plan.Digest(d, c.at(first))
		}
		for n > 0 {
			length := min(n, leftInBlock(first, c.blockLen()))
			d.Bytes(bytesAt(c.at(first), uintptr(length)*c.size))
			first, n = first+length, n-length
		}
	}
	for w := range min(len(g.words), len(c.pages)*pageWords) {
		for mask := g.present(c, w); mask != 0; {
			var bit, length uint32
			bit, length, mask = lowRun(mask)
			if at := uint32(w<<6) | bit; at != first+n {
				flush()
				first = at
			}
			n += length
		}
	}
	flush()
}

// present returns a bit for each slot of word w that has the component.
func (g *Digester) present(c *Column, w int) uint64 {
	switch summary := &g.words[w]; {
	case summary.living == 0 || !c.hasPage(uint32(w<<6)):
		return 0
	case summary.shape == nil:
		return maskOf(c.ownersFrom(uint32(w<<6), 64))
	case summary.shape.has(c):
		return summary.living
	default:
		return 0
	}
}

func (g *Digester) addPairs(d *memento.Digest, r *relation) {
	for side := range Side(2) {
		for i := range uint32(64 * len(r.listPages[side])) {
			l := r.list(side, i)
			if l.live == 0 {
				continue
			}
			d.Uint64(g.sums[r.marker.id] ^ uint64(i)<<32 ^ uint64(l.live))
			for _, t := range r.tiesOf(l) {
				if t.state != tieLive {
					continue
				}
				if d.Uint64(uint64(t.slot)); side == AsSource {
					g.facts[r.marker.id].plan.Digest(d, r.valueAt(t.pair))
				}
			}
		}
	}
}

func addAnnexes(d *memento.Digest, s *Store, leftOut func(reflect.Type) bool) {
	for a, key := range s.annexParts {
		if leftOut != nil && leftOut(key.of) {
			continue
		}
		plan := memento.PlanOf(key.typ, memento.AsPrefab)
		for k := range a.pieces(key.part) {
			values, present := a.piece(key.part, k)
			if present != 0 {
				d.Uint64(uint64(k))
				d.Uint64(present)
			}
			for i := range eachBit(present) {
				plan.Digest(d, offset(values, uintptr(i)*key.typ.Size()))
			}
		}
	}
}
