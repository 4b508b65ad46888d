package audio

import (
	"math"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/core/shadow"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/audio/internal/clip"
	"github.com/orrery-ecs/orrery/system/transform"
)

// sources is the game's side of sound. What it does to the world depends only on the
// components, the files and dt; the mixer is told of it, and tells it nothing.
type sources struct {
	system.Base
	mixer     *Mixer
	listeners *entity.Set

	dt      float64 // of this frame, unscaled, since slow motion does not slow a device
	paused  bool
	counted uint64 // the frame last played, loaded or restored; one that is held still has its number
	endings []ending
}

type ending struct {
	entity entity.Entity
	source Source
}

func (*sources) Query() entity.Query { return entity.Query{Required: entity.Types(Source{})} }

func (s *sources) OnInitialize() error {
	w := s.World()
	s.listeners = s.Track(entity.Query{Required: entity.Types(Listener{})})
	w.WatchFrames(func(dt float64, _ []renderer.Event) { s.dt, s.paused = dt, w.Paused() })
	return nil
}

func (s *sources) OnEntityAdded(e entity.Entity) {
	if source := entity.Get[Source](e); source.Volume == 0 && source.Pitch == 0 && s.Cause() != entity.Loaded {
		s.mixer.faults.adviseZero(e, source)
	}
}

// leap follows a load or a restore.
func (s *sources) leap() { s.counted, s.mixer.voices.leapt = s.World().Frame(), true }

func (s *sources) OnRender(float64) {
	w, m := s.World(), s.mixer
	still, live := w.Frame() == s.counted, !w.Simulating() && !w.Repeating()
	s.counted = w.Frame()
	var at ears
	if live && s.Entities().Len() > 0 {
		at = findEars(w, s.listeners, m.faults.listeners)
	}
	for e, source := range entity.Each[Source](s.Entities()) {
		sound, err := m.library.get(source.Sound)
		if err == nil {
			err = source.check()
		}
		if !m.faults.note(m.faults.sources, e, source, err) {
			if source.DestroyAtEnd && !still {
				s.endings = append(s.endings, ending{e, *source})
			}
			continue
		}
		c := s.moveOn(e, source, sound, still)
		if live {
			s.weigh(&c, e, source, at)
			m.voices.offer(c)
		}
	}
	if m.voices.leapt = m.voices.leapt || !live; live {
		m.output.poll(s.dt)
		m.voices.cast()
		m.library.age(s.dt)
	}
	m.faults.report()
	s.finish()
}

// moveOn plays one frame of a source.
func (s *sources) moveOn(e entity.Entity, source *Source, sound *clip.Clip, still bool) candidate {
	length := sound.Seconds()
	c := candidate{clip: sound, Voice: Voice{Entity: e.ID(), Sound: source.Sound, Time: source.Time, Pitch: source.Pitch}}
	c.next = c.Time
	if c.held = still || source.Paused || s.paused && !source.Unpausable; c.held {
		return c
	}
	if source.Loop {
		c.Time = math.Mod(c.Time, length)
	}
	faded := source.fade(s.dt)
	c.ends = source.advance(s.dt, length)
	c.next, c.held = source.Time, faded || source.Pitch == 0 || c.Time >= length
	if faded || c.ends {
		s.endings = append(s.endings, ending{e, *source})
	}
	return c
}

// weigh works out how loud a source is, and how much it matters.
func (s *sources) weigh(c *candidate, e entity.Entity, source *Source, at ears) {
	c.loop, c.placed, c.priority = source.Loop, source.Range > 0, source.Priority
	if c.held {
		return
	}
	left, right := 1.0, 1.0
	if c.placed {
		place := transform.WorldPosition(e)
		if f := s.mixer.faults; !f.note(f.places, e, source, checkPlace(place)) {
			return
		}
		left, right = at.hear(source, place)
	}
	gain := source.Volume * s.mixer.gain(source.Group)
	c.Left, c.Right = gain*left, gain*right
}

func (s *sources) finish() {
	endings := s.endings
	s.endings = s.endings[:0]
	for _, end := range endings {
		if !end.stands() {
			continue
		}
		Ended.Emit(s.Events(), end.entity.ID())
		switch {
		case !end.stands():
		case end.source.DestroyAtEnd:
			end.entity.Destroy()
		default:
			entity.Remove[Source](end.entity)
		}
	}
}

// stands reports whether no listener has changed the source.
func (end *ending) stands() bool {
	now := entity.Get[Source](end.entity)
	return now != nil && !shadow.RuleFor[Source]().Differs(&end.source, now)
}
