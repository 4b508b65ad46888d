package store

import (
	"reflect"
	"slices"

	"github.com/orrery-ecs/orrery/internal/format/clone"
)

// Member is an entity of a prefab, as a file needs it. Its values are copies that can be set.
type Member struct {
	Label      string
	Inactive   bool
	Parent     Entity // of the first member alone
	Children   []int
	Tags       []string // sorted
	Components []reflect.Value
	// Pairs are in the order of relating, and Targets has the target of each.
	Pairs   []reflect.Value
	Targets []uint64
}

// Members takes p apart. Its own entity is the first, and each comes before its children.
// A Ref becomes what idOf gives for its member.
func Members(p *Prefab, idOf func(member int) uint64) []Member {
	const op = "WithPrefabs"
	l := layOut(p.check(op).bound(op))
	rewriters, members := l.rewriters(idOf), make([]Member, len(l.members))
	for i, from := range l.members {
		m := &members[i]
		m.Label, m.Inactive, m.Children = from.label, from.inactive, from.children
		for _, part := range from.flat.parts {
			m.add(part)
		}
		slices.Sort(m.Tags)
		m.Tags = slices.Compact(m.Tags)
		for _, h := range from.holders {
			at := slices.IndexFunc(m.Components, func(v reflect.Value) bool { return v.Type() == h.typ })
			rewriters[h.scope].Rewrite(m.Components[at])
		}
		for _, pair := range from.pairs {
			target, value := pair.made(rewriters)
			m.Targets, m.Pairs = append(m.Targets, target), append(m.Pairs, value)
		}
	}
	return members
}

func (m *Member) add(part any) {
	switch part := part.(type) {
	case Tag:
		m.Tags = append(m.Tags, string(part))
	case ChildOf:
		m.Parent = Entity(part)
	default:
		m.Components = append(m.Components, clone.Shallow(reflect.ValueOf(part)))
	}
}
