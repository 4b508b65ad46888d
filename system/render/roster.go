package render

import (
	"cmp"
	"slices"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/internal/pose"
	"github.com/orrery-ecs/orrery/system/internal/static"
	"github.com/orrery-ecs/orrery/system/transform"
)

// roster knows which of a system's entities a frame must look at. A static one falls asleep
// once it has been looked at, and wakes when something happens to it or to an ancestor.
//
// While nothing is static the roster is off, and the system loops over its set.
type roster struct {
	system           *system.Base
	poses            *pose.Cache
	members, hiddens *entity.Set
	waker            static.Waker

	on        bool
	unlisten  []func()
	watches   []rewriteWatch
	rewritten []entity.Entity // by the restore under way
	states    *entity.Private[rosterState]
	awake     []entity.Entity
	sorted    int // how many of awake were there in the last frame
}

type rosterState struct{ awake bool }

// start is for the system's OnInitialize, which names the components that it draws from. Its
// OnEntityAdded must call wake.
func (r *roster) start(s *system.Base, at *pose.Cache, drawnFrom ...rewriteWatch) {
	*r = roster{system: s, poses: at, members: s.Entities(), states: entity.NewPrivate[rosterState](s.World().Store()).Transient()}
	r.watches = append(drawnFrom, entity.WatchRewrites[transform.Transform], entity.WatchRewrites[Hidden])
	r.waker.Start(s, at, staticMark, r.stir)
	r.hiddens = s.Watch(entity.Query{Required: entity.Types(Hidden{})}, r.stir, r.stir)
}

// anyMarked reports whether some active entity has a mark of its own.
func (r *roster) anyMarked() bool { return r.waker.Marked.Len()+r.hiddens.Len() > 0 }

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
		r.waker.Stir(e)
	}
}

// begin starts a frame, after the poses have begun theirs, and reports whether the roster is on.
func (r *roster) begin() bool {
	switch wanted := r.waker.Marked.Len() > 0 && r.members.Len() > 0; {
	case wanted && !r.on:
		r.switchOn()
	case !wanted && r.on:
		r.switchOff()
	}
	if r.on {
		r.waker.CheckAnchors()
		r.wakeStirred()
	}
	return r.on
}

func (r *roster) switchOn() {
	r.on = true
	r.wakeAll()
	r.waker.StirAll(r.waker.Marked)
	r.unlisten = append(r.unlisten, r.waker.FollowMarkers())
	for _, watch := range r.watches {
		r.unlisten = append(r.unlisten, watch(r.system.World().Store(), func(e entity.Entity) { r.rewritten = append(r.rewritten, e) }))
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
	r.waker.Reset()
	r.on, r.awake, r.sorted = false, nil, 0
}

func (r *roster) wakeStirred() {
	r.waker.Wake(r.wake)
	// New meshes are made in the order of a loop, since the later of two in one plane wins.
	slices.SortFunc(r.awake[r.sorted:], func(a, b entity.Entity) int { return cmp.Compare(uint32(a.ID()), uint32(b.ID())) })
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
