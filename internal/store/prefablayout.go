package store

import (
	"reflect"
	"sync"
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
	for _, child := range m.children {
		l.link(child, line, scopeOf)
	}
}

// follow returns the member at the end of a path that has been checked.
func (l *layout) follow(from int, path string) int {
	places, _ := l.members[from].prefab.steps(path)
	for _, place := range places {
		from = l.members[from].children[place]
	}
	return from
}
