package store

import "slices"

// edge is the cached effect of toggling one component, tag or flag on a shape.
type edge struct {
	to   *shape
	adds bool // whether to has what the first shape lacks

	version       uint64     // the Store.setsVersion that the rest is true for
	flips         []*Set     // the sets that an entity joins or leaves, in hook order
	joins, leaves []*Set     // flips, taken apart
	calls         []hookCall // for those of flips that have hooks
}

// toggled returns a copy of a sorted list with v put in or taken out.
func toggled[T any](list []T, v T, compare func(T, T) int) (result []T, added bool) {
	i, found := slices.BinarySearchFunc(list, v, compare)
	if found {
		return slices.Concat(list[:i], list[i+1:]), false
	}
	return slices.Concat(list[:i], []T{v}, list[i:]), true
}

func (s *Store) columnEdge(sh *shape, c *Column) *edge {
	return inline(func() *edge {
		if uint(c.id) < uint(len(sh.columnEdges)) && sh.columnEdges[c.id] != nil {
			return sh.columnEdges[c.id]
		}
		return s.newColumnEdge(sh, c)
	})
}

func (s *Store) newColumnEdge(sh *shape, c *Column) *edge {
	columns, adds := toggled(sh.columns, c, byColumnID)
	sh.columnEdges = grown(sh.columnEdges, c.id+1)
	sh.columnEdges[c.id] = &edge{to: s.intern(&shape{columns: columns, tags: sh.tags, inactive: sh.inactive}), adds: adds}
	return sh.columnEdges[c.id]
}

func (s *Store) tagEdge(sh *shape, tag string) *edge {
	ed := sh.tagEdges[tag]
	if ed == nil {
		to := &shape{columns: sh.columns, tags: s.tagSets.intern(sh.tags.toggled(tag)), inactive: sh.inactive}
		if s.sets.mentions[tag] == 0 {
			to.sets = append([]*Set{}, sh.sets...)
		}
		ed = &edge{to: s.intern(to), adds: to.tags.n > sh.tags.n}
		if sh.tagEdges == nil {
			sh.tagEdges = map[string]*edge{}
		}
		sh.tagEdges[tag] = ed
	}
	return ed
}

func (s *Store) activeEdge(sh *shape) *edge {
	if sh.activeEdge == nil {
		sh.activeEdge = &edge{to: s.intern(&shape{columns: sh.columns, tags: sh.tags, inactive: !sh.inactive})}
	}
	return sh.activeEdge
}

// cross moves the entity in slot i from one shape along an edge.
func (s *Store) cross(i uint32, from *shape, ed *edge) {
	s.realm.slots[i].shape = ed.to.id
	for _, set := range s.flips(from, ed) {
		set.flip(i, Changed)
	}
}

// crossUntold is cross for a caller that then fires ed.calls.
func (s *Store) crossUntold(sl *slot, i uint32, from *shape, ed *edge) {
	inline(func() (none struct{}) {
		sl.shape = ed.to.id
		if ed.version != s.setsVersion {
			s.renewEdge(from, ed)
		}
		for _, set := range ed.leaves {
			set.leave(i>>6, 1<<(i&63), 1)
		}
		for _, set := range ed.joins {
			if !set.joinQuickly(i>>6, 1<<(i&63)) {
				set.join(i>>6, 1<<(i&63), 1)
			}
		}
		return none
	})
}

// flips returns the sets that an entity joins or leaves along an edge, in hook order.
func (s *Store) flips(from *shape, ed *edge) []*Set {
	if ed.version != s.setsVersion {
		s.renewEdge(from, ed)
	}
	return ed.flips
}

func (s *Store) renewEdge(from *shape, ed *edge) {
	if s.busy > 0 { // fire may be going through the old list
		ed.calls = nil
	}
	ed.flips, ed.version = difference(ed.flips[:0], from.sets, ed.to.sets), s.setsVersion
	ed.joins, ed.leaves, ed.calls = ed.joins[:0], ed.leaves[:0], ed.calls[:0]
	for _, set := range ed.flips {
		_, joining := slices.BinarySearchFunc(ed.to.sets, set, byRank)
		if ed.calls = withCall(ed.calls, set, joining); joining {
			ed.joins = append(ed.joins, set)
		} else {
			ed.leaves = append(ed.leaves, set)
		}
	}
}

// renewCalls brings sh.births and sh.deaths up to date. No hook may be running.
func (s *Store) renewCalls(sh *shape) {
	sh.births, sh.deaths, sh.version = sh.births[:0], sh.deaths[:0], s.setsVersion
	for _, set := range sh.sets {
		sh.births, sh.deaths = withCall(sh.births, set, true), withCall(sh.deaths, set, false)
	}
}

// move is cross for two shapes that may be several edges apart.
func (s *Store) move(i uint32, from, to *shape, cause Cause) {
	s.realm.slots[i].shape = to.id
	to.tags.reach(i, i+1)
	var room [16]*Set
	for _, set := range difference(room[:0], from.sets, to.sets) {
		set.flip(i, cause)
	}
}

// difference appends the sets that are in just one of two lists in hook order.
func difference(out, a, b []*Set) []*Set {
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0] == b[0]:
			a, b = a[1:], b[1:]
		case byRank(a[0], b[0]) < 0:
			out, a = append(out, a[0]), a[1:]
		default:
			out, b = append(out, b[0]), b[1:]
		}
	}
	return append(append(out, a...), b...)
}
