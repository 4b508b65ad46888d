package render

import (
	"math"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/eventbus"
	"github.com/orrery-ecs/orrery/renderer/model"
)

// Cue is a named moment of a clip, such as a footfall, for an [Animator].
type Cue struct {
	Clip string
	// Time is in the clip's own seconds, from 0 to its length.
	Time float64
	Name string
}

// CueEvent says that an entity's animation has passed a [Cue].
type CueEvent struct {
	Entity entity.ID
	// Layer is the Bone of the [Layer] that plays the clip, or "".
	Layer string
	Cue
}

// AnimationCued is emitted at the start of a fixed step, once each time that a clip passes a
// [Cue], in either direction. A seek passes none.
//
// Only the current motion of an [Animator] or a [Layer] gives cues, from the start of its fade,
// and of a blend only the heaviest clip. So feet that two clips move fall once.
var AnimationCued = eventbus.NewTopic[CueEvent]("render.animationCued")

// phase returns where in its animation a cue lies.
func (c *Cue) phase(a model.Animation) float64 { return share(c.Time / a.Duration) }

// within reports whether a cue lies in its animation, whose length a person will have rounded.
func (c *Cue) within(a model.Animation) bool {
	const slack = 0.005
	return c.Time >= 0 && c.Time <= a.Duration+slack
}

// appendCues appends the cues of an animation that a stride passes, in that order. One at
// the stride's start counts, and one at its end is left for the next, if there can be one.
func appendCues(events []CueEvent, c *character, layer string, a model.Animation, s stride) []CueEvent {
	start, end, way := 0.0, 1.0, 1.0
	if s.backward {
		start, end, way = 1, 0, -1
	}
	for lap := 0; lap <= s.wraps; lap++ {
		from, to, closed := start, end, true
		if lap == 0 {
			from = s.from
		}
		if lap == s.wraps {
			to, closed = s.to, s.arrived
		}
		first := len(events)
		for _, cue := range c.animator.Cues {
			if cue.Clip != a.Name || !cue.within(a) {
				continue
			}
			if at := way * cue.phase(a); at >= way*from && (at < way*to || closed && at == way*to) {
				events = append(events, CueEvent{c.entity.ID(), layer, cue})
				for i := len(events) - 1; i > first && way*events[i-1].Time > way*cue.Time; i-- {
					events[i-1], events[i] = events[i], events[i-1]
				}
			}
		}
	}
	return events
}

// lead brings m's Lead up to date, and returns it. It reports false if no clip has any weight.
func (m *Motion) lead(c *character) (lead model.Animation, ok bool) {
	most := 0.0
	for _, clip := range m.Clips {
		if a, known := c.names.clips.Exact(clip.Name); known && clip.weight() > most {
			lead, most = a, clip.weight()
		}
	}
	if most == 0 {
		return lead, false
	}
	if m.Lead != lead.Name && m.has(m.Lead) {
		if old, known := c.names.clips.Exact(m.Lead); known && straddled(c.animator.Cues, old, lead, m.Phase) {
			return old, true
		}
	}
	m.Lead = lead.Name
	return lead, true
}

// straddled reports whether a phase lies between a cue of one animation and its twin in another:
// one of the same name, close by. To change the lead there would give both, or neither.
func straddled(cues []Cue, a, b model.Animation, phase float64) bool {
	const closeBy = 0.25 // of a cycle
	for _, cue := range cues {
		if cue.Clip != a.Name {
			continue
		}
		x, y := toNearest(cues, a, cue.Name, phase), toNearest(cues, b, cue.Name, phase)
		if x*y <= 0 && math.Abs(x-y) < closeBy {
			return true
		}
	}
	return false
}

// toNearest returns how far ahead of a phase the nearest cue of a name lies, around the cycle.
func toNearest(cues []Cue, a model.Animation, name string, phase float64) float64 {
	nearest := math.Inf(1)
	for _, cue := range cues {
		if cue.Clip != a.Name || cue.Name != name {
			continue
		}
		if gap := math.Remainder(cue.phase(a)-phase, 1); math.Abs(gap) < math.Abs(nearest) {
			nearest = gap
		}
	}
	return nearest
}
