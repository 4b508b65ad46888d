package physics3d

import (
	"math/bits"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/gfx/affine"
	"github.com/orrery-ecs/orrery/system/internal/pose"
	"github.com/orrery-ecs/orrery/system/internal/static"
	"github.com/orrery-ecs/orrery/system/transform"
)

// roster has a part for each member, and knows which of them a sync must look at. A static one
// sleeps until something happens to it or to an ancestor.
type roster struct {
	members *entity.Set
	poses   *pose.Cache
	waker   static.Waker
	owned   *entity.Private[*part]

	parts  []*part // by id; one that is spare has no entity
	spare  []int32
	awake  []*part
	joined []*part
	fresh  []*part
	// allStirred is set in place of stirring ever more.
	allStirred bool
	signatures uint64 // the sum for all parts
	// unlisten is set while anything is static.
	unlisten func()
}

const staticMark pose.Marks = 1

func (s *Space) listen() {
	store := s.world.Store()
	s.members, s.owned = s.system.Entities(), entity.NewPrivate[*part](store).Transient()
	s.poses = pose.NewCache(store, func(m *mgl64.Mat4, e entity.Entity) {
		t := s.localOf(e)
		affine.Set(m, &t.Position, &t.Rotation, &t.Scale)
	})
	s.poses.HandDown(func(e entity.Entity) pose.Marks {
		if s.waker.Marked.Has(e) {
			return staticMark
		}
		return 0
	})
	s.waker.Start(&s.system.Base, s.poses, staticMark, s.stir)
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
	if s.waker.Stirred() > 2*len(s.parts)+1024 { // Nobody has synced for long.
		s.allStirred = true
	} else {
		s.waker.Stir(e)
	}
}

// partOf returns e's part, or nil.
func (s *Space) partOf(e entity.Entity) *part {
	if own := s.owned.Get(e); own != nil {
		return *own
	}
	return nil
}

// admit gives a member a part, which the next sync places.
func (s *Space) admit(e entity.Entity) {
	own := s.owned.Ensure(e)
	if *own != nil {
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
	p.entity, *own = e, p
	s.signatures += signature(e, 1)
}

func (s *Space) drop(p *part) {
	s.count(p, -1)
	s.setAwake(p, false)
	s.index.Remove(p.id)
	s.meshes.release(p)
	s.faults.Forget(p.entity)
	s.signatures -= signature(p.entity, 1)
	if own := s.owned.Get(p.entity); own != nil && *own == p {
		*own = nil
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
	s.poses.Begin()
	s.followMarkers()
	s.waker.CheckAnchors()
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
	s.setAwake(p, s.waker.Marked.Len() == 0 || s.poses.Marks(p.entity)&staticMark == 0)
	s.count(p, 1)
	s.place(p)
}

func (s *Space) followMarkers() {
	switch wanted := s.waker.Marked.Len() > 0; {
	case wanted && s.unlisten == nil:
		s.unlisten = s.waker.FollowMarkers()
	case !wanted && s.unlisten != nil:
		s.unlisten()
		s.unlisten = nil
	}
}

func (s *Space) reviewStirred() {
	if s.allStirred {
		s.allStirred = false
		s.waker.StirAll(s.members)
		s.waker.StirAll(s.waker.Marked)
	}
	s.waker.Wake(func(e entity.Entity) {
		if p := s.partOf(e); p != nil && !p.due && s.members.Has(e) {
			s.review(p)
		}
	})
}
