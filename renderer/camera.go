package renderer

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/internal/format/enum"
)

// Camera is the point of view. The zero Camera looks at the origin from 3, 2.5, 5.
type Camera struct {
	Projection Projection
	// Position is where the camera stands. If it equals Target, the camera stands
	// 3, 2.5, 5 away from it.
	Position mgl64.Vec3
	// Target is the place in the middle of the screen.
	Target mgl64.Vec3
	// Up defaults to +Y. Looking straight down, -Z is up on the screen.
	Up mgl64.Vec3
	// FieldOfView is a Perspective camera's vertical angle, below π. Default π/4.
	FieldOfView float64
	// Height is how much of the world an Orthographic camera sees from the bottom
	// of the screen to the top. Default 10.
	Height float64
	// Near and Far bound the depths that are drawn and picked. Default 0.1 and 1000.
	// An Orthographic camera takes negative ones too, and then sees behind Position:
	// its screen rays start at Near, and only what lies before that is behind it.
	Near, Far float64
}

// Hit is what Pick found.
type Hit struct {
	Mesh MeshHandle
	// Point is the place on the mesh, in the world.
	Point mgl64.Vec3
	// Normal is the unit normal of the triangle, on the side that was hit.
	Normal mgl64.Vec3
	// Distance is how far Point lies along the screen ray.
	Distance float64
}

// Ray is a half-line in the world. Direction has length 1.
type Ray struct{ Origin, Direction mgl64.Vec3 }

// At returns the place at a distance along the ray.
func (r Ray) At(distance float64) mgl64.Vec3 { return r.Origin.Add(r.Direction.Mul(distance)) }

// IntersectPlane returns where the ray meets the plane through point with this
// normal. ok is false if it runs beside the plane or away from it.
func (r Ray) IntersectPlane(point, normal mgl64.Vec3) (at mgl64.Vec3, ok bool) {
	distance := point.Sub(r.Origin).Dot(normal) / r.Direction.Dot(normal)
	if distance >= 0 && !math.IsInf(distance, 0) {
		return r.At(distance), true
	}
	return mgl64.Vec3{}, false
}

// Projection is how a camera flattens the world.
type Projection uint8

// The projections.
const (
	// Perspective makes far things smaller.
	Perspective Projection = iota
	// Orthographic keeps sizes at every distance.
	Orthographic
)

var projections = enum.Names[Projection]{"perspective", "orthographic"}

// String returns the name that files use.
func (p Projection) String() string { return projections.Name(p) }

// MarshalText writes the name.
func (p Projection) MarshalText() ([]byte, error) { return projections.Marshal(p) }

// UnmarshalText reads a name, in upper or lower case.
func (p *Projection) UnmarshalText(text []byte) error { return projections.Unmarshal(p, text) }
