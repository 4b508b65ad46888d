package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
)

// The sides. Blue defends the end at +Y, and orange that at -Y.
const (
	blue = iota
	orange
)

const (
	halfWidth, halfLength, halfGoal = 3.0, 4.6, 1.25
	malletRadius, puckRadius        = 0.5, 0.3
	malletSpeed, malletAgility      = 7.0, 14.0
	slowestPuck, fastestPuck        = 2.0, 13.0
	puckDrag                        = 0.3
)

var (
	names = [2]string{"blue", "orange"}
	ends  = [2]float64{1, -1}
	// keys are each side's left, right, up and down.
	keys = [2][4]renderer.Key{
		{renderer.KeyA, renderer.KeyD, renderer.KeyW, renderer.KeyS},
		{renderer.KeyArrowLeft, renderer.KeyArrowRight, renderer.KeyArrowUp, renderer.KeyArrowDown},
	}
	ways = [4]mgl64.Vec2{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}
)

// Disc is the puck or a mallet.
type Disc struct{ At, Velocity mgl64.Vec2 }

// Mallet is a player.
type Mallet struct{ Side, Goals int }

// Hockey is the game, written as for two players at one keyboard. It can be rolled back
// because all that changes is in components, and its random numbers are the world's.
type Hockey struct {
	system.Base
	// wind is the bug that X switches on: it pushes the puck on one machine only.
	wind float64
}

func (*Hockey) Query() entity.Query { return entity.Query{Required: entity.Types(Mallet{}, Disc{})} }

func (s *Hockey) OnInitialize() error {
	for side, name := range names {
		if err := s.World().Spawn(Mallet{Side: side}, Disc{At: mgl64.Vec2{0, 3.5 * ends[side]}}).SetName(name); err != nil {
			return err
		}
	}
	return s.World().Spawn(s.serve(blue)).SetName("puck")
}

func (s *Hockey) OnFixedUpdate(dt float64) {
	puck := disc(s.World(), "puck")
	puck.Velocity[0] += s.wind * dt
	puck.glide(dt)
	for mallet, at := range entity.Each2[Mallet, Disc](s.Entities()) {
		s.steer(at, mallet.Side, dt)
		puck.bounceOff(at)
		if puck.At.Y()*ends[mallet.Side] < -halfLength-puckRadius {
			mallet.Goals++
			*puck = s.serve(1 - mallet.Side)
		}
	}
	puck.keepOnTable()
}

func (s *Hockey) serve(to int) Disc {
	return Disc{Velocity: mgl64.Vec2{4*s.World().Rand().Float64() - 2, 2 * ends[to]}}
}

// steer moves a mallet by its keys, within its own half.
func (s *Hockey) steer(d *Disc, side int, dt float64) {
	var wanted mgl64.Vec2
	for i, key := range keys[side] {
		if s.Input().Held(key) {
			wanted = wanted.Add(ways[i].Mul(malletSpeed))
		}
	}
	d.Velocity = d.Velocity.Add(wanted.Sub(d.Velocity).Mul(malletAgility * dt))
	to := d.At.Add(d.Velocity.Mul(dt))
	d.At[0] = mgl64.Clamp(to.X(), malletRadius-halfWidth, halfWidth-malletRadius)
	d.At[1] = ends[side] * mgl64.Clamp(ends[side]*to.Y(), malletRadius, halfLength-malletRadius)
}

func (d *Disc) glide(dt float64) {
	if speed := d.Velocity.Len(); speed > 0 {
		d.Velocity = d.Velocity.Mul(mgl64.Clamp(speed*(1-puckDrag*dt), slowestPuck, fastestPuck) / speed)
	}
	d.At = d.At.Add(d.Velocity.Mul(dt))
}

func (d *Disc) bounceOff(mallet *Disc) {
	const reach = malletRadius + puckRadius
	gap := d.At.Sub(mallet.At)
	if gap.Len() == 0 || gap.Len() >= reach {
		return
	}
	away := gap.Normalize()
	closing := max(mallet.Velocity.Sub(d.Velocity).Dot(away), 0)
	d.At, d.Velocity = mallet.At.Add(away.Mul(reach)), d.Velocity.Add(away.Mul(1.8*closing))
}

// keepOnTable bounces the puck off the rails, except at the mouth of a goal.
func (d *Disc) keepOnTable() {
	bounce := func(axis int, limit float64) {
		if math.Abs(d.At[axis]) > limit {
			d.At[axis], d.Velocity[axis] = math.Copysign(limit, d.At[axis]), math.Copysign(d.Velocity[axis], -d.At[axis])
		}
	}
	bounce(0, halfWidth-puckRadius)
	if math.Abs(d.At.X()) > halfGoal {
		bounce(1, halfLength-puckRadius)
	}
}

func disc(w *world.World, name string) *Disc { return entity.Get[Disc](w.Find(name)) }
