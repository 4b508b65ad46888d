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
	// Local, if set, picks components whose entities add nothing. Then neither does the allocator,
	// nor whom a tracker has seen leave.
	Local func(reflect.Type) bool

	facts   []columnFact // what byName and sums are true for
	byName  []*Column
	sums    []uint64 // by Column.id
	counted []bool   // by Column.id
	local   []bool   // by Column.id
	annexes []keyedAnnex

	shapeSums []uint64 // by shape; 0 until it is needed
	words     []wordSummary
	row       [64]uint64
}

// wordSummary spares a column a look at each owner in a word whose entities are all alike.
type wordSummary struct {
	living uint64 // but for the local
	shape  *shape // nil if they have several
}

// Add feeds d all of s, which is at rest, but for what is transient or of a type that is left out.
func (g *Digester) Add(d *memento.Digest, s *Store, leftOut func(reflect.Type) bool) {
	s.release()
	g.survey(s, leftOut)
	g.addSlots(d, s)
	if g.Local == nil {
		g.addPools(d, s)
	}
	g.addKin(d, s)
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
	g.addAnnexes(d, s, leftOut)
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
	g.counted, g.local = g.counted[:0], g.local[:0]
	for id := range facts {
		g.counted = append(g.counted, !facts[id].transient && (leftOut == nil || !leftOut(facts[id].typ)))
		g.local = append(g.local, g.Local != nil && !s.columns[id].marker && g.Local(facts[id].typ))
	}
	g.shapeSums = grown(g.shapeSums[:0], len(s.shapes))
}

// localSum stands for the sum of a shape whose entities are local.
const localSum = 1

func (g *Digester) sumOfShape(sh *shape) uint64 {
	if g.shapeSums[sh.id] == 0 {
		sum := sumOf("active")
		if sh.inactive {
			sum = sumOf("inactive")
		}
		for _, c := range sh.columns {
			if g.local[c.id] {
				g.shapeSums[sh.id] = localSum
				return localSum
			}
			if g.counted[c.id] && !c.marker { // The pairs say who has a marker.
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
		if word.pool == nil {
			continue
		}
		summary := g.summarize(s, (*[64]slot)(s.realm.slots[64*w:]))
		for k := 0; (s.busy > 0 || len(s.doomed) > 0) && k < 64; k++ { // never in a store at rest
			g.row[k] ^= uint64(s.realm.slots[64*w+k].flags&dying) << 48
		}
		if g.words[w] = summary; g.Local != nil {
			if summary.living == 0 {
				continue
			}
			d.Uint64(uint64(w))
			for k := range eachBit(^summary.living) {
				g.row[k] = 0
			}
		}
		d.Bytes(bytesAt(address(&g.row), sizeOf[[64]uint64]()))
	}
}

// summarize also fills g.row with a number for each slot.
func (g *Digester) summarize(s *Store, slots *[64]slot) (summary wordSummary) {
	for k := 0; k < len(slots); {
		id, from, sum := slots[k].shape, k, uint64(0)
		if id != 0 {
			sum = g.sumOfShape(s.shapes[id])
		}
		for row := &g.row; uint(k) < 64 && slots[k].shape == id; k++ {
			row[k] = sum ^ uint64(slots[k].gen) ^ uint64(slots[k].layer)<<32
		}
		if id == 0 || sum == localSum {
			continue
		}
		if summary.living == 0 {
			summary.shape = s.shapes[id]
		} else if summary.shape != s.shapes[id] {
			summary.shape = nil
		}
		summary.living |= (1<<(k-from) - 1) << from
	}
	return summary
}

// livingIn returns a bit for each slot of word w that has an entity which is not local.
func (g *Digester) livingIn(w int) uint64 {
	if w < len(g.words) {
		return g.words[w].living
	}
	return 0
}

func (g *Digester) counts(i uint32) bool { return g.livingIn(int(i>>6))>>(i&63)&1 != 0 }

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

// addColumn feeds d the values alone, since the slots have said who has one.
func (g *Digester) addColumn(d *memento.Digest, c *Column) {
	plan := g.facts[c.id].plan
	var first, n uint32 // a run that is yet to be fed
	flush := func() {
		for n > 0 {
			length := min(n, leftInBlock(first, c.blockLen()))
			plan.DigestAll(d, c.at(first), int(length))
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
		return maskOf(c.ownersFrom(uint32(w<<6), 64)) & summary.living
	case summary.shape.has(c):
		return summary.living
	default:
		return 0
	}
}
