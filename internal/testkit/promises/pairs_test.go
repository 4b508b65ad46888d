package promises

import (
	"iter"
	"slices"

	"github.com/orrery-ecs/orrery/entity"
)

type (
	Docked struct {
		entity.Exclusive
		N int
	}
	Likes  struct{ N int }
	PartOf struct {
		entity.Dependent
		N int
	}
)

// relation is a type of pair, with its value read as a number.
type relation struct {
	index       int
	typ, marker entity.Type
	relate      func(from, to entity.Entity, n int) bool
	unrelate    func(from, to entity.Entity) bool
	find        func(from, to entity.Entity) *int
	walk        func(of entity.Entity, asSource bool) iter.Seq2[entity.Entity, *int]
}

func relationOf[R any](index int, number func(*R) *int) *relation {
	return &relation{
		index: index, typ: entity.TypeOf[R](), marker: entity.Related[R](), unrelate: entity.Unrelate[R],
		relate: func(from, to entity.Entity, n int) bool {
			var v R
			*number(&v) = n
			return entity.Relate(from, to, v) != nil
		},
		find: func(from, to entity.Entity) *int {
			if v := entity.Pair[R](from, to); v != nil {
				return number(v)
			}
			return nil
		},
		walk: func(of entity.Entity, asSource bool) iter.Seq2[entity.Entity, *int] {
			pairs := entity.Sources[R](of)
			if asSource {
				pairs = entity.Targets[R](of)
			}
			return func(yield func(entity.Entity, *int) bool) {
				pairs(func(other entity.Entity, v *R) bool { return yield(other, number(v)) })
			}
		},
	}
}

var (
	docked = relationOf(0, func(v *Docked) *int { return &v.N })
	likes  = relationOf(1, func(v *Likes) *int { return &v.N })
	partOf = relationOf(2, func(v *PartOf) *int { return &v.N })

	// relations is in the order of their names, which a death and a clone follow.
	relations = [relationCount]*relation{docked, likes, partOf}
)

const relationCount = 3

type pairState int

const (
	begun    pairState = iota
	ended              // hooks may still read it
	replaced           // and its exclusive source has had another target since
	gone
)

type pair struct {
	*relation
	from, to *thing
	value    int
	state    pairState
	pointer  *int // once seen
	wasLast  bool // the death of its target left its source with none
}

func (p *pair) other(asSource bool) *thing {
	if asSource {
		return p.to
	}
	return p.from
}

// pairsOf returns those of r that have t on one side, and are in no later state than last.
func (m *model) pairsOf(r *relation, t *thing, asSource bool, last pairState) (list []*pair) {
	for _, p := range m.pairs {
		if p.relation == r && p.other(!asSource) == t && p.state <= last {
			list = append(list, p)
		}
	}
	return list
}

// listed returns what Targets or Sources must yield, and the last state in which it shows a pair.
func (m *model) listed(r *relation, t *thing, asSource bool) ([]*pair, pairState) {
	if live := m.pairsOf(r, t, asSource, begun); live != nil || !asSource && t.life == alive {
		return live, begun
	}
	return m.pairsOf(r, t, asSource, ended), ended
}

func (m *model) pairOf(r *relation, from, to *thing) *pair {
	for _, p := range m.pairsOf(r, from, true, replaced) {
		if p.to == to {
			return p
		}
	}
	return nil
}

func (m *model) mark(r *relation, t *thing, related bool) {
	m.edit(t, func() { t.related[r.index] = related })
}

func (m *model) beginPair(r *relation, from, to *thing, n int) {
	if from.life != alive || to.life != alive {
		return
	}
	former, p := m.pairOf(r, from, to), &pair{relation: r, from: from, to: to, value: n}
	if former != nil && former.state == begun {
		former.value = n
		return
	}
	if r == docked {
		for _, other := range m.pairsOf(r, from, true, ended) {
			if other.state == begun {
				m.endPair(other, entity.Changed)
				m.seen["pair replaced"]++
			}
			if other.state = replaced; m.hooks == 0 && m.audit["pair removed"] == nil {
				other.state = gone // no hook was pending when it ended
			}
		}
	}
	if former != nil {
		former.state, p.pointer = gone, former.pointer
		m.seen["pair begun again"]++
	}
	m.pairs = append(m.pairs, p)
	m.mark(r, from, true)
	m.announce(news{topic: "pair added", about: from, other: to, relation: r.typ, cause: entity.Changed})
}

func (m *model) endPair(p *pair, cause entity.Cause) {
	p.state = ended
	m.announce(news{topic: "pair removed", about: p.from, other: p.to, relation: p.typ, cause: cause})
}

