package render

import (
	"cmp"
	"slices"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/internal/pose"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

// roster knows which of a system's entities a frame must look at. A static one falls asleep
// once it has been looked at, and wakes when something happens to it or to an ancestor.
//
// While nothing is static the roster is off, and the system loops over its set.
type roster struct {
	system           *system.Base
	poses            *pose.Cache
	members          *entity.Set
	statics, hiddens *entity.Set

	on        bool
	unlisten  []func()
	watches   []rewriteWatch
	rewritten []entity.Entity // by the restore under way
	states    *entity.Private[rosterState]
	awake     []entity.Entity
	sorted    int             // how many of awake were there in the last frame
	stirred   []entity.Entity // they and their descendants are to wake
	anchors   []anchor
	frame     uint64
}

type rosterState struct {
	awake, anchor bool
	stirredIn     uint64 // a frame
}

// anchor is the parent of a static entity, and is not static itself. Each frame looks at it.
type anchor struct {
	entity entity.Entity
	stamp  uint64
}

// start is for the system's OnInitialize, which names the components that it draws from. Its
// OnEntityAdded must call wake.
func (r *roster) start(s *system.Base, at *pose.Cache, drawnFrom ...rewriteWatch) {
	*r = roster{system: s, poses: at, members: s.Entities(), states: entity.NewPrivate[rosterState](s.World().Store()).Transient()}
	r.watches = append(drawnFrom, entity.WatchRewrites[transform.Transform], entity.WatchRewrites[Hidden])
	r.statics = s.Watch(entity.Query{Required: entity.Types(transform.Static{})}, r.stir, r.stir)
	r.hiddens = s.Watch(entity.Query{Required: entity.Types(Hidden{})}, r.stir, r.stir)
	s.World().Store().WatchParents(r.stir)
}

// anyMarked reports whether some active entity has a mark of its own.
func (r *roster) anyMarked() bool { return r.statics.Len()+r.hiddens.Len() > 0 }

// wake has the next frame look at e.
func (r *roster) wake(e entity.Entity) {
	if !r.on || !r.members.Has(e) {
		return
	}
	if state := r.states.Ensure(e); !state.awake {
		state.awake, r.awake = true, append(r.awake, e)
	}
}

func (r *roster) wakeAll() {
	for e := range r.members.All() {
		r.wake(e)
	}
}

func (r *roster) stir(e entity.Entity) {
	if r.on && e.Alive() {
		r.stirred = append(r.stirred, e)
	}
}

// begin starts a frame, after the poses have begun theirs, and reports whether the roster is on.
func (r *roster) begin() bool {
	switch wanted := r.statics.Len() > 0 && r.members.Len() > 0; {
	case wanted && !r.on:
		r.switchOn()
	case !wanted && r.on:
		r.switchOff()
	}
	if r.on {
		r.frame++
		r.checkAnchors()
		r.wakeStirred()
	}
	return r.on
}

func (r *roster) switchOn() {
	r.on = true
	r.wakeAll()
	r.stirred = slices.AppendSeq(r.stirred, r.statics.All())
	// A marker that a hook removes and adds again sets off no hook.
	w, static := r.system.World(), entity.TypeOf[transform.Static]()
	r.unlisten = append(r.unlisten, world.ComponentRemoved.On(r.system.Events(), func(removed world.ComponentEvent) {
		if removed.Cause == entity.Changed && removed.Type == static {
			r.stir(w.Entity(removed.ID))
		}
	}))
	for _, watch := range r.watches {
		r.unlisten = append(r.unlisten, watch(w.Store(), func(e entity.Entity) { r.rewritten = append(r.rewritten, e) }))
	}
}

// rewriteWatch is [entity.WatchRewrites] for one component.
type rewriteWatch func(s *entity.Store, fn func(entity.Entity)) (stop func())

// rewound stirs the static entities that a restore has changed, or has put between two
// steps. It comes after the poses have begun a pass.
func (r *roster) rewound(smoothed *entity.Set) {
	if !r.on {
		return
	}
	for _, e := range r.rewritten {
		if r.poses.Marks(e)&staticMark != 0 {
			r.stir(e)
		}
	}
	r.rewritten = r.rewritten[:0]
	for e := range smoothed.All() {
		if r.poses.Marks(e)&(staticMark|glidingMark) == staticMark|glidingMark {
			r.stir(e)
		}
	}
	r.dropRepeats()
}

// dropRepeats leaves each entity in awake once. One that was revived may still be there from its last life.
func (r *roster) dropRepeats() {
	r.awake = slices.DeleteFunc(r.awake, func(e entity.Entity) bool {
		state := r.states.Get(e)
		if state == nil || !state.awake {
			return true
		}
		state.awake = false
		return false
	})
	for _, e := range r.awake {
		r.states.Get(e).awake = true
	}
	r.sorted = min(r.sorted, len(r.awake))
}

func (r *roster) switchOff() {
	for _, stop := range r.unlisten {
		stop()
	}
	r.unlisten = nil
	r.states.Clear()
	r.on, r.awake, r.sorted, r.stirred, r.anchors = false, nil, 0, nil, nil
}

// checkAnchors stirs those that have changed, which finds again the ones that still are anchors.
func (r *roster) checkAnchors() {
	r.anchors = slices.DeleteFunc(r.anchors, func(a anchor) bool {
		if a.entity.Alive() && r.poses.Of(a.entity).Stamp == a.stamp {
			return false
		}
		if state := r.states.Get(a.entity); state != nil {
			state.anchor = false
		}
		r.stir(a.entity)
		return true
	})
}

func (r *roster) wakeStirred() {
	for len(r.stirred) > 0 {
		e := r.stirred[len(r.stirred)-1]
		if r.stirred = r.stirred[:len(r.stirred)-1]; !e.Alive() {
			continue
		}
		state := r.states.Ensure(e)
		if state.stirredIn == r.frame {
			continue
		}
		state.stirredIn = r.frame
		if r.wake(e); r.statics.Has(e) {
			r.moor(e.Parent())
		}
		for child := range e.Children() {
			r.stirred = append(r.stirred, child)
		}
	}
	// New meshes are made in the order of a loop, since the later of two in one plane wins.
	slices.SortFunc(r.awake[r.sorted:], func(a, b entity.Entity) int { return cmp.Compare(uint32(a.ID()), uint32(b.ID())) })
}

func (r *roster) moor(parent entity.Entity) {
	above := r.poses.Of(parent)
	if parent == (entity.Entity{}) || above.Marks&staticMark != 0 {
		return
	}
	if state := r.states.Ensure(parent); !state.anchor {
		state.anchor, r.anchors = true, append(r.anchors, anchor{parent, above.Stamp})
	}
}

// visit calls look for each entity that is awake. It returns whether the entity may sleep,
// which only one with the staticMark may.
func (r *roster) visit(look func(entity.Entity) (sleeps bool)) {
	kept := 0
	for i := 0; i < len(r.awake); i++ {
		if e := r.awake[i]; r.members.Has(e) && !look(e) {
			r.awake[kept] = e
			kept++
		} else if state := r.states.Get(e); state != nil {
			state.awake = false
		}
	}
	r.awake, r.sorted = r.awake[:kept], kept
}
