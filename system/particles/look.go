package particles

import (
	"cmp"
	"math"
	"sync"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/internal/gfx/stage"
	"github.com/orrery-ecs/orrery/renderer"
)

const (
	defaultSize = 0.2
	// mostSpans is how many a life is cut into if its lists have no fewer in common.
	mostSpans = 240
	// batch is how many particles are moved and drawn together, while they are in the processor's cache.
	batch = 256
)

// look turns an emitter's particles into quads.
type look struct {
	// spans cut a life so that size, colour and transparency are each a straight line within one.
	// The last is the moment of death.
	spans []span
}

type span struct {
	from, by shade
	start    float32 // its index
}

type shade struct{ size, r, g, b, transparency float32 }

// prepare reads m's lists, with its sizes scaled.
func (l *look) prepare(m *Emitter, scale float64) {
	count := min(lcm(lcm(spansOf(m.Size), spansOf(m.Color)), spansOf(m.Transparency)), mostSpans)
	l.spans = l.spans[:0]
	for i := range count + 1 {
		progress := float64(i) / float64(count)
		color := sample(m.Color, progress, renderer.White, func(a, b renderer.Color, t float64) renderer.Color {
			return cmp.Or(a, renderer.White).Lerp(cmp.Or(b, renderer.White), t)
		})
		now := shade{
			float32(scale * sample(m.Size, progress, defaultSize, mix)), color.R, color.G, color.B,
			float32(sample(m.Transparency, progress, 0, mix)),
		}
		if i > 0 {
			last := &l.spans[i-1]
			was := last.from
			last.by = shade{now.size - was.size, now.r - was.r, now.g - was.g, now.b - was.b, now.transparency - was.transparency}
		}
		l.spans = append(l.spans, span{from: now, start: float32(i)})
	}
}

func spansOf[T any](keys []T) int { return max(len(keys)-1, 1) }

func lcm(a, b int) int {
	multiple := a
	for multiple%b != 0 {
		multiple += a
	}
	return multiple
}

func mix(a, b, t float64) float64 { return a + (b-a)*t }

// sample returns the value of evenly spread keys, with progress from 0 to 1.
func sample[T any](keys []T, progress float64, none T, blend func(a, b T, t float64) T) T {
	if len(keys) == 0 {
		return none
	}
	i, t := math.Modf(progress * float64(len(keys)-1))
	return blend(keys[int(i)], keys[min(int(i)+1, len(keys)-1)], t)
}

// carry is [flight.carry] that also fills a quad for each living particle, as an upright square.
// In one loop the waits for memory overlap with the arithmetic.
func (l *look) carry(f *flight, out, particles []Particle, quads []stage.QuadHead) (living int) {
	spans, last := l.spans, float32(len(l.spans)-1)
	out = out[:len(quads)]
	for i := range particles {
		p := &particles[i]
		age, life := p.Age+f.seconds, p.Life
		if lives := age < life; !lives {
			continue
		}
		to, q := &out[living], &quads[living]
		living++
		t := age / life * last
		x, y, z := p.Velocity[0], p.Velocity[1], p.Velocity[2]
		px := p.Position[0] + times(x, f.coast) + f.fallen[0]
		py := p.Position[1] + times(y, f.coast) + f.fallen[1]
		pz := p.Position[2] + times(z, f.coast) + f.fallen[2]
		x, y, z = times(x, f.kept)+f.gained[0], times(y, f.kept)+f.gained[1], times(z, f.kept)+f.gained[2]
		to.Position[0], to.Position[1], to.Position[2], to.Age, to.Life = px, py, pz, age, life
		to.Velocity[0], to.Velocity[1], to.Velocity[2] = x, y, z
		q.Position[0], q.Position[1], q.Position[2] = px, py, pz
		scale, r, g, b := p.Scale, p.Tint.R, p.Tint.G, p.Tint.B
		to.Scale, to.Spin, to.Tint.R, to.Tint.G, to.Tint.B = scale, p.Spin, r, g, b

		if within := t >= 0 && t <= last; !within { // only a game's own edit does that
			t = 0
		}
		s := &spans[int32(t)]
		t -= s.start
		if r == 0 && g == 0 && b == 0 {
			r, g, b = 1, 1, 1
		}
		size := (s.from.size + s.by.size*t) * scale
		q.Right[0], q.Right[1] = size, 0
		const notDefault = 1e-20 // red times blue is black
		q.Color.R, q.Color.G, q.Color.B = (s.from.r+s.by.r*t)*r, (s.from.g+s.by.g*t)*g, (s.from.b+s.by.b*t)*b+notDefault
		q.Transparency = s.from.transparency + s.by.transparency*t
	}
	return living
}

// turn places and turns the upright squares of m's particles. Only streaks have tails. place is the entity's.
func turn(quads []stage.QuadHead, tails []stage.QuadTail, particles []Particle, m *Emitter, place *mgl64.Mat4) {
	switch {
	case m.Stretch != 0:
		stretch(tails, particles, float32(m.Stretch))
	case m.Spin != 0:
		spin(quads, particles, m.Spin)
	}
	if m.Local {
		toWorld(quads, tails, place)
	}
}

func toWorld(quads []stage.QuadHead, tails []stage.QuadTail, place *mgl64.Mat4) {
	var m mgl32.Mat4
	for i, v := range place {
		m[i] = float32(v)
	}
	move := func(v *mgl32.Vec3, tx, ty, tz float32) {
		x, y, z := v[0], v[1], v[2]
		v[0], v[1], v[2] = m[0]*x+m[4]*y+m[8]*z+tx, m[1]*x+m[5]*y+m[9]*z+ty, m[2]*x+m[6]*y+m[10]*z+tz
	}
	for i := range quads {
		move(&quads[i].Position, m[12], m[13], m[14])
	}
	for i := range tails {
		move(&tails[i].Up, 0, 0, 0)
	}
}

// steps is how many parts of a turn circle has.
const steps = 256

var circle = sync.OnceValue(func() *[steps]struct{ sin, cos float32 } {
	var c [steps]struct{ sin, cos float32 }
	for i := range c {
		sin, cos := math.Sincos(float64(i) * 2 * math.Pi / steps)
		c[i].sin, c[i].cos = float32(sin), float32(cos)
	}
	return &c
})

// spin goes on from the nearest of circle's angles. With math.Sincos a frame takes twice as long.
func spin(quads []stage.QuadHead, particles []Particle, most float64) {
	const (
		step  = 2 * math.Pi / steps
		first = 32 * steps // so many, so that a particle's first angle tells nothing of its spin
	)
	circle, pace := circle(), most/step
	for i := range quads {
		p, q := &particles[i], &quads[i]
		angle := float64(p.Spin) * (first + pace*float64(p.Age))
		whole := int64(angle)
		near, sin := &circle[whole&(steps-1)], float32(angle-float64(whole))*step
		cos, size := 1-sin*sin*0.5, q.Right[0]
		q.Right[0], q.Right[1] = size*(near.cos*cos-near.sin*sin), size*(near.sin*cos+near.cos*sin)
	}
}

func stretch(tails []stage.QuadTail, particles []Particle, seconds float32) {
	for i := range tails {
		t, v := &tails[i], &particles[i].Velocity
		t.RightZ, t.Up[0], t.Up[1], t.Up[2], t.Region = 0, v[0]*seconds, v[1]*seconds, v[2]*seconds, mgl32.Vec4{}
	}
}