func (m *model) endPairsOf(t *thing, cause entity.Cause) {
	for _, r := range relations {
		for _, p := range m.pairsOf(r, t, true, begun) {
			m.endPair(p, cause)
		}
		for _, p := range m.pairsOf(r, t, false, begun) {
			m.endPair(p, cause)
			p.wasLast, m.bereft = m.pairsOf(r, p.from, true, begun) == nil, append(m.bereft, p)
		}
	}
}

// mourn ends a change that destroyed: dependents die, and then the sources that live on leave their sets.
func (m *model) mourn(cause entity.Cause) {
	for k := 0; k < len(m.bereft); k++ {
		if p := m.bereft[k]; p.relation == partOf && p.from.life == alive && cause != entity.Teardown {
			m.kill(p.from, cause)
			m.seen["dependent died"]++
		}
	}
	for _, p := range m.bereft {
		if p.wasLast {
			m.mark(p.relation, p.from, false)
		}
	}
	m.bereft = nil
}

// withDependents adds to what goes with a scene its descendants and dependents, but for those that persist.
func (m *model) withDependents(going []*thing) []*thing {
	take := func(t *thing) {
		if t.life == alive && !t.persists() && !slices.Contains(going, t) {
			going = append(going, t)
		}
	}
	for k := 0; k < len(going); k++ {
		for _, child := range going[k].children {
			take(child)
		}
		for _, p := range m.pairsOf(partOf, going[k], false, begun) {
			if take(p.from); p.from.persists() {
				m.seen["dependent persisted"]++
			}
		}
	}
	return going
}

func (t *thing) persists() bool { return t != nil && (t.has(persistent) || t.parent.persists()) }

func (m *model) dropEndedPairs() {
	m.pairs = slices.DeleteFunc(m.pairs, func(p *pair) bool {
		if p.state != begun {
			p.state = gone
		}
		return p.state == gone
	})
}

// somePair picks the sides of a pair: one time in so many, of one that the model has.
func (m *model) somePair(oneIn int) (r *relation, from, to *thing) {
	if p := pick(m, m.pairs[max(0, len(m.pairs)-6):]); p != nil && m.chance(oneIn) {
		return p.relation, p.from, p.to
	}
	return pick(m, relations[:]), m.target(), m.target()
}

func (m *model) relate() {
	r, from, to := m.somePair(2)
	if m.chance(2) {
		to = m.target()
	}
	n := m.choose(1000)
	m.beginPair(r, from, to, n)
	m.expect(r.relate(from.e, to.e, n), "Relate returned nil")
}

func (m *model) unrelate() {
	r, from, to := m.somePair(1 + m.choose(2))
	p := m.pairOf(r, from, to)
	had := p != nil && p.state == begun
	if had {
		m.mark(r, from, len(m.pairsOf(r, from, true, begun)) > 1)
		m.endPair(p, entity.Changed)
	}
	m.expect(r.unrelate(from.e, to.e) == had, "the result of Unrelate", from, to)
}

func (m *model) loopOverPairs() {
	r, t, to := m.somePair(1)
	asSource := m.chance(2)
	if !asSource {
		t = to
	}
	due, shown := m.listed(r, t, asSource)
	next := func() (p *pair) {
		for ; p == nil && len(due) > 0; due = due[1:] {
			if due[0].state <= shown {
				p = due[0]
			} else {
				m.seen["pair ended in a loop"]++
			}
		}
		return p
	}
	defer m.catch()
	for other, n := range r.walk(t.e, asSource) {
		m.log("pair with %v", other.ID())
		p := next()
		m.expect(p != nil && p.other(asSource).e == other && p.value == *n, "promise 4: a loop gave the wrong pair", t, other)
		if m.script("loop", m.layer, 1); m.chance(20) {
			return
		}
	}
	m.expect(next() == nil, "promise 4: a pair was not visited", t)
}

// checkPairs checks one relation at a time, to keep the test quick.
func (m *model) checkPairs(t *thing) {
	r := relations[(t.serial+len(m.trace))%relationCount]
	for _, asSource := range []bool{true, false} {
		want, shown := m.listed(r, t, asSource)
		if shown == ended {
			m.seen["ended pair listed"] += len(want)
		}
		for other := range r.walk(t.e, asSource) {
			m.expect(len(want) > 0 && want[0].other(asSource).e == other, "Targets or Sources has a stranger", t, other)
			want = want[min(1, len(want)):]
		}
		m.expect(len(want) == 0, "Targets or Sources lacks one", t)
	}
	for _, p := range m.pairsOf(r, t, true, replaced) {
		n := r.find(t.e, p.to.e)
		m.expect(n != nil && *n == p.value, "promise 3: a pair cannot be read", t, p.to)
		m.expect(p.pointer == nil || p.pointer == n, "promise 5: a pair moved", t, p.to)
		p.pointer = n
	}
	last := m.things[len(m.things)-1]
	m.expect((r.find(t.e, last.e) != nil) == (m.pairOf(r, t, last) != nil), "Pair finds one that is gone", t, last)
}
