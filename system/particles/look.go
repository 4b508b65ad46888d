package particles

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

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
	quads [batch]renderer.Quad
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

// of returns a quad for each particle. They are good until the next call. place is the entity's.
func (l *look) of(m *Emitter, particles []Particle, place *mgl64.Mat4) []renderer.Quad {
	quads := l.quads[:len(particles)]
	l.shade(quads, particles)
	var toWorld *mgl32.Mat4
	if m.Local {
		var narrowed mgl32.Mat4
		for i, v := range place {
			narrowed[i] = float32(v)
		}
		toWorld = &narrowed
		for i := range quads {
			quads[i].Position = toWorld.Mul4x1(quads[i].Position.Vec4(1)).Vec3()
		}
	}
	switch {
	case m.Stretch != 0:
		stretch(quads, particles, float32(m.Stretch), toWorld)
	case m.Spin != 0:
		spin(quads, particles, m.Spin)
	}
	return quads
}

// shade makes upright squares.
func (l *look) shade(quads []renderer.Quad, particles []Particle) {
	spans, last := l.spans, float32(len(l.spans)-1)
	particles = particles[:len(quads)]
	for i := range quads {
		p, q := &particles[i], &quads[i]
		t := p.Age / p.Life * last
		if within := t >= 0 && t <= last; !within { // only a game's own edit does that
			t = 0
		}
		s := &spans[int32(t)]
		t -= s.start
		r, g, b := p.Tint.R, p.Tint.G, p.Tint.B
		if math.Float32bits(r)|math.Float32bits(g)|math.Float32bits(b) == 0 {
			r, g, b = 1, 1, 1
		}
		size := (s.from.size + s.by.size*t) * p.Scale
		q.Position[0], q.Position[1], q.Position[2] = p.Position[0], p.Position[1], p.Position[2]
		q.Right[0], q.Right[1], q.Up[0], q.Up[1], q.Up[2] = size, 0, 0, size, 0
		const notDefault = 1e-20 // red times blue is black
		q.Color.R, q.Color.G, q.Color.B = (s.from.r+s.by.r*t)*r, (s.from.g+s.by.g*t)*g, (s.from.b+s.by.b*t)*b+notDefault
		q.Transparency = s.from.transparency + s.by.transparency*t
	}
}

func spin(quads []renderer.Quad, particles []Particle, most float64) {
	const turns = 64 // so that a particle's first angle tells nothing of its spin
	for i := range quads {
		p, q := &particles[i], &quads[i]
		sin, cos := math.Sincos(float64(p.Spin) * (turns*math.Pi + most*float64(p.Age)))
		x, y := q.Right[0]*float32(cos), q.Right[0]*float32(sin)
		q.Right[0], q.Right[1], q.Up[0], q.Up[1] = x, y, -y, x
	}
}

// stretch takes nil for particles that are in the world already.
func stretch(quads []renderer.Quad, particles []Particle, seconds float32, toWorld *mgl32.Mat4) {
	for i := range quads {
		q, velocity := &quads[i], particles[i].Velocity
		if toWorld != nil {
			velocity = toWorld.Mul4x1(velocity.Vec4(0)).Vec3()
		}
		q.Up = velocity.Mul(seconds)
	}
}
