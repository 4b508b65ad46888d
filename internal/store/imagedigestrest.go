package store

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/orrery-ecs/orrery/internal/core/memento"
)

// This file feeds a digest what lies outside the slots and the columns.

func (g *Digester) addKin(d *memento.Digest, s *Store) {
	for w, word := range s.extras {
		for k := 0; word != nil && k < len(word); k++ {
			x, i := &word[k], uint32(w<<6|k)
			if x.name == "" && x.parent == none || !g.counts(i) {
				continue
			}
			parent, next := x.parent, x.next
			if parent != none && !g.counts(parent.slot()) {
				parent, next = none, none
			}
			for next != none && !g.counts(next.slot()) {
				next = s.extra(next.slot()).next
			}
			if x.name != "" || parent != none {
				d.Uint64(uint64(i))
				d.Uint64(uint64(parent)<<32 | uint64(next))
				d.String(x.name)
			}
		}
	}
}

func (g *Digester) addPairs(d *memento.Digest, r *relation) {
	for side := range Side(2) {
		for i := range uint32(64 * len(r.listPages[side])) {
			l := r.list(side, i)
			if l.live == 0 || !g.counts(i) {
				continue
			}
			for _, t := range r.tiesOf(l) {
				if t.state != tieLive || !g.counts(t.slot) {
					continue
				}
				if d.Uint64(g.sums[r.marker.id]<<side ^ uint64(i)<<32 ^ uint64(t.slot)); side == AsSource {
					g.facts[r.marker.id].plan.Digest(d, r.valueAt(t.pair))
				}
			}
		}
	}
}

type keyedAnnex struct {
	annex
	key annexKey
}

// addAnnexes goes by their names, since a rewind may have made their owners anew in another order.
func (g *Digester) addAnnexes(d *memento.Digest, s *Store, leftOut func(reflect.Type) bool) {
	g.annexes = g.annexes[:0]
	for a, key := range s.annexParts {
		counts := !key.notCompared && (leftOut == nil || !leftOut(key.of))
		if counts && (key.byEntity || g.Local == nil) {
			g.annexes = append(g.annexes, keyedAnnex{a, key})
		}
	}
	slices.SortStableFunc(g.annexes, func(a, b keyedAnnex) int {
		return cmp.Or(cmp.Compare(a.key.name, b.key.name), cmp.Compare(a.key.of.String(), b.key.of.String()))
	})
	for _, a := range g.annexes {
		g.addAnnex(d, a)
	}
	clear(g.annexes)
}

func (g *Digester) addAnnex(d *memento.Digest, a keyedAnnex) {
	plan := memento.PlanOf(a.key.typ, memento.AsPrefab)
	which := sumOf(a.key.name) + 3*sumOf(a.key.typ.String()) + uint64(a.key.nth)<<32
	for k := range a.pieces(a.key.part) {
		values, present := a.piece(a.key.part, k)
		if first := k * a.key.length; g.Local != nil {
			present &= g.livingIn(first>>6) >> (first & 63)
		}
		if present != 0 {
			d.Uint64(which + uint64(k))
			d.Uint64(present)
		}
		if a.key.typ == reflect.TypeFor[seenHead]() && present != 0 {
			g.addSeenHead(d, typed[seenHead](values))
			continue
		}
		for present != 0 {
			var first, n uint32
			first, n, present = lowRun(present)
			plan.DigestAll(d, offset(values, uintptr(first)*a.key.typ.Size()), int(n))
		}
	}
}

// addSeenHead is several times faster than the type's plan, which would go entity by entity.
func (g *Digester) addSeenHead(d *memento.Digest, head *seenHead) {
	d.Uint64(head.known)
	d.Uint64(head.steady)
	for k := range head.who {
		g.row[k] = head.who[k].ID()
	}
	d.Bytes(bytesAt(address(&g.row), sizeOf[[64]uint64]()))
}
