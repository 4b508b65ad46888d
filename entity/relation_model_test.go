package entity_test

import (
	"bytes"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/save"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

// numbered is a relation of each kind, whose value is a number.
type numbered[Kind any] struct {
	Kind Kind `orrery:"transient"`
	N    int
}

type bothKinds struct {
	entity.Exclusive
	entity.Dependent
}

// relationKind is the API of one relation, with its values as pointers to their numbers.
type relationKind struct {
	exclusive, dependent bool
	typ, related         entity.Type
	register             func(*entity.Store, string) error
	relate               func(from, to entity.Entity, n int) *int
	unrelate             func(from, to entity.Entity) bool
	pair                 func(from, to entity.Entity) *int
	others               [2]func(entity.Entity) iter.Seq2[entity.Entity, *int] // targets, sources
}

func kindOf[K any](exclusive, dependent bool) *relationKind {
	type R = numbered[K]
	numbers := func(pairs func(entity.Entity) iter.Seq2[entity.Entity, *R]) func(entity.Entity) iter.Seq2[entity.Entity, *int] {
		return func(e entity.Entity) iter.Seq2[entity.Entity, *int] {
			return func(yield func(entity.Entity, *int) bool) {
				pairs(e)(func(other entity.Entity, v *R) bool { return yield(other, &v.N) })
			}
		}
	}
	k := &relationKind{exclusive: exclusive, dependent: dependent, typ: entity.TypeOf[R](), related: entity.Related[R](), unrelate: entity.Unrelate[R]}
	k.register = func(s *entity.Store, name string) error { return entity.Register(s, name, R{}) }
	k.relate = func(from, to entity.Entity, n int) *int { return &entity.Relate(from, to, R{N: n}).N }
	k.pair = func(from, to entity.Entity) *int {
		if v := entity.Pair[R](from, to); v != nil {
			return &v.N
		}
		return nil
	}
	k.others[0], k.others[1] = numbers(entity.Targets[R]), numbers(entity.Sources[R])
	return k
}

var relationKinds = []*relationKind{
	kindOf[struct{}](false, false), kindOf[entity.Exclusive](true, false),
	kindOf[entity.Dependent](false, true), kindOf[bothKinds](true, true),
}

type pairKey struct {
	kind *relationKind
	ends [2]entity.ID
}

type modelPair struct {
	pairKey
	n     int
	value *int
}

// pairModel plays a random program on a world, and on plain lists.
type pairModel struct {
	t    *testing.T
	w    *worldtest.World
	rand *rand.Rand

	ids     []entity.ID // the living
	parents map[entity.ID]entity.ID
	pairs   []*modelPair // in the order of relating

	sets      map[*relationKind]*entity.Set
	told      map[pairKey]bool // by the sets' hooks; only the source counts
	announced map[pairKey]bool
	crowd     int // how many entities the program aims at
	budget    int // how many more steps hooks and loop bodies may take
}

func newPairModel(t *testing.T, seed uint64) *pairModel {
	m := &pairModel{
		t: t, w: worldtest.New(t), rand: rand.New(rand.NewPCG(seed, 0)), crowd: []int{3, 12, 80}[seed%3],
		parents: map[entity.ID]entity.ID{}, sets: map[*relationKind]*entity.Set{},
		told: map[pairKey]bool{}, announced: map[pairKey]bool{},
	}
	for i, k := range relationKinds {
		require.NoError(t, k.register(m.w.Store(), fmt.Sprint(i)))
		require.NoError(t, m.w.AddSystem(system.Func(fmt.Sprint(i), func(s *system.Setup) error {
			m.sets[k] = s.Watch(entity.Query{Required: []entity.Type{k.related}}, m.hook(k, true), m.hook(k, false))
			return nil
		})))
	}
	if seed%2 == 0 {
		world.PairAdded.On(m.w.Events(), m.listener(true))
		world.PairRemoved.On(m.w.Events(), m.listener(false))
	} else {
		m.announced = nil
	}
	return m
}

func (m *pairModel) must(ok bool, rule string) {
	if !ok {
		m.t.Helper()
		m.t.Fatal(rule)
	}
}

func (m *pairModel) hook(k *relationKind, joins bool) func(entity.Entity) {
	return func(e entity.Entity) {
		key := pairKey{k, [2]entity.ID{e.ID()}}
		m.must(m.told[key] != joins, "hooks pair")
		m.told[key] = joins
		n := 0
		for range k.others[0](e) {
			n++
		}
		m.must(n == 1 || n > 1 && !k.exclusive, "a hook can read the targets")
		m.meddle()
	}
}

func (m *pairModel) listener(begins bool) func(world.PairEvent) {
	return func(ev world.PairEvent) {
		k := relationKinds[slices.IndexFunc(relationKinds, func(k *relationKind) bool { return k.typ == ev.Type })]
		key := pairKey{k, [2]entity.ID{ev.Source, ev.Target}}
		m.must(m.announced[key] != begins, "events pair")
		m.announced[key] = begins
		m.must(k.pair(m.w.Entity(ev.Source), m.w.Entity(ev.Target)) != nil, "a listener can read the pair")
		m.meddle()
	}
}

func (m *pairModel) meddle() {
	if m.budget > 0 && m.rand.IntN(3) == 0 {
		m.budget--
		m.step()
	}
}

// pick favours the oldest entity, so that its lists grow long.
func (m *pairModel) pick() entity.ID { return m.ids[m.rand.IntN(len(m.ids))*min(m.rand.IntN(3), 1)] }

func (m *pairModel) find(key pairKey) int {
	return slices.IndexFunc(m.pairs, func(p *modelPair) bool { return p.pairKey == key })
}

func (m *pairModel) listed(k *relationKind, side int, id entity.ID) (list []*modelPair) {
	for _, p := range m.pairs {
		if p.kind == k && p.ends[side] == id {
			list = append(list, p)
		}
	}
	return list
}

func (m *pairModel) step() {
	if len(m.ids) < m.crowd {
		m.spawn()
		return
	}
	k := relationKinds[max(0, m.rand.IntN(12)-8)]
	switch roll := m.rand.IntN(1000); {
	case roll < 600:
		m.relate(pairKey{k, [2]entity.ID{m.pick(), m.pick()}})
	case roll < 700:
		m.unrelate(pairKey{k, [2]entity.ID{m.pick(), m.pick()}})
	case roll < 900 && len(m.pairs) > 0:
		m.unrelate(m.pairs[m.rand.IntN(len(m.pairs))].pairKey)
	case roll < 980:
		m.loop(k, m.rand.IntN(2), m.pick())
	case roll < 998:
		id := m.ids[m.rand.IntN(len(m.ids))]
		m.kill(id)
		m.w.Entity(id).Destroy()
	default:
		k = relationKinds[1+m.rand.IntN(3)]
		for _, id := range slices.Collect(m.sets[k].All()) {
			m.kill(id.ID())
		}
		m.sets[k].DestroyAll()
	}
}

func (m *pairModel) spawn() {
	var parent entity.ID
	if len(m.ids) > 0 && m.rand.IntN(5) == 0 {
		parent = m.pick()
	}
	id := m.w.Spawn(entity.ChildOf(m.w.Entity(parent))).ID()
	m.ids, m.parents[id] = append(m.ids, id), parent
}

func (m *pairModel) relate(key pairKey) {
	if m.find(key) < 0 {
		m.pairs = slices.DeleteFunc(m.pairs, func(p *modelPair) bool {
			return key.kind.exclusive && p.kind == key.kind && p.ends[0] == key.ends[0]
		})
		m.pairs = append(m.pairs, &modelPair{pairKey: key})
	}
	p := m.pairs[m.find(key)]
	p.n = m.rand.Int()
	value := key.kind.relate(m.w.Entity(key.ends[0]), m.w.Entity(key.ends[1]), p.n)
	m.must(p.value == nil || p.value == value || !slices.Contains(m.pairs, p), "overwriting keeps the address")
	p.value = value
}

func (m *pairModel) unrelate(key pairKey) {
	i := m.find(key)
	if i >= 0 {
		m.pairs = slices.Delete(m.pairs, i, i+1)
	}
	m.must(key.kind.unrelate(m.w.Entity(key.ends[0]), m.w.Entity(key.ends[1])) == (i >= 0), "Unrelate tells whether there was a pair")
}

func (m *pairModel) kill(id entity.ID) {
	if !slices.Contains(m.ids, id) {
		return
	}
	m.ids = slices.DeleteFunc(m.ids, func(other entity.ID) bool { return other == id })
	doomed := slices.DeleteFunc(slices.Clone(m.ids), func(other entity.ID) bool { return m.parents[other] != id })
	m.pairs = slices.DeleteFunc(m.pairs, func(p *modelPair) bool {
		if p.kind.dependent && p.ends[1] == id {
			doomed = append(doomed, p.ends[0])
		}
		return p.ends[0] == id || p.ends[1] == id
	})
	for _, other := range doomed {
		m.kill(other)
	}
}

// loop changes the world as it goes, and at times ends each pair that it visits.
func (m *pairModel) loop(k *relationKind, side int, id entity.ID) {
	due, clears := m.listed(k, side, id), m.rand.IntN(12) == 0
	if len(due) == 0 {
		return // inside a hook, it would show what has ended
	}
	hasEnded := func(p *modelPair) bool { return !slices.Contains(m.pairs, p) }
	for other, n := range k.others[side](m.w.Entity(id)) {
		due = slices.DeleteFunc(due, hasEnded)
		m.must(len(due) > 0 && due[0].ends[1-side] == other.ID() && due[0].n == *n, "a loop visits what has stayed, in order")
		if clears {
			m.unrelate(due[0].pairKey)
		}
		due = due[1:]
		m.meddle()
	}
	m.must(len(slices.DeleteFunc(due, hasEnded)) == 0, "a loop visits all that has stayed")
}

func (m *pairModel) reload() {
	var file bytes.Buffer
	m.budget = 0
	require.NoError(m.t, save.Write(m.w.World, &file))
	require.NoError(m.t, save.Read(m.w.World, &file))
	for _, p := range m.pairs {
		p.value = nil
	}
}

func (m *pairModel) check() {
	m.must(m.w.EntityCount() == len(m.ids), "the right entities live")
	for _, p := range m.pairs {
		value := p.kind.pair(m.w.Entity(p.ends[0]), m.w.Entity(p.ends[1]))
		m.must(value != nil && *value == p.n && (p.value == nil || p.value == value), "a pair keeps its value and its address")
		m.must(m.announced == nil || m.announced[p.pairKey], "each pair is announced")
	}
	for key, begun := range m.announced {
		m.must(!begun || m.find(key) >= 0, "each end is announced")
		if !begun {
			delete(m.announced, key)
		}
	}
	for _, k := range relationKinds {
		for _, id := range m.ids {
			e, related := m.w.Entity(id), len(m.listed(k, 0, id)) > 0
			m.must(e.Alive() && len(e.Types()) == 0, "a relation is no component")
			m.must(m.sets[k].Has(e) == related && m.told[pairKey{k, [2]entity.ID{id}}] == related, "sets are true")
			stranger := pairKey{k, [2]entity.ID{id, m.ids[0]}}
			m.must((k.pair(e, m.w.Entity(m.ids[0])) != nil) == (m.find(stranger) >= 0), "Pair finds only pairs")
			for side := range 2 {
				due := m.listed(k, side, id)
				for other := range k.others[side](e) {
					m.must(len(due) > 0 && due[0].ends[1-side] == other.ID(), "both sides are in the order of relating")
					due = due[1:]
				}
				m.must(len(due) == 0, "both sides are whole")
			}
		}
	}
}

func TestRelationsAgreeWithAPlainModel(t *testing.T) {
	for seed := range uint64(18) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			m := newPairModel(t, seed)
			play := func() {
				for range 25 {
					m.budget = 6
					m.step()
				}
			}
			for range 80 {
				switch m.rand.IntN(16) {
				case 0:
					m.reload()
				case 1, 2, 3, 4:
					inFrame(t, m.w, play)
				default:
					play()
				}
				m.check()
			}
		})
	}
}
