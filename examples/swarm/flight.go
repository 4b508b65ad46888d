package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/transform"
)

// Mote is one member of the swarm. It chases a goal that winds around the knot.
type Mote struct {
	// Along is how far round the knot the goal is, from 0 to 2π, and Pace how much
	// that grows in a second.
	Along, Pace float64
	// Around and Out place the goal beside the knot, as an angle and a distance.
	Around, Out float64
	// Kick is what scattering adds to Velocity. It is drawn at spawning, since the
	// world's random source belongs to one goroutine.
	Kick     mgl64.Vec3
	Velocity mgl64.Vec3
}

var moteQuery = entity.Query{Required: entity.Types(Mote{}, transform.Transform{})}

const (
	knotRadius = 12.5
	knotSwing  = 5
	twists     = 6 // of a strand, once round the knot

	stiffness = 5
	damping   = 3
)

// goal returns a place beside a trefoil knot.
func (m *Mote) goal() mgl64.Vec3 {
	sinTurn, cosTurn := math.Sincos(2 * m.Along)
	sinLoop, cosLoop := math.Sincos(3 * m.Along)
	sinTwist, cosTwist := math.Sincos(m.Around + twists*m.Along)
	radius := knotRadius + knotSwing*cosLoop + m.Out*cosTwist
	return mgl64.Vec3{radius * cosTurn, 0.8*knotSwing*sinLoop + m.Out*sinTwist, radius * sinTurn}
}

// fly pulls the mote toward its goal, as on a damped spring.
func (m *Mote) fly(t *transform.Transform, dt float64) {
	if m.Along += m.Pace * dt; m.Along > 2*math.Pi {
		m.Along -= 2 * math.Pi
	}
	goal := m.goal()
	for i := range goal {
		m.Velocity[i] += (stiffness*(goal[i]-t.Position[i]) - damping*m.Velocity[i]) * dt
		t.Position[i] += m.Velocity[i] * dt
	}
	// The shortest turn from -Z to the velocity. A Transform takes it at any length.
	v := &m.Velocity
	t.Rotation = mgl64.Quat{W: v.Len() - v[2], V: mgl64.Vec3{v[1], -v[0], 0}}
}

// Flight moves every mote.
type Flight struct{ system.Base }

func (*Flight) Query() entity.Query { return moteQuery }

func (s *Flight) OnUpdate(dt float64) {
	scatter := s.Input().JustPressed(renderer.KeySpace)
	// Each call writes only its own chunk, so any number of cores gives the same result.
	s.Entities().Parallel(func(chunk entity.Chunk) {
		motes, transforms := entity.Slice[Mote](chunk), entity.Slice[transform.Transform](chunk)
		for i := range motes {
			mote := &motes[i]
			if scatter {
				mote.Velocity = mote.Velocity.Add(mote.Kick)
			}
			mote.fly(&transforms[i], dt)
		}
	})
}
