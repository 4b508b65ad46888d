package render

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer/model"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
)

// animator advances the Time of each Model that has no Animator. Unlike models, it stops in a pause.
//
// Time alone does not tell whether an end has been announced: a seek or a switch to a
// shorter clip may have put it there. So the animator remembers where it left each model.
type animator struct {
	system.Base
	world  *world.World
	models *models
	left   *entity.Private[playhead]
	awake  []entity.Entity // kept so that a frame allocates nothing
}

// playhead is a moment of an animation that does not loop. The zero value is none.
type playhead struct {
	path, animation string
	time            float64
}

// playheadOf returns where m stands. It is none at the start, which is where a new Model is.
func playheadOf(m *Model) playhead {
	atStart := m.Time == 0 && !math.Signbit(m.Time) && m.Speed >= 0
	if m.Animation == "" || m.Loop || atStart {
		return playhead{}
	}
	return playhead{m.Path, m.Animation, m.Time}
}

func (*animator) Query() entity.Query { return entity.Query{Required: entity.Types(Model{})} }

func (s *animator) OnEntityRemoved(e entity.Entity) {
	if !resting(e) && !s.world.Rewinding() {
		s.left.Remove(e)
	}
}

func (s *animator) OnUpdate(dt float64) {
	if !s.models.roster.on {
		for e, m := range entity.Each[Model](s.Entities()) {
			s.update(e, m, dt)
		}
		return
	}
	s.awake = s.models.appendAwake(s.awake[:0])
	for _, e := range s.awake {
		if s.Entities().Has(e) {
			s.update(e, entity.Get[Model](e), dt)
		}
	}
}

func (s *animator) update(e entity.Entity, m *Model, dt float64) {
	if stepped := s.models.mixer.animators.Get(e) != nil; !stepped && s.play(e, m, dt) {
		AnimationEnded.Emit(s.Events(), e.ID())
	}
}

// play advances m by dt seconds, and reports whether there is an end to announce.
func (s *animator) play(e entity.Entity, m *Model, dt float64) (ended bool) {
	if m.Animation == "" {
		s.left.Remove(e)
		return false
	}
	const longest = math.MaxFloat64 / 2 // leaves room to add Time
	step := mgl64.Clamp(dt*cmp.Or(m.Speed, 1), -longest, longest)
	if m.Paused || !finite(m.Speed) || !finite(m.Time+step) {
		return false
	}
	shown := s.models.shownOf(e)
	file := s.models.open(m, shown)
	if file == nil || file.err != nil {
		return false
	}
	animation, err := shown.animation(file.model, m.Animation) // models reports an error.
	return err == nil && advance(m, animation, step, s.left.Ensure(e))
}

// advance moves m and its playhead on, and reports whether there is an end to announce.
func advance(m *Model, animation model.Animation, step float64, left *playhead) (ended bool) {
	end, from := animation.Duration, m.Time
	if step < 0 {
		end = 0
	}
	wasAtEnd := mgl64.Clamp(from, 0, animation.Duration) == end
	m.Time, _ = animation.Advance(from, step, m.Loop)
	if animation.Duration == 0 && !m.Loop {
		// Its start is its end. Once played it rests at -0, so that a return to 0 shows.
		if wasAtEnd = math.Signbit(from); wasAtEnd || step != 0 {
			m.Time = math.Copysign(0, -1)
		}
	}
	if step == 0 {
		return false
	}
	announced := wasAtEnd && *left == playhead{m.Path, m.Animation, end}
	*left = playheadOf(m)
	return !m.Loop && m.Time == end && !announced
}

// savedPlayhead is a playhead that is not where its Model stands. It is part of the format
// of a save, so it is frozen and holds no live type.
type savedPlayhead struct {
	Entity          uint64
	Path, Animation string
	Time            float64
}

func (s *animator) gather() (edited []savedPlayhead, needed bool) {
	for e := range s.world.Entities() {
		m := entity.Get[Model](e)
		if m == nil {
			continue
		}
		if left := cmp.Or(s.left.Get(e), &playhead{}); *left != playheadOf(m) {
			edited = append(edited, savedPlayhead{uint64(e.ID()), left.path, left.animation, left.time})
		}
	}
	return edited, len(edited) > 0
}

func (s *animator) scatter(edited []savedPlayhead) {
	for e := range s.world.Entities() {
		if m := entity.Get[Model](e); m != nil {
			*s.left.Ensure(e) = playheadOf(m)
		}
	}
	for _, saved := range edited {
		*s.left.Ensure(s.world.Entity(entity.ID(saved.Entity))) = playhead{saved.Path, saved.Animation, saved.Time}
	}
}
