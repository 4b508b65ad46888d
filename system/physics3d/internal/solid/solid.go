// Package solid is the geometry of collisions in 3D: boxes, spheres, capsules and meshes, placed by any
// affine matrix. Only [NewMesh] allocates.
//
// A shape is exactly what its matrix makes of it: a sphere under an uneven scale is an ellipsoid, and a
// sheared box leans. A mesh is a surface with two sides and no inside.
//
// All rests on the [Gap] between a segment and one convex piece. That is worked out directly for boxes,
// triangles and true capsules, and by the GJK algorithm for stretched round shapes.
package solid

import (
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

type kind uint8

const (
	round    kind = iota // all within radius of centre ± axes[1]
	box                  // centre ± each axis
	oval                 // what the axes make of an upright capsule of radius 1, whose caps are at ±radius
	triangle             // its corners are the axes
	surface              // what the axes make of a mesh
)

// Solid is a shape placed in the world.
type Solid struct {
	centre vec
	axes   basis
	radius float64
	mesh   *Mesh
	kind   kind
}

const (
	// farthest is the greatest size or coordinate.
	farthest = 1e12
	// thinnest is the least size, and the least volume as a share of the product of the sides.
	thinnest = 1e-10
	// touch is a distance that counts as none.
	touch = 1e-9
)

var (
	errWild = errors.New("its place or size is not a number, or is beyond 1e12")
	errFlat = errors.New("its size or scale flattens it to nothing")
)

func place(k kind, m *mgl64.Mat4, size vec) (Solid, error) {
	s := Solid{kind: k, centre: vec{m[12], m[13], m[14]}, axes: basis{
		vec{m[0], m[1], m[2]}.mul(size.x), vec{m[4], m[5], m[6]}.mul(size.y), vec{m[8], m[9], m[10]}.mul(size.z),
	}}
	sides := s.axes.lengths()
	if !(max(sides.x, sides.y, sides.z, s.centre.len()) <= farthest) {
		return Solid{}, errWild
	}
	volume := math.Abs(s.axes[0].dot(s.axes[1].cross(s.axes[2])))
	if min(sides.x, sides.y, sides.z) < thinnest || volume < thinnest*sides.x*sides.y*sides.z {
		return Solid{}, errFlat
	}
	return s, nil
}

// Box returns a box about the origin of m.
func Box(m *mgl64.Mat4, width, height, depth float64) (Solid, error) {
	return place(box, m, vec{width, height, depth}.mul(0.5))
}

// Sphere returns a sphere about the origin of m.
func Sphere(m *mgl64.Mat4, diameter float64) (Solid, error) { return Capsule(m, diameter, diameter) }

// Capsule returns a capsule along the Y of m. The height includes the caps, and counts as at least the diameter.
func Capsule(m *mgl64.Mat4, diameter, height float64) (Solid, error) {
	s, err := place(oval, m, all(diameter/2))
	if err != nil {
		return s, err
	}
	if s.radius = max(height/diameter-1, 0); !(s.radius*s.axes[1].len() <= farthest) {
		return Solid{}, errWild
	}
	if r, ok := s.axes.even(); ok {
		return Solid{kind: round, centre: s.centre, axes: basis{1: s.axes[1].mul(s.radius)}, radius: r}, nil
	}
	return s, nil
}

// even returns the scale of a matrix that keeps shapes, to the precision of a model file's numbers.
func (b *basis) even() (scale float64, ok bool) {
	square := b[1].square()
	off := max(math.Abs(b[0].square()-square), math.Abs(b[2].square()-square),
		math.Abs(b[0].dot(b[1])), math.Abs(b[1].dot(b[2])), math.Abs(b[2].dot(b[0])))
	return math.Sqrt(square), off <= 1e-6*square
}

// Triangles returns a mesh placed by m.
func Triangles(m *mgl64.Mat4, mesh *Mesh) (Solid, error) {
	s, err := place(surface, m, all(1))
	if err != nil {
		return s, err
	}
	s.mesh = mesh
	if b := s.Bounds(); !(b.reach().len()+b.centre().len() <= farthest) {
		return Solid{}, errWild
	}
	return s, nil
}

// Pill is all that is within Radius of the segment from A to B: a capsule, a sphere or a point.
type Pill struct {
	A, B   mgl64.Vec3
	Radius float64
}

// Solid returns the same shape as a Solid.
func (p Pill) Solid() Solid {
	a, b := from(p.A), from(p.B)
	return Solid{kind: round, centre: a.add(b).mul(0.5), axes: basis{1: b.sub(a).mul(0.5)}, radius: p.Radius}
}

// Bounds returns the least bounds that hold p.
func (p Pill) Bounds() Bounds {
	a, b, r := from(p.A), from(p.B), all(p.Radius)
	return Bounds{a.least(b).sub(r).out(), a.most(b).add(r).out()}
}

// Moved returns p somewhere else.
func (p Pill) Moved(by mgl64.Vec3) Pill {
	return Pill{from(p.A).add(from(by)).out(), from(p.B).add(from(by)).out(), p.Radius}
}

// Pill returns s as a Pill, if it is a true sphere or capsule.
func (s *Solid) Pill() (Pill, bool) {
	return Pill{s.centre.sub(s.axes[1]).out(), s.centre.add(s.axes[1]).out(), s.radius}, s.kind == round
}

// Bounds returns bounds that hold s. They are the least, but for a turned mesh.
func (s *Solid) Bounds() Bounds {
	a := &s.axes
	switch s.kind {
	case round:
		return around(s.centre, a[1].abs().add(all(s.radius)))
	case box:
		return around(s.centre, a[0].abs().add(a[1].abs()).add(a[2].abs()))
	case oval:
		rows := basis{{a[0].x, a[1].x, a[2].x}, {a[0].y, a[1].y, a[2].y}, {a[0].z, a[1].z, a[2].z}}
		return around(s.centre, rows.lengths().plus(a[1].abs(), s.radius))
	case triangle:
		return Bounds{a[0].least(a[1]).least(a[2]).out(), a[0].most(a[1]).most(a[2]).out()}
	}
	root, size := &s.mesh.nodes[0], a.abs()
	low, high := wide(&root.low), wide(&root.high)
	return around(s.toWorld(low.add(high).mul(0.5)), size.mix(high.sub(low).mul(0.5)).add(all(touch)))
}

// MoveTo puts the origin of a box, a round shape or a mesh at a place, which the caller has checked.
func (s *Solid) MoveTo(x, y, z float64) { s.centre = vec{x, y, z} }

func (s *Solid) toWorld(p vec) vec { return s.centre.add(s.axes.mix(p)) }

// AppendPieces adds the convex pieces of s that may reach into within: itself, or triangles of a mesh.
func (s *Solid) AppendPieces(pieces []Solid, within Bounds) []Solid {
	s.pieces(within, func(piece Solid) bool {
		pieces = append(pieces, piece)
		return true
	})
	return pieces
}

// pieces visits what AppendPieces adds, until visit returns false.
func (s *Solid) pieces(within Bounds, visit func(Solid) bool) {
	if s.kind != surface {
		if s.Bounds().Meets(within) {
			visit(*s)
		}
		return
	}
	s.along(&within, vec{}, 0, func(piece Solid) float64 {
		if !piece.Bounds().Meets(within) || visit(piece) {
			return 0
		}
		return -1
	})
}

// along visits the triangles of a mesh that b may meet as it moves by up to limit times move.
// visit returns the limit from then on; one below 0 ends the search.
func (s *Solid) along(b *Bounds, move vec, limit float64, visit func(Solid) float64) {
	inverse := s.axes.inverse()
	size := inverse.abs()
	path := newPath(inverse.dots(b.centre().sub(s.centre)), inverse.dots(move), size.dots(b.reach().add(all(touch))))
	s.mesh.search(&path, limit, func(f *face) float64 { return visit(s.piece(f)) })
}

func (s *Solid) piece(f *face) Solid {
	return Solid{kind: triangle, axes: basis{s.toWorld(wide(&f[0])), s.toWorld(wide(&f[1])), s.toWorld(wide(&f[2]))}}
}
