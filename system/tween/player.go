package tween

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/internal/fault"
	"github.com/orrery-ecs/orrery/system/transform"
)

// player is what the two systems share.
type player struct {
	system.Base
	targets *targets
	faults  *fault.Log
	advised bool
}

func (*player) Query() entity.Query { return entity.Query{Required: entity.Types(Tween{})} }

// stepper plays the tweens that belong to the game.
type stepper struct{ player }

// OnEntityAdded comes before the first step, so that even that one is drawn smoothly.
func (s *stepper) OnEntityAdded(e entity.Entity) {
	if t := entity.Get[Tween](e); t != nil && s.Cause() != entity.Loaded {
		if o, err := t.outline(); err == nil {
			s.targets.equip(e, t, o)
		}
	}
}

func (s *stepper) OnEntityRemoved(e entity.Entity) { s.faults.Forget(e) }

func (s *stepper) OnFixedUpdate(dt float64) { s.playAll(dt, false) }

// OnRender begins the tweens that no step has seen, so that what is to fade in does not flash
// first. It also takes what a Transform does not hold on to the time of the frame.
func (s *stepper) OnRender(alpha float64) {
	ahead := alpha * s.World().FixedStep()
	if s.World().Paused() {
		ahead = 0
	}
	for e, t := range entity.Each[Tween](s.Entities()) {
		var between changes
		if ahead > 0 && !t.Paused && !t.Unpausable && !t.State.Ended {
			if between = t.changes(); s.targets.transforms.Get(e) != nil {
				between &= fades
			}
		}
		if t.State.Begun && t.Time == t.State.Shown && between == 0 {
			continue
		}
		if o, ok := s.catchUp(e, t); ok && between != 0 {
			s.targets.show(e, t, between, t.moment(t.later(ahead, o), o.length))
		}
	}
	s.faults.Report("tween.value", "tween")
}

// unpausable plays the tweens that go on in a pause, when nothing is interpolated.
type unpausable struct{ player }

func (s *unpausable) OnUpdate(dt float64) { s.playAll(dt, true) }

func (s *player) playAll(dt float64, unpausable bool) {
	for e, t := range entity.Each[Tween](s.Entities()) {
		if t.Unpausable != unpausable || !s.play(e, t, dt) {
			continue
		}
		s.adviseOfNoEffect(e, t)
		Ended.Emit(s.Events(), e.ID())
		if t := entity.Get[Tween](e); t != nil && t.DestroyAtEnd && t.Ended() {
			e.Destroy()
		}
	}
}

// adviseOfNoEffect waits for the end of a fade, since what it fades may be added on the way.
func (s *player) adviseOfNoEffect(e entity.Entity, t *Tween) {
	if !s.advised && t.changes()&fades != 0 && s.targets.lights.Get(e) == nil && s.targets.transparencies(e) == [levelCount]*float64{} {
		s.advised = true
		s.World().Advise("tween.nothingToFade", "the tween of entity %v faded nothing: it reaches only that entity's own "+
			"Mesh, Model, Sprite, Text, Rect and Light, not its children or the widgets of ui", e)
	}
}

// play advances t, and reports whether there is an end to announce.
func (s *player) play(e entity.Entity, t *Tween, dt float64) (ended bool) {
	o, ok := s.catchUp(e, t)
	if !ok || t.Paused {
		return false
	}
	if t.Spin != (mgl64.Vec3{}) {
		s.spin(e, t, o, dt)
	}
	if len(t.Steps) == 0 {
		return false
	}
	before, goal := t.Time, t.end(o.length)
	if t.Backward {
		goal = 0
	}
	t.Time = t.later(dt, o)
	moved, announced := t.Time != before, t.State.Ended || t.Backward
	if moved {
		s.seek(e, t, o, false)
	}
	t.State.Ended = t.Time == goal
	return t.State.Ended && (moved || !announced)
}

// later returns what Time will be in dt seconds.
func (t *Tween) later(dt float64, o outline) float64 {
	end := t.end(o.length)
	switch {
	case t.Backward && t.Time-dt <= slack:
		return 0
	case t.Backward:
		return min(t.Time, end) - dt
	case t.Time+dt >= end-slack:
		return end
	}
	return t.Time + dt
}

func (s *player) spin(e entity.Entity, t *Tween, o outline, dt float64) {
	if s.targets.equip(e, t, o); t.Backward {
		dt = -dt
	}
	if place := s.targets.transforms.Get(e); place != nil {
		place.Rotate(t.Spin, t.Spin.Len()*dt)
	}
}

// catchUp begins a new tween, and shows an edit of its Time. It reports false for one that
// cannot be played, or has been paused from the start.
func (s *player) catchUp(e entity.Entity, t *Tween) (outline, bool) {
	o, err := t.outline()
	if waits := !t.State.Begun && t.Paused && t.Time == 0; err != nil || waits {
		s.faults.Note(e, err)
		return o, false
	}
	if !t.State.Begun || s.targets.transforms.Get(e) == nil && t.places(o) && t.Time != t.end(o.length) { // It may have new steps.
		s.targets.equip(e, t, o)
		o, err = t.outline() // A hook may have replaced it.
	}
	if err == nil {
		err = s.targets.check(e, t, o)
	}
	if !s.faults.Note(e, err) || t.State.Begun && t.Time == t.State.Shown {
		return o, err == nil
	}
	if !t.State.Begun {
		t.State = s.targets.standing(e)
	}
	t.State.Ended = false
	s.seek(e, t, o, true)
	return o, true
}

// seek sets e to t's Time. If that is a leap, e is not drawn on the way.
func (s *player) seek(e entity.Entity, t *Tween, o outline, leap bool) {
	now, shown := t.moment(t.Time, o.length), t.State.Shown
	if t.State.Shown = t.Time; !leap && !o.sudden {
		s.targets.show(e, t, o.changes, now)
		return
	}
	place := s.targets.placeOf(e, &transform.Transform{})
	before := *place
	s.targets.show(e, t, o.changes, now)
	if leap && place.Matrix() != before.Matrix() || !leap && t.leaps(t.moment(shown, o.length), now) {
		if smooth := s.targets.smoothed.Get(e); smooth != nil {
			smooth.Snap = true
		}
	}
}
