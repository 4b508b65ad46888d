package particles

import (
	"math"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/eventbus"
	"github.com/orrery-ecs/orrery/system"
)

// Flipbook is a run of a [Sprite]'s frames that play in turn.
type Flipbook struct {
	// First and Last are frames, and both show. If Last is the lower, they count down.
	First, Last int
	// Rate is in frames a second. At 0 it stands still.
	Rate float64
	// Loop repeats it. Otherwise it holds the last frame.
	Loop bool `json:",omitempty"`
}

// FlipbookEnded is emitted in a fixed step with the entity whose [Sprite] has just shown the
// last frame of a [Flipbook] for its full time. One that loops never ends.
var FlipbookEnded = eventbus.NewTopic[entity.ID]("particles.flipbookEnded")

// Play starts a flipbook. If s has those frames already it goes on, at the new Rate and with the new
// Loop, so a game may call Play in every frame. The zero Flipbook brings back Frame.
func (s *Sprite) Play(f Flipbook) {
	if f == (Flipbook{}) || f.First != s.Flipbook.First || f.Last != s.Flipbook.Last {
		s.Played = 0
	}
	s.Flipbook = f
}

// Showing returns the frame that s shows: that of its Flipbook, or else Frame.
func (s *Sprite) Showing() int {
	f := &s.Flipbook
	if *f == (Flipbook{}) {
		return s.Frame
	}
	passed := 0
	if s.Played > 0 {
		passed = int(min(s.Played+frameSlack, f.frames()-1))
	}
	if f.Last < f.First {
		return f.First - passed
	}
	return f.First + passed
}

// Ended reports whether s stands at the end of a Flipbook that does not loop.
func (s *Sprite) Ended() bool {
	return s.Flipbook != Flipbook{} && !s.Flipbook.Loop && s.Played >= s.Flipbook.frames()
}

// frameSlack absorbs the rounding in a sum of steps, so that six times a sixth is a whole frame.
const frameSlack = 1e-9

func (f *Flipbook) frames() float64 { return math.Abs(float64(f.Last)-float64(f.First)) + 1 }

// flipbooks advances the sprites. What is wrong with one is reported when it is drawn.
type flipbooks struct{ system.Base }

func (*flipbooks) Query() entity.Query { return entity.Query{Required: entity.Types(Sprite{})} }

func (b *flipbooks) OnFixedUpdate(dt float64) {
	for e, s := range entity.Each[Sprite](b.Entities()) {
		f := &s.Flipbook
		if playing := f.Rate > 0 && f.Rate <= math.MaxFloat64; !playing || s.Ended() {
			continue
		}
		switch s.Played += f.Rate * dt; {
		case s.Played+frameSlack < f.frames() || math.IsNaN(s.Played):
		case f.Loop:
			s.Played = max(math.Mod(s.Played+frameSlack, f.frames())-frameSlack, 0)
		default:
			s.Played = f.frames()
			FlipbookEnded.Emit(b.Events(), e.ID())
		}
	}
}
