package physics3d

import (
	"math/bits"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/gfx/affine"
	"github.com/orrery-ecs/orrery/system/internal/pose"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

// roster has a part for each member, and knows which of them a sync must look at. A static one
// sleeps until something happens to it or to an ancestor.
type roster struct {
	members, statics *entity.Set
	poses            *pose.Cache
	states           *entity.Private[rosterState]

	parts  []*part // by id; one that is spare has no entity
	spare  []int32
	awake  []*part
	joined []*part
	fresh  []*part
	// stirred are to be looked at with their descendants. If there were too many, allStirred is set.
	stirred    []entity.Entity
	allStirred bool
	anchors    []anchor
	syncs      uint64
	signatures uint64 // the sum for all parts
	// unlisten is set while anything is static.
	unlisten func()
}

type rosterState struct {
	part      *part
	stirredIn uint64 // a sync
	anchor    bool
}

// anchor is the parent of a static entity, and is not static itself. Each sync looks at it.
type anchor struct {
	entity entity.Entity
	stamp  uint64
}

const staticMark pose.Marks = 1

func (s *Space) listen() {
	store := s.world.Store()
	s.members, s.states = s.system.Entities(), entity.NewPrivate[rosterState](store).Transient()
	s.statics = s.system.Watch(entity.Query{Required: entity.Types(transform.Static{})}, s.stir, s.stir)
	s.poses = pose.NewCache(store, func(m *mgl64.Mat4, e entity.Entity) {
		t := s.localOf(e)
		affine.Set(m, &t.Position, &t.Rotation, &t.Scale)
	})
	s.poses.HandDown(func(e entity.Entity) pose.Marks {
		if s.statics.Has(e) {
			return staticMark
		}
		return 0
	})
	store.WatchParents(s.stir)
	entity.WatchRewrites[transform.Transform](store, s.rewritten)
	entity.WatchRewrites[Collider](store, s.rewritten)
	s.meshes = meshes{world: s.world, rewritten: s.rewritten}
}

// rewritten hears of a restore's edits, which only what is static would miss.
func (s *Space) rewritten(e entity.Entity) {
	if s.unlisten != nil {
		s.stir(e)
	}
}

func (s *Space) stir(e entity.Entity) {
	if len(s.stirred) > 2*len(s.parts)+1024 { // Nobody has synced for long.
		s.stirred, s.allStirred = s.stirred[:0], true
	}
	s.stirred = append(s.stirred, e)
}

// partOf returns e's part, or nil.
func (s *Space) partOf(e entity.Entity) *part {
	if state := s.states.Get(e); state != nil {
		return state.part
	}
	return nil
}

// admit gives a member a part, which the next sync places.
func (s *Space) admit(e entity.Entity) {
	state := s.states.Ensure(e)
	if state.part != nil {
		return
	}
	if len(s.spare) == 0 {
		s.spare = append(s.spare, int32(len(s.parts)))
		s.parts = append(s.parts, &part{id: int32(len(s.parts))})
	}
	p := s.parts[s.spare[len(s.spare)-1]]
	s.spare = s.spare[:len(s.spare)-1]
	if !p.due { // Otherwise it is still listed.
		p.due, s.joined = true, append(s.joined, p)
	}
	p.entity, state.part = e, p
	s.signatures += signature(e, 1)
}

func (s *Space) drop(p *part) {
	s.count(p, -1)
	s.setAwake(p, false)
	s.index.Remove(p.id)
	s.meshes.release(p)
	s.faults.Forget(p.entity)
	s.signatures -= signature(p.entity, 1)
	if state := s.states.Get(p.entity); state != nil && state.part == p {
		state.part = nil
	}
	*p, s.spare = part{id: p.id, due: p.due, fresh: p.fresh}, append(s.spare, p.id)
}

func (s *Space) setAwake(p *part, awake bool) {
	switch {
	case awake && p.awake == 0:
		s.awake = append(s.awake, p)
		p.awake = int32(len(s.awake))
	case !awake && p.awake != 0:
		last := s.awake[len(s.awake)-1]
		s.awake[p.awake-1], last.awake = last, p.awake
		s.awake, p.awake = s.awake[:len(s.awake)-1], 0
	}
}

// sync brings all parts up to date. It runs no code of the game's.
func (s *Space) sync() {
	s.syncs++
	s.poses.Begin()
	s.followMarkers()
	s.checkAnchors()
	s.reviewStirred()
	for i := 0; i < len(s.awake); {
		if p := s.awake[i]; s.members.Has(p.entity) {
			s.look(p)
			i++
		} else {
			s.drop(p)
		}
	}
	if s.missedHooks() {
		s.callRoll()
	}
	for _, p := range s.joined {
		if p.due && s.members.Has(p.entity) {
			if s.review(p); p.awake == 0 && !p.fresh {
				p.fresh, s.fresh = true, append(s.fresh, p)
			}
		} else if p.due && p.entity != (entity.Entity{}) {
			s.drop(p)
		}
		p.due = false
	}
	s.joined = s.joined[:0]
}

// settleFresh follows a sync, and looks once more at the static parts that are new. A game may
// spawn a tree, cast a ray for the ground, and only then put the tree there.
func (s *Space) settleFresh() {
	for _, p := range s.fresh {
		if p.fresh = false; s.members.Has(p.entity) {
			s.look(p)
		}
	}
	s.fresh = s.fresh[:0]
}

// missedHooks reports whether members have joined or left whose hooks are still to come.
func (s *Space) missedHooks() bool {
	if len(s.parts)-len(s.spare) != s.members.Len() {
		return true
	}
	if s.system.Cause() == 0 {
		return false
	}
	var sum uint64 // The running hook may have swapped one for another.
	for chunk := range s.members.Chunks() {
		sum += signature(chunk.Entity(0), chunk.Len())
	}
	return sum != s.signatures
}

// signature hashes a run of n slots, so that the sum over any slots is the same however they are cut into runs.
func signature(first entity.Entity, n int) uint64 {
	hash := func(slot uint64) uint64 {
		high, low := bits.Mul64(slot*0x9e3779b97f4a7c15, slot^0xbf58476d1ce4e5b9)
		return high ^ low
	}
	slot := uint64(uint32(first.ID()))
	return hash(slot+uint64(n)) - hash(slot)
}

// callRoll finds who has joined or left while the hooks are still to come, for a query from another hook.
func (s *Space) callRoll() {
	for _, p := range s.parts {
		if p.entity != (entity.Entity{}) && !s.members.Has(p.entity) {
			s.drop(p)
		}
	}
	for e := range s.members.All() {
		s.admit(e)
	}
}

// review places a member's part, and has it sleep if it is static.
func (s *Space) review(p *part) {
	s.count(p, -1)
	s.setAwake(p, s.statics.Len() == 0 || s.poses.Marks(p.entity)&staticMark == 0)
	s.count(p, 1)
	s.place(p)
}

// followMarkers hears of a marker that a hook removes and adds again, which sets off no hook.
// Listening slows the world's changes, so it lasts only while there are markers.
func (s *Space) followMarkers() {
	switch wanted := s.statics.Len() > 0; {
	case wanted && s.unlisten == nil:
		static := entity.TypeOf[transform.Static]()
		s.unlisten = world.ComponentRemoved.On(s.system.Events(), func(removed world.ComponentEvent) {
			if removed.Cause == entity.Changed && removed.Type == static {
				s.stir(s.world.Entity(removed.ID))
			}
		})
	case !wanted && s.unlisten != nil:
		s.unlisten()
		s.unlisten = nil
	}
}

// checkAnchors stirs those that have changed, which finds again the ones that still are anchors.
func (s *Space) checkAnchors() {
	kept := s.anchors[:0]
	for _, a := range s.anchors {
		if a.entity.Alive() && s.poses.Of(a.entity).Stamp == a.stamp {
			kept = append(kept, a)
		} else if state := s.states.Get(a.entity); state != nil {
			state.anchor = false
			s.stirred = append(s.stirred, a.entity)
		}
	}
	s.anchors = kept
}

func (s *Space) reviewStirred() {
	if s.allStirred {
		s.allStirred = false
		for _, set := range [...]*entity.Set{s.members, s.statics} {
			for e := range set.All() {
				s.stirred = append(s.stirred, e)
			}
		}
	}
	for len(s.stirred) > 0 {
		e := s.stirred[len(s.stirred)-1]
		if s.stirred = s.stirred[:len(s.stirred)-1]; !e.Alive() {
			continue
		}
		state := s.states.Ensure(e)
		if state.stirredIn == s.syncs {
			continue
		}
		state.stirredIn = s.syncs
		if p := state.part; p != nil && !p.due && s.members.Has(e) {
			s.review(p)
		}
		if s.statics.Has(e) {
			s.moor(e.Parent())
		}
		for child := range e.Children() {
			s.stirred = append(s.stirred, child)
		}
	}
}

func (s *Space) moor(parent entity.Entity) {
	above := s.poses.Of(parent)
	if parent == (entity.Entity{}) || above.Marks&staticMark != 0 {
		return
	}
	if state := s.states.Ensure(parent); !state.anchor {
		state.anchor, s.anchors = true, append(s.anchors, anchor{parent, above.Stamp})
	}
}
