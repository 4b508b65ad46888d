package physics2d

import (
	"cmp"
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/jakecoffman/cp/v2"
)

// Plane says which two axes of the world the vectors of this package stand for.
// The step leaves a position's third coordinate alone.
type Plane uint8

const (
	// XY is a side view: a vector is x, y. Gravity is 9.81 downward by default.
	XY Plane = iota
	// XZ is a view from above: a vector is x, z. There is no gravity by default.
	XZ
)

// axes returns the index of the plane's second axis, and of the one across it.
func (p Plane) axes() (second, across int) { return 1 + int(p), 2 - int(p) }

// sense is the turn about the axis across the plane, for a turn of 1 from X toward
// the second axis.
func (p Plane) sense() float64 { return 1 - 2*float64(p) }

// flatten returns what m does within the plane.
func (p Plane) flatten(m mgl64.Mat4) (affine, error) {
	second, across := p.axes()
	column := func(i int) cp.Vector { return cp.Vector{X: m.At(0, i), Y: m.At(second, i)} }
	a := affine{column(0), column(second), column(3)}
	if err := cmp.Or(checkVector("the position", fromCP(a.at)),
		checkVector("the rotation or scale", fromCP(a.x)), checkVector("the rotation or scale", fromCP(a.y))); err != nil {
		return a, err
	}
	const slack = 0.01 // lets 3.14 pass for a half turn
	if math.Abs(m.At(across, 0)) > slack*a.x.Length() || math.Abs(m.At(across, second)) > slack*a.y.Length() {
		return a, errors.New("it is tilted out of the plane; to tilt only its looks, put the mesh on a child")
	}
	return a, nil
}

// affine maps the plane to itself: it has the images of the two axes and of the origin.
type affine struct{ x, y, at cp.Vector }

func (a affine) vector(v cp.Vector) cp.Vector { return a.x.Mult(v.X).Add(a.y.Mult(v.Y)) }

func (a affine) point(p cp.Vector) cp.Vector { return a.vector(p).Add(a.at) }

func (a affine) mul(b affine) affine { return affine{a.vector(b.x), a.vector(b.y), a.point(b.at)} }

// undo returns the vector that a takes to v.
func (a affine) undo(v cp.Vector) cp.Vector {
	return cp.Vector{X: v.Cross(a.y), Y: a.x.Cross(v)}.Mult(1 / a.x.Cross(a.y))
}

// even reports whether a takes circles to circles.
func (a affine) even() bool {
	size := a.x.LengthSq()
	return size > 0 && math.Abs(a.y.LengthSq()-size)+math.Abs(a.x.Dot(a.y)) <= size/1000
}

// split returns a's angle, and the scale, shear and mirroring that come before the
// turn. Those are rounded, so that turning an entity does not seem to resize it.
func (a affine) split() (angle float64, stretch affine) {
	angle = math.Atan2(a.x.Y, a.x.X)
	turn := cp.ForAngle(angle)
	back := func(v cp.Vector) cp.Vector {
		v = v.Unrotate(turn)
		return cp.Vector{X: math.Round(v.X*1e9) / 1e9, Y: math.Round(v.Y*1e9) / 1e9}
	}
	return angle, affine{x: back(a.x), y: back(a.y)}
}

func toCP(v mgl64.Vec2) cp.Vector { return cp.Vector{X: v[0], Y: v[1]} }

func fromCP(v cp.Vector) mgl64.Vec2 { return mgl64.Vec2{v.X, v.Y} }
