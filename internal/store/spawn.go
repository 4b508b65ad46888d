package store

import (
	"math/bits"
	"reflect"

	"github.com/orrery-ecs/orrery/internal/format/clone"
)

// Tag is a tag among the parts of a new entity.
type Tag string

// ChildOf is the parent among the parts of a new entity.
type ChildOf Entity

// Spawn makes an entity of parts: components, tags, a parent and prefabs.
func (s *Store) Spawn(parts []any) Entity {
	if s.lock != 0 && s.refuses("Spawn") {
		return Entity{}
	}
	r := &s.recipes[s.lastRecipe%recipeCount]
	if !r.fits(parts) || r.tagged && !r.tagsFit(parts) {
		if r = s.findRecipe("Spawn", parts); r == nil {
			return s.spawnTree(parts)
		}
	}
	return s.spawn(r, parts)
}

// spawn makes an entity of parts, which fit r.
func (s *Store) spawn(r *recipe, parts []any) Entity {
	if len(s.limbo) > 0 && !s.holding() {
		s.release()
	}
	sh := r.shape
	if sh.pool.hot == nil {
		s.findVacancy(sh.pool)
	}
	word := sh.pool.hot
	bit := word.vacant & -word.vacant
	word.occupy(bit)
	i := word.first | uint32(bits.TrailingZeros64(bit|1<<63))
	sl := &s.realm.slots[i]
	sl.shape, sl.layer, sl.timeline = sh.id, s.spawnLayer(), s.timeline
	e := Entity{s.realm, i, sl.gen}
	s.live++
	if r.hasTags {
		sh.tags.reach(i, i+1)
	}
	if word.owners != nil {
		word.owners[i&pageMask] = e.gen
	} else {
		s.claimAll(word, i, e.gen)
	}
	if r.bytes {
		steps := r.steps[:len(parts)]
		for k := range parts {
			if c := steps[k].column; c != nil {
				copySmall(inPage(c.pages[i>>pageBits].data, i, c.size), *dataOf(&parts[k]), c.size)
			}
		}
	} else {
		s.fill(e, parts)
	}

	if s.mustQueue() {
		s.enter(e, sh, Spawned)
		s.settle()
		return e
	}
	for _, set := range sh.sets {
		if !set.joinQuickly(i>>6, bit) {
			set.join(i>>6, bit, 1)
		}
	}
	if sh.version != s.setsVersion {
		s.renewCalls(sh)
	}
	if len(sh.births) > 0 {
		s.fire(sh.births, e, Spawned)
	}
	s.settle()
	return e
}

// enter puts a new entity in its sets.
func (s *Store) enter(e Entity, sh *shape, cause Cause) {
	for _, set := range sh.sets {
		set.join(e.slot>>6, 1<<(e.slot&63), 1)
		set.tell(e.slot, cause)
	}
	if s.listening != 0 {
		s.noteBirth(e, sh, cause)
	}
}

// spawnLayer returns the scene that owns an entity spawned now.
func (s *Store) spawnLayer() uint16 {
	if s.topLayer == 0 || s.rt.Current.Layer == 0 {
		return s.topLayer
	}
	return min(s.rt.Current.Layer, s.topLayer)
}

// Add gives e the parts as one change.
func (e Entity) Add(parts []any) {
	s, from := e.edit("Add")
	if s == nil {
		return
	}
	if hasTree(parts) {
		s.addTree(e, parts)
		return
	}
	to := s.extend("Add", from, parts)
	s.fill(e, parts)
	s.move(e.slot, from, to, Changed)
	if s.listening != 0 {
		s.noteParts(e, to, from, ComponentAdded, TagAdded, Changed)
	}
	s.settle()
}

// extend returns the shape that has both sh and parts. It changes no entity,
// so a panic over a bad part leaves nothing half made.
func (s *Store) extend(op string, sh *shape, parts []any) *shape {
	for _, part := range parts {
		c := s.byValue.find(keyOf(part))
		if c == nil {
			switch part := part.(type) {
			case Tag:
				if ed := s.tagEdge(sh, string(part)); ed.adds {
					sh = ed.to
				}
				continue
			case ChildOf:
				continue
			case *Prefab:
				sh = s.extend(op, sh, part.check(op).parts)
				continue
			}
			refuseRelated(op, part)
			c = s.Column(op, reflect.TypeOf(part))
		}
		if !sh.has(c) {
			sh = s.columnEdge(sh, c).to
		}
	}
	return sh
}

// fill writes parts, which extend has seen, to e.
func (s *Store) fill(e Entity, parts []any) {
	for _, part := range parts {
		if c := s.byValue.find(keyOf(part)); c != nil {
			c.claim(e.slot, e.gen)
			c.write(e.slot, part)
			continue
		}
		switch part := part.(type) {
		case ChildOf:
			if err := s.setParent(e, Entity(part)); err != nil {
				s.Later(func() { s.rt.Report(err) })
			}
		case *Prefab:
			s.stamp(e, part.parts)
		}
	}
}

// stamp is fill for the parts of a prefab, which must not share slices or maps
// with the entity.
func (s *Store) stamp(e Entity, parts []any) {
	s.fill(e, parts)
	for _, part := range parts {
		if c := s.byValue.find(keyOf(part)); c != nil && c.pointers {
			clone.Detach(c.value(e.slot))
		}
	}
}
