package particles

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
)

// nursery gives birth to one emitter's particles of one frame. Each is born at its own moment of
// the frame, so that a stream is even at any frame rate.
type nursery struct {
	*Emitter
	id entity.ID
	dt float64
	// axes, origin and scale lead from the entity's space to the particles', in which gravity is.
	axes            basis
	origin, gravity vec
	scale           float64
	// trail leads back to where the entity was a frame ago.
	trail   vec
	cosine  float64 // of the spread
	longest float64 // life
	limit   int
}

func nurseryOf(m *Emitter, id entity.ID, place *mgl64.Mat4, dt float64) nursery {
	n := nursery{
		Emitter: m, id: id, dt: dt, axes: basisOf(place.Mat3()), origin: vecOf(place.Col(3).Vec3()), scale: meanScale(place),
		cosine: math.Cos(min(m.Spread, math.Pi)), longest: m.Life * (1 + m.LifeJitter),
		limit: min(cmp.Or(m.Limit, mostParticles), mostParticles),
	}
	n.gravity = vecOf(m.Gravity).mul(n.scale)
	if m.Local {
		if n.scale > 0 {
			n.gravity = vecOf(place.Mat3().Mul(1 / n.scale).Inv().Mul3x1(m.Gravity))
		}
		n.axes, n.origin, n.scale = basisOf(mgl64.Ident3()), vec{}, 1
	} else if m.Flow.Started {
		n.trail = vecOf(m.Flow.From).add(n.origin.mul(-1))
	}
	return n
}

func (n *nursery) full() bool { return len(n.Particles) >= n.limit }

// stream makes what the Rate owes.
func (n *nursery) stream() {
	seconds := n.dt
	if n.Prewarm && !n.Flow.Started {
		seconds += n.longest
	}
	const slack = 1e-9 // so that 60 sixtieths are a whole
	due := n.Flow.Due + n.Rate*seconds
	count := max(math.Floor(due+slack), 0)
	if n.Flow.Due = due - count; n.Rate == 0 {
		return
	}
	plain := n.spoutOf(&Burst{})
	// Those from longer ago than a life are dead already. They count, so that the rest get the same dice.
	young := min(count, math.Ceil(n.Rate*n.longest), 2*mostParticles)
	n.Flow.Born += uint64(min(count-young, math.MaxInt32))
	for left := int(young); left > 0 && !n.full(); left-- {
		n.bear(&plain, max(n.Flow.Due+float64(left-1), 0)/n.Rate)
	}
}

// burst counts b's delay down, makes its particles if it is time, and reports whether it has more to come.
func (n *nursery) burst(b *Burst) (again bool) {
	b.Delay = max(b.Delay, 0) - n.dt
	if late := -b.Delay - n.longest; late > 0 && b.Every > 0 {
		b.Delay += math.Floor(late/b.Every) * b.Every
	}
	for ; b.Delay <= 0; b.Delay += b.Every {
		from := n.spoutOf(b)
		for left := min(b.Count, n.limit); left > 0 && !n.full(); left-- {
			n.bear(&from, -b.Delay)
		}
		if b.Every == 0 {
			return false
		}
		if n.full() || b.Count == 0 { // The others of this frame would make none.
			b.Delay = math.Mod(b.Delay, b.Every)
		}
	}
	return true
}

// spout is what the particles of the stream, or of one burst, have in common.
type spout struct {
	// way has the direction as its y, unless they start outward.
	way           basis
	outward       bool
	middle, trail vec
	speed         float64
	tint          renderer.Color
}

// spoutOf takes the zero Burst for the stream.
func (n *nursery) spoutOf(b *Burst) spout {
	s := spout{
		way: facing(vecOf(cmp.Or(b.Direction, n.Direction)).unit()), outward: n.Outward && b.Direction == mgl64.Vec3{},
		middle: vecOf(b.Position), speed: n.Speed + b.Speed, tint: cmp.Or(b.Tint, renderer.White),
	}
	// A burst is where the entity is now, as when a game moves it to each hit.
	if b.Count == 0 {
		s.trail = n.trail
	}
	return s
}

// bear adds a particle that was born age seconds ago, unless it has died since.
func (n *nursery) bear(s *spout, age float64) {
	d := diceOf(uint64(n.id), n.Flow.Born)
	n.Flow.Born++
	at, out := d.within(n.Emitter)
	if s.outward {
		s.way = facing(out.unit())
	}
	velocity := s.way.at(d.nearUp(n.cosine)).mul(d.jitter(s.speed, n.SpeedJitter))
	if at = n.origin.add(n.axes.at(at.add(s.middle))); n.dt > 0 {
		at = at.add(s.trail.mul(min(age/n.dt, 1)))
	}
	born := len(n.Particles)
	n.Particles = append(n.Particles, Particle{})
	p := &n.Particles[born]
	at.store(&p.Position)
	n.axes.at(velocity).store(&p.Velocity)
	p.Life, p.Scale = float32(d.jitter(n.Life, n.LifeJitter)), float32(d.jitter(n.scale, n.SizeJitter))
	p.Spin, p.Tint = float32(d.signed()), s.tint
	var since flight
	since.set(age, n.Drag, n.gravity)
	n.Particles = n.Particles[:born+since.carry(n.Particles[born:], n.Particles[born:])]
}
