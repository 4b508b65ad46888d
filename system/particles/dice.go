package particles

import (
	"math"
	"math/rand/v2"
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

// nearUp returns a unit vector whose y is at least cosine.
func (d *dice) nearUp(cosine float64) vec {
	if cosine == 1 {
		return vec{y: 1}
	}
	y := 1 - (1-cosine)*d.share()
	x, z := d.around()
	off := math.Sqrt(max(1-y*y, 0))
	return vec{x * off, y, z * off}
}

// within returns a point of m's shape. If m is Outward, it also returns the way out from there, of any length.
func (d *dice) within(m *Emitter) (at, out vec) {
	switch {
	case m.Shape == Box:
		at = vec{m.Width / 2 * d.signed(), m.Height / 2 * d.signed(), m.Depth / 2 * d.signed()}
		return at, at
	case m.Diameter == 0 && !m.Outward:
		return at, at
	case m.Shape == Sphere:
		out = d.nearUp(-1)
		return out.mul(m.Diameter / 2 * math.Cbrt(d.share())), out
	}
	out.x, out.z = d.around()
	if m.Shape == Disc {
		return out.mul(m.Diameter / 2 * math.Sqrt(d.share())), out
	}
	return out.mul(m.Diameter / 2), out
}
