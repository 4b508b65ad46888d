package solid

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// vec is a struct, since the compiler keeps those in registers, and not arrays such as mgl64's.
type vec struct{ x, y, z float64 }

func from(v mgl64.Vec3) vec   { return vec{v[0], v[1], v[2]} }
func wide(v *[3]float32) vec  { return vec{float64(v[0]), float64(v[1]), float64(v[2])} }
func (a vec) out() mgl64.Vec3 { return mgl64.Vec3{a.x, a.y, a.z} }

func (a vec) add(b vec) vec     { return vec{a.x + b.x, a.y + b.y, a.z + b.z} }
func (a vec) sub(b vec) vec     { return vec{a.x - b.x, a.y - b.y, a.z - b.z} }
func (a vec) mul(k float64) vec { return vec{a.x * k, a.y * k, a.z * k} }
func (a vec) neg() vec          { return vec{-a.x, -a.y, -a.z} }
func (a vec) abs() vec          { return vec{math.Abs(a.x), math.Abs(a.y), math.Abs(a.z)} }
func (a vec) dot(b vec) float64 { return a.x*b.x + a.y*b.y + a.z*b.z }
func (a vec) square() float64   { return a.dot(a) }
func (a vec) len() float64      { return math.Sqrt(a.dot(a)) }
func (a vec) least(b vec) vec   { return vec{min(a.x, b.x), min(a.y, b.y), min(a.z, b.z)} }
func (a vec) most(b vec) vec    { return vec{max(a.x, b.x), max(a.y, b.y), max(a.z, b.z)} }

// plus returns a + b·k.
func (a vec) plus(b vec, k float64) vec { return vec{a.x + b.x*k, a.y + b.y*k, a.z + b.z*k} }

func (a vec) cross(b vec) vec {
	return vec{a.y*b.z - a.z*b.y, a.z*b.x - a.x*b.z, a.x*b.y - a.y*b.x}
}

// unit returns a at length 1, or +Y if it has no length.
func (a vec) unit() vec {
	if l := a.len(); l > 0 {
		return vec{a.x / l, a.y / l, a.z / l}
	}
	return vec{y: 1}
}

// across returns a unit vector at right angles to a.
func (a vec) across() vec {
	switch {
	case a == vec{}:
		return vec{y: 1}
	case math.Abs(a.x) > math.Abs(a.z):
		return vec{-a.y, a.x, 0}.unit()
	}
	return vec{0, -a.z, a.y}.unit()
}

func all(k float64) vec { return vec{k, k, k} }

// basis is the three columns of a matrix, or the three rows.
type basis [3]vec

// mix multiplies v by the matrix whose columns are b.
func (b *basis) mix(v vec) vec { return b[0].mul(v.x).plus(b[1], v.y).plus(b[2], v.z) }

// dots multiplies v by the matrix whose rows are b.
func (b *basis) dots(v vec) vec { return vec{b[0].dot(v), b[1].dot(v), b[2].dot(v)} }

func (b *basis) abs() basis { return basis{b[0].abs(), b[1].abs(), b[2].abs()} }

func (b *basis) lengths() vec { return vec{b[0].len(), b[1].len(), b[2].len()} }

// inverse returns the rows of the inverse of the matrix whose columns are b.
func (b *basis) inverse() basis {
	x, y, z := b[1].cross(b[2]), b[2].cross(b[0]), b[0].cross(b[1])
	k := 1 / b[0].dot(x)
	return basis{x.mul(k), y.mul(k), z.mul(k)}
}

func clamp(x, low, high float64) float64 {
	switch {
	case x < low:
		return low
	case x > high:
		return high
	}
	return x
}
