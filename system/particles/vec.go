package particles

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// vec is a vector that the compiler keeps in registers, as it does no array.
type vec struct{ x, y, z float64 }

func vecOf(v mgl64.Vec3) vec { return vec{v[0], v[1], v[2]} }

func (a vec) add(b vec) vec     { return vec{a.x + b.x, a.y + b.y, a.z + b.z} }
func (a vec) mul(f float64) vec { return vec{a.x * f, a.y * f, a.z * f} }
func (a vec) cross(b vec) vec   { return vec{a.y*b.z - a.z*b.y, a.z*b.x - a.x*b.z, a.x*b.y - a.y*b.x} }

// unit returns a with a length of 1, or up if it has none.
func (a vec) unit() vec {
	if length := math.Sqrt(a.x*a.x + a.y*a.y + a.z*a.z); length > 0 {
		return a.mul(1 / length)
	}
	return vec{y: 1}
}

func (a vec) store(to *mgl32.Vec3) { to[0], to[1], to[2] = float32(a.x), float32(a.y), float32(a.z) }

// basis is three axes.
type basis struct{ x, y, z vec }

func basisOf(m mgl64.Mat3) basis { return basis{vecOf(m.Col(0)), vecOf(m.Col(1)), vecOf(m.Col(2))} }

// facing returns unit axes at right angles, whose y is the unit vector way.
func facing(way vec) basis {
	side := vec{way.y, -way.x, 0}
	if math.Abs(way.z) > 0.5 {
		side = vec{0, way.z, -way.y}
	}
	side = side.unit()
	return basis{side, way, way.cross(side)}
}

// at returns the vector with so much of each axis.
func (b *basis) at(v vec) vec { return b.x.mul(v.x).add(b.y.mul(v.y)).add(b.z.mul(v.z)) }
