package store

import (
	"reflect"
	"sync"

	"github.com/orrery-ecs/orrery/internal/format/clone"
	"github.com/orrery-ecs/orrery/internal/format/refs"
)

// layout is a prefab's tree as a list, with its Refs looked up.
type layout struct {
	members []member
	// scopes has, for each member that paths start from, the member that each Ref means.
	scopes []map[uint64]int
}

// member is an entity of a prefab. Each comes before its children.
type member struct {
	branch
	flat     *Prefab // its parts alone
	parent   int
	children []int
	holders  []holder
	pairs    []memberPair
}

// memberPair is a plannedPair, and the scope of its Refs.
type memberPair struct {
	*plannedPair
	scope int
}

// holder is a value with Refs in it.
type holder struct {
	typ   reflect.Type
	scope int
}

// layoutOnce puts the work off until a prefab is used, since most trees are only a part of another.
type layoutOnce struct {
	sync.Once
	*layout
}

// layout returns that of a prefab which is neither flat nor open.
func (p *Prefab) layout() *layout {
	once := &p.tree.layout
	once.Do(func() { once.layout = layOut(p) })
	return once.layout
}

func layOut(p *Prefab) *layout {
	l := &layout{}
	l.list(branch{prefab: p}, -1)
	l.link(0, nil, map[int]int{})
	return l
}

func (l *layout) list(b branch, parent int) {
	at := len(l.members)
	l.members = append(l.members, member{branch: b, flat: &Prefab{parts: b.prefab.parts}, parent: parent})
	if b.prefab.isFlat() {
		return
	}
	for _, child := range b.prefab.tree.children {
		l.members[at].children = append(l.members[at].children, len(l.members))
		l.list(child, at)
	}
}

// link looks up the Refs of a member and its descendants.
func (l *layout) link(at int, ancestors []int, scopeOf map[int]int) {
	m, line := &l.members[at], append(ancestors, at)
	if m.prefab.isFlat() {
		return
	}
	lookUp := func(held links) holder {
		start := line[len(line)-1-held.up]
		scope, known := scopeOf[start]
		if !known {
			scope, scopeOf[start] = len(l.scopes), len(l.scopes)
			l.scopes = append(l.scopes, map[uint64]int{})
		}
		for _, ref := range held.refs {
			l.scopes[scope][ref] = l.follow(start, pathOf(ref))
		}
		return holder{held.typ, scope}
	}
	for _, held := range m.prefab.tree.links {
		m.holders = append(m.holders, lookUp(held))
	}
	for i := range m.prefab.tree.pairs {
		pair := &m.prefab.tree.pairs[i]
		m.pairs = append(m.pairs, memberPair{pair, lookUp(pair.links).scope})
	}
	m.pairs = l.withoutOverridden(m.pairs)
	for _, child := range m.children {
		l.link(child, line, scopeOf)
	}
}

// withoutOverridden puts each pair in the place of an earlier one that it would overwrite or end.
func (l *layout) withoutOverridden(pairs []memberPair) (kept []memberPair) {
	type key struct {
		relation reflect.Type
		member   int
		outsider uint64
	}
	places := map[key]int{}
	for _, pair := range pairs {
		k := key{relation: pair.typ}
		switch at, inside := l.scopes[pair.scope][pair.target]; {
		case IsExclusive(pair.typ): // whatever the target
		case inside:
			k.member = at
		default:
			k.member, k.outsider = -1, pair.target
		}
		if at, seen := places[k]; seen {
			kept[at] = pair
		} else {
			places[k], kept = len(kept), append(kept, pair)
		}
	}
	return kept
}

// rewriters returns, for each scope, what turns its Refs into the IDs that idOf gives the members.
func (l *layout) rewriters(idOf func(member int) uint64) []refs.Rewriter {
	list := make([]refs.Rewriter, len(l.scopes))
	for i, targets := range l.scopes {
		list[i].Map = func(id uint64) uint64 {
			if at, ok := targets[id]; ok {
				return idOf(at)
			}
			return id
		}
	}
	return list
}

// made returns the target and a value of its own for one copy of the pair.
func (p memberPair) made(rewriters []refs.Rewriter) (target uint64, value reflect.Value) {
	value = clone.Shallow(reflect.ValueOf(p.value))
	clone.Detach(value)
	rewriters[p.scope].Rewrite(value)
	return rewriters[p.scope].Map(p.target), value
}

// follow returns the member at the end of a path that has been checked.
func (l *layout) follow(from int, path string) int {
	places, _ := l.members[from].prefab.steps(path)
	for _, place := range places {
		from = l.members[from].children[place]
	}
	return from
}
