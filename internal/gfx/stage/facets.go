package stage

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/internal/gfx/affine"
	"github.com/orrery-ecs/orrery/internal/gfx/octree"
	"github.com/orrery-ecs/orrery/internal/gfx/shape"
)

const (
	// manyTriangles is the fewest that are worth a tree.
	manyTriangles = 256
	// scansPerTree is how often triangles are tested one by one before they get a tree, which
	// takes about that many times as long to build. So those that change in every frame get none.
	scansPerTree = 4
)

// facets finds which of some triangles a ray hits.
type facets struct {
	version uint64
	scans   int
	forest  octree.Forest
	tree    octree.Tree
}

// follow forgets the tree if the triangles have another version.
func (f *facets) follow(version uint64) {
	if f.version != version {
		f.version, f.scans, f.tree = version, 0, 0
		f.forest.Clear()
	}
}

// nearest returns the normal of the first of the nearest triangles before ray.Far, and shortens
// the ray to that. The normal faces the ray and has any length.
func (f *facets) nearest(ray *octree.Ray, t *shape.Triangles, backs bool) (normal mgl64.Vec3, ok bool) {
	count, best := uint32(len(t.Indices)/3), uint32(0)
	try := func(i uint32) {
		if d, n, hit := meet(ray, t, i, backs); hit && (d < ray.Far || d == ray.Far && i < best) {
			ray.Far, normal, best, ok = d, n, i, true
		}
	}
	if f.tree == 0 && count >= manyTriangles {
		if f.scans++; f.scans > scansPerTree {
			f.build(t)
		}
	}
	if f.tree != 0 {
		f.forest.Along(f.tree, ray, try)
		return normal, ok
	}
	for i := range count {
		try(i)
	}
	return normal, ok
}

func (f *facets) build(t *shape.Triangles) {
	for i := len(t.Indices)/3 - 1; i >= 0; i-- { // the last first, so that the forest grows once
		low := t.Vertices[t.Indices[3*i]].Position
		high := low
		for _, corner := range t.Indices[3*i+1 : 3*i+3] {
			for axis, x := range t.Vertices[corner].Position {
				low[axis], high[axis] = min(low[axis], x), max(high[axis], x)
			}
		}
		f.forest.Put(&f.tree, uint32(i), boxAround(low, high))
	}
}

// meet is the Möller–Trumbore test of triangle i, from ray.Near on.
func meet(ray *octree.Ray, t *shape.Triangles, i uint32, backs bool) (distance float64, normal mgl64.Vec3, ok bool) {
	const seam = 1e-9 // keeps a ray from slipping between two triangles
	corners := t.Indices[3*i : 3*i+3]
	a := affine.Widen(t.Vertices[corners[0]].Position)
	ab, ac := affine.Widen(t.Vertices[corners[1]].Position).Sub(a), affine.Widen(t.Vertices[corners[2]].Position).Sub(a)
	p := ray.Direction.Cross(ac)
	det := ab.Dot(p)
	if det == 0 || det < 0 && !backs {
		return 0, normal, false
	}
	from := ray.Origin.Sub(a)
	q := from.Cross(ab)
	u, v, d := from.Dot(p)/det, ray.Direction.Dot(q)/det, ac.Dot(q)/det
	if u >= -seam && v >= -seam && u+v <= 1+seam && d >= ray.Near {
		return d, ab.Cross(ac).Mul(math.Copysign(1, det)), true
	}
	return 0, normal, false
}
