package render

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer/model"
)

// rounding is what a sum of shares, or of steps, may be off by.
const rounding = 1e-12

// mixer works out the pose of an [Animator]. It changes no component.
type mixer struct {
	animators *entity.Column[Animator]
	// ahead is how many seconds have passed since the last fixed step. It is 0 from the start
	// of a frame until OnRender, so that only drawing depends on it.
	ahead      float64
	mix        model.Mix
	complaints complaints
}

// character is an entity whose Model has loaded, and its Animator.
type character struct {
	entity   entity.Entity
	model    *Model
	animator *Animator
	names    *catalog
	held     bool // its clocks stand still
}

// characterOf reports false if e has no Animator, or nothing to show.
func (x *mixer) characterOf(e entity.Entity, m *Model, shown *shownModel) (c character, ok bool) {
	a := x.animators.Get(e)
	if a == nil {
		return c, false
	}
	names := shown.catalog()
	if names == nil {
		return c, false
	}
	return character{e, m, a, names, m.Paused || shown.file.err != nil}, true
}

// pose returns c's pose, without what is at fault. It is good until the next call.
func (x *mixer) pose(c *character) *model.Mix {
	ahead := x.ahead
	if c.held {
		ahead = 0
	}
	x.mix.Layers = x.mix.Layers[:0]
	left := x.addLayer(c, &Layer{Weight: 1, Motions: c.animator.Motions}, ahead)
	if m, base := c.model, &x.mix.Layers[0]; m.Animation != "" {
		if own, ok := lookUp(&x.complaints, c.entity, &c.names.clips, "animation", m.Animation); ok && left > rounding {
			time, _ := own.Advance(orZero(m.Time), orZero(ahead*cmp.Or(m.Speed, 1)), m.Loop)
			base.Samples = append(base.Samples, model.Sample{Animation: m.Animation, Time: orZero(time), Weight: left})
		}
	}
	for i := range c.animator.Layers {
		layer := &c.animator.Layers[i]
		sound := x.complaints.unless(finite(layer.Weight), c.entity, "the Weight of layer %q is a NaN or an infinity", layer.Bone)
		if (layer.Bone == "" || x.hasBone(c, layer.Bone)) && sound {
			x.addLayer(c, layer, ahead)
		}
	}
	x.setTurns(c)
	return &x.mix
}

func (x *mixer) hasBone(c *character, name string) bool {
	_, ok := lookUp(&x.complaints, c.entity, &c.names.bones, "bone", name)
	return ok
}

// addLayer returns the share that is left for the pose beneath.
func (x *mixer) addLayer(c *character, layer *Layer, ahead float64) (left float64) {
	n := len(x.mix.Layers)
	x.mix.Layers = slices.Grow(x.mix.Layers, 1)[:n+1]
	out := &x.mix.Layers[n]
	out.Bone, out.Samples = layer.Bone, out.Samples[:0]
	left, uncovered := 1.0, share(layer.Weight)
	for i := len(layer.Motions) - 1; i >= 0; i-- {
		m := &layer.Motions[i]
		part := uncovered * m.cover(ahead)
		uncovered -= part
		length, sum := m.measure(c.names)
		phase := m.stride(length, ahead).to
		for _, clip := range m.Clips {
			animation, known := lookUp(&x.complaints, c.entity, &c.names.clips, "animation", clip.Name)
			x.complaints.unless(finite(clip.Weight), c.entity, "the Weight of clip %q is a NaN or an infinity", clip.Name)
			x.checkClock(c, m, clip.Name)
			if weight := part * clip.weight() / max(sum, 1); known && weight > 0 {
				left -= weight
				out.Samples = append(out.Samples, model.Sample{Animation: clip.Name, Time: phase * animation.Duration, Weight: weight})
			}
		}
	}
	return left
}

func (x *mixer) checkClock(c *character, m *Motion, clip string) {
	x.complaints.unless(finite(m.Speed+m.Phase+m.Fade+m.Faded), c.entity, "the Speed, Phase or Fade of %q is a NaN or an infinity", clip)
}

func (x *mixer) setTurns(c *character) {
	if clear(x.mix.Turns); len(c.animator.Turns) == 0 {
		return
	}
	if x.mix.Turns == nil {
		x.mix.Turns = map[string]mgl64.Quat{}
	}
	before := x.complaints.Len()
	for bone, q := range c.animator.Turns {
		if c.model.FaceForward {
			q.V[0], q.V[2] = -q.V[0], -q.V[2]
		}
		if x.hasBone(c, bone) && x.complaints.unless(finite(q.Len()), c.entity, "the turn of bone %q holds a NaN or an infinity", bone) {
			x.mix.Turns[bone] = q
		}
	}
	x.complaints.SortFrom(before) // Runs repeat, whatever the order of the map.
}

// measure returns the seconds in a cycle of m at a Speed of 1, and the sum of its weights.
// Unknown clips do not count. If all weights are 0, the clips count alike for the length.
func (m *Motion) measure(names *catalog) (length, sum float64) {
	var plain, count float64
	for _, clip := range m.Clips {
		if animation, known := names.clips.Exact(clip.Name); known {
			length, sum = length+clip.weight()*animation.Duration, sum+clip.weight()
			plain, count = plain+animation.Duration, count+1
		}
	}
	if sum == 0 {
		return plain / max(count, 1), 0
	}
	return length / sum, sum
}

// stride is what some time does to a clock. Its places are phases.
type stride struct {
	from, to float64
	wraps    int
	backward bool
	arrived  bool // at the end of what does not loop
}

// mostWraps bounds the cues of one step.
const mostWraps = 1024

// newStride is for a clock that went from one phase to another, on being moved by so many cycles.
func newStride(from, to, by float64, loop bool) stride {
	s := stride{from: from, to: to, backward: by < 0}
	if loop {
		s.wraps = int(min(math.Abs(math.Round(from+by-to)), mostWraps))
	} else {
		s.arrived = to != from && (to == 1 || to == 0)
	}
	return s
}

// stride returns what dt seconds do to m, whose cycle has a length.
func (m *Motion) stride(length, dt float64) stride {
	cycle, by := model.Animation{Duration: 1}, orZero(dt*m.Speed)
	from := orZero(m.Phase)
	if from < 0 || from > 1 {
		from, _ = cycle.Advance(from, 0, !m.Once)
	}
	switch {
	case by == 0 || length == 0 && !m.Once:
		return stride{from: from, to: from}
	case length == 0:
		by = math.Copysign(1, by)
	default:
		by = orZero(by / length)
	}
	to, _ := cycle.Advance(from, by, !m.Once)
	return newStride(from, to, by, !m.Once)
}
