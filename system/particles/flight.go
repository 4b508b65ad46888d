package particles

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// flight is what gravity and drag do in some seconds. It is the exact solution, so particles take
// the same path at any frame rate.
type flight struct {
	seconds float32
	// kept is the share of a velocity that is left, and coast how far one of 1 leads.
	kept, coast float32
	// gained and fallen are what gravity adds to the velocity and to the position.
	gained, fallen mgl32.Vec3
}

func (f *flight) set(seconds, drag float64, gravity vec) {
	coast, fall := seconds, seconds*seconds/2
	if drag*seconds > 1e-6 {
		coast = -math.Expm1(-drag*seconds) / drag
		fall = (seconds - coast) / drag
	}
	f.seconds, f.kept, f.coast = float32(seconds), float32(1-drag*coast), float32(coast)
	gained := gravity.mul(coast)
	if f.kept != 1 {
		// A velocity that dies away would end among the subnormal numbers, which are slow.
		const floor = 1e-20
		gained = gained.add(vec{floor, floor, floor})
	}
	gained.store(&f.gained)
	gravity.mul(fall).store(&f.fallen)
}

// carry moves particles on, and puts those that still live into out, in their order. out may
// overlap them, if it starts no later.
func (f *flight) carry(out, particles []Particle) (living int) {
	gx, gy, gz, kept, coast := f.gained[0], f.gained[1], f.gained[2], f.kept, f.coast
	seconds, fx, fy, fz := f.seconds, f.fallen[0], f.fallen[1], f.fallen[2]
	for i := range particles {
		p := &particles[i]
		age := p.Age + seconds
		if lives := age < p.Life; !lives {
			continue
		}
		x, y, z := p.Velocity[0], p.Velocity[1], p.Velocity[2]
		px, py, pz := p.Position[0]+times(x, coast)+fx, p.Position[1]+times(y, coast)+fy, p.Position[2]+times(z, coast)+fz
		to := &out[living]
		to.Life, to.Scale, to.Spin, to.Tint = p.Life, p.Scale, p.Spin, p.Tint
		to.Position[0], to.Position[1], to.Position[2], to.Age = px, py, pz, age
		to.Velocity[0], to.Velocity[1], to.Velocity[2] = times(x, kept)+gx, times(y, kept)+gy, times(z, kept)+gz
		living++
	}
	return living
}

// times rounds its product, so that no processor fuses it with a sum. Particles must fly alike
// to the bit whether they are drawn or not.
func times(a, b float32) float32 { return float32(a * b) }

// meanScale returns by how much a matrix scales lengths, on average.
func meanScale(m *mgl64.Mat4) float64 {
	return (m.Col(0).Vec3().Len() + m.Col(1).Vec3().Len() + m.Col(2).Vec3().Len()) / 3
}
