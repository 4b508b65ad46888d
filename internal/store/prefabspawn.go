package store

import (
	"reflect"
	"slices"
)

// hasTree reports whether a prefab that is not flat is among parts.
func hasTree(parts []any) bool {
	for _, part := range parts {
		if p, ok := part.(*Prefab); ok && p != nil && !p.isFlat() {
			return true
		}
	}
	return false
}

// spawnTree is Spawn for parts with a tree among them.
func (s *Store) spawnTree(parts []any) (e Entity) {
	flat, whole := splitTree("Spawn", parts)
	s.Batch(func() {
		e = s.Spawn(flat)
		s.complete(e, whole)
	})
	return e
}

// addTree is Entity.Add for parts with a tree among them.
func (s *Store) addTree(e Entity, parts []any) {
	flat, whole := splitTree("Add", parts)
	s.Batch(func() {
		e.Add(flat)
		s.complete(e, whole)
	})
}

// spawnTrees is SpawnMany for a prefab that is not flat.
func (s *Store) spawnTrees(n int, p *Prefab, setup func(int, Entity)) {
	whole := p.bound("SpawnMany")
	s.SpawnMany(n, &Prefab{parts: p.parts}, func(i int, e Entity) {
		if s.complete(e, whole); setup != nil {
			setup(i, e)
		}
	})
}

// splitTree returns what parts give the entity itself, and a prefab with the rest, as
// NewPrefab would make it. It changes nothing, so it is the place to panic.
func splitTree(op string, parts []any) (flat []any, whole *Prefab) {
	flat = slices.Clone(parts)
	alone := true // one prefab has the whole tree and all the Refs
	for i, part := range parts {
		if p, ok := part.(*Prefab); !ok {
			alone = alone && (part == nil || refsIn(reflect.ValueOf(part)) == nil)
		} else if !p.check(op).isFlat() {
			alone = alone && whole == nil && !p.isOpen()
			flat[i], whole = &Prefab{parts: p.parts}, p
		}
	}
	if !alone {
		whole = gather(op, parts).bound(op)
	}
	return flat, whole
}

// copyTree is the work of complete.
func (s *Store) copyTree(e Entity, p *Prefab) {
	l := p.layout()
	copies := s.spawnMembers(e, l.members)
	rewriters := l.rewriters(func(at int) uint64 { return copies[at].ID() })
	for i := range l.members {
		for _, h := range l.members[i].holders {
			if v := copies[i].Pointer(h.typ); v.IsValid() { // SpawnMany's setup may have taken it
				rewriters[h.scope].Rewrite(v.Elem())
			}
		}
		for _, pair := range l.members[i].pairs {
			target, value := pair.made(rewriters)
			pair.relate(copies[i], s.Lookup(target), value)
		}
	}
}

// spawnMembers returns root and a new entity for each further member, all of root's scene.
func (s *Store) spawnMembers(root Entity, members []member) []Entity {
	copies, parts := make([]Entity, len(members)), make([]any, 2)
	copies[0] = root
	for i := 1; i < len(members); i++ {
		m := &members[i]
		parts[0], parts[1] = m.flat, ChildOf(copies[m.parent])
		copies[i] = s.Spawn(parts)
		copies[i].SetLayer(root.Layer())
		copies[i].SetActive(!m.inactive)
	}
	return copies
}
