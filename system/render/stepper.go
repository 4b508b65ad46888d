package render

import (
	"cmp"
	"slices"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system"
)

// stepper advances each Animator, and the Model beside it, in fixed steps.
//
// It comes first in a step. So what a frame has drawn ahead of the last step comes true,
// and what a game does in the step starts from there.
type stepper struct {
	system.Base
	models      *models
	mixer       *mixer
	plain       *animator
	attachments *attachments

	// These wait for the end of a pass, since listeners may change the world.
	cued  []CueEvent
	ended []entity.ID
}

func (*stepper) Query() entity.Query {
	return entity.Query{Required: entity.Types(Model{}, Animator{})}
}

func (s *stepper) OnEntityAdded(e entity.Entity) {
	if a := s.mixer.animators.Get(e); a != nil && !s.World().Rewinding() {
		a.detach()
	}
}

func (s *stepper) OnBeforeUpdate(float64) {
	s.mixer.ahead = 0
	s.attachments.settle()
}

func (s *stepper) OnUpdate(float64) { s.attachments.settle() }

func (s *stepper) OnAfterUpdate(float64) { s.attachments.settle() }

func (s *stepper) OnRender(alpha float64) {
	s.mixer.ahead = alpha * s.World().FixedStep()
	s.attachments.settle()
}

func (s *stepper) OnFixedUpdate(dt float64) {
	s.attachments.enlist()
	s.cued, s.ended = s.cued[:0], s.ended[:0]
	for e, m := range entity.Each[Model](s.Entities()) {
		shown := s.models.shownOf(e)
		s.models.open(m, shown)
		if c, ok := s.mixer.characterOf(e, m, shown); ok && !c.held {
			s.step(&c, dt)
		}
	}
	if s.attachments.settle(); len(s.cued)+len(s.ended) == 0 {
		return
	}
	for _, event := range s.cued {
		AnimationCued.Emit(s.Events(), event)
	}
	for _, id := range s.ended {
		AnimationEnded.Emit(s.Events(), id)
	}
	s.attachments.settle()
}

func (s *stepper) step(c *character, dt float64) {
	a := c.animator
	for _, cue := range a.Cues {
		if animation, known := lookUp(&s.mixer.complaints, c.entity, &c.names.clips, "animation", cue.Clip); known {
			s.mixer.complaints.unless(cue.within(animation), c.entity, "the Time of cue %q lies outside its clip", cue.Name)
		}
	}
	s.stepOwn(c, dt)
	s.stepMotions(c, &a.Motions, "", true, dt)
	for i := range a.Layers {
		layer := &a.Layers[i]
		_, known := c.names.bones.Exact(layer.Bone)
		s.stepMotions(c, &layer.Motions, layer.Bone, orZero(layer.Weight) > 0 && (known || layer.Bone == ""), dt)
	}
}

// stepOwn advances the Model's own Animation. It gives cues while no motion is meant to cover it.
func (s *stepper) stepOwn(c *character, dt float64) {
	m := c.model
	before := m.Time
	ended := s.plain.play(c.entity, m, dt)
	if ended {
		s.ended = append(s.ended, c.entity.ID())
	}
	own, known := c.names.clips.Exact(m.Animation)
	now, by := c.animator.current(), dt*cmp.Or(m.Speed, 1)
	if covered := now != nil && len(now.Clips) > 0; covered || !known || !finite(before+by) {
		return
	}
	if own.Duration > 0 {
		before, _ = own.Advance(before, 0, m.Loop && (before < 0 || before > own.Duration))
		s.cued = appendCues(s.cued, c, "", own, newStride(before/own.Duration, m.Time/own.Duration, by/own.Duration, m.Loop))
	} else if ended {
		s.cued = appendCues(s.cued, c, "", own, stride{arrived: true})
	}
}

func (s *stepper) stepMotions(c *character, motions *Motions, layer string, shows bool, dt float64) {
	for i := range *motions {
		m := &(*motions)[i]
		if len(m.Clips) > 0 {
			s.mixer.checkClock(c, m, m.Clips[0].Name)
		}
		length, _ := m.measure(c.names)
		stride := m.stride(length, dt)
		if m == motions.current() {
			if lead, ok := m.lead(c); ok && shows {
				s.cued = appendCues(s.cued, c, layer, lead, stride)
			}
			if stride.arrived {
				s.ended = append(s.ended, c.entity.ID())
			}
		}
		if m.Phase = stride.to; m.cover(0) < 1 {
			if m.Faded += dt; m.Faded > m.Fade-rounding {
				m.Faded = m.Fade
			}
		}
	}
	motions.dropCovered()
	if now := motions.current(); len(*motions) == 1 && len(now.Clips) == 0 {
		*motions = slices.Delete(*motions, 0, 1)
	}
}
