package particles

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl64"
)

// dice has the random numbers of one particle.
type dice struct{ pcg rand.PCG }

// diceOf returns the same dice for the same pair, and unrelated ones for neighbouring pairs.
func diceOf(emitter, particle uint64) (d dice) {
	const golden = 0x9e3779b97f4a7c15
	d.pcg.Seed(emitter*golden, particle*golden)
	return d
}

// share returns a number from 0 to 1.
func (d *dice) share() float64 { return float64(int64(d.pcg.Uint64()>>11)) / (1 << 53) }

// signed returns a number from -1 to 1.
func (d *dice) signed() float64 { return 2*d.share() - 1 }

// jitter returns v, less or more by up to a share of it.
func (d *dice) jitter(v, share float64) float64 { return v * (1 + share*d.signed()) }

// around returns a point on the unit circle.
func (d *dice) around() (x, y float64) { return math.Sincos(math.Pi * d.signed()) }

// near returns a unit vector whose dot product with the unit vector way is at least cosine.
func (d *dice) near(way mgl64.Vec3, cosine float64) mgl64.Vec3 {
	if cosine == 1 {
		return way
	}
	side := mgl64.Vec3{way[1], -way[0], 0}
	if math.Abs(way[2]) > 0.5 {
		side = mgl64.Vec3{0, way[2], -way[1]}
	}
	side = side.Normalize()
	along := 1 - (1-cosine)*d.share()
	x, y := d.around()
	off := math.Sqrt(max(1-along*along, 0))
	return way.Mul(along).Add(side.Mul(x * off)).Add(way.Cross(side).Mul(y * off))
}

var up = mgl64.Vec3{0, 1, 0}

// within returns a point of m's shape. If m is Outward, it also returns the way out from there.
func (d *dice) within(m *Emitter) (at, out mgl64.Vec3) {
	switch {
	case m.Shape == Box:
		at = mgl64.Vec3{m.Width / 2 * d.signed(), m.Height / 2 * d.signed(), m.Depth / 2 * d.signed()}
		return at, unit(at, up)
	case m.Diameter == 0 && !m.Outward:
		return at, up
	case m.Shape == Sphere:
		out = d.near(up, -1)
		return out.Mul(m.Diameter / 2 * math.Cbrt(d.share())), out
	}
	out[0], out[2] = d.around()
	if m.Shape == Disc {
		return out.Mul(m.Diameter / 2 * math.Sqrt(d.share())), out
	}
	return out.Mul(m.Diameter / 2), out
}

// unit returns v with a length of 1, or otherwise if it has none.
func unit(v, otherwise mgl64.Vec3) mgl64.Vec3 {
	if length := v.Len(); length > 0 {
		return v.Mul(1 / length)
	}
	return otherwise
}
