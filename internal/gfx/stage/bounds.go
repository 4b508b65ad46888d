package stage

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/orrery-ecs/orrery/internal/gfx/octree"
	"github.com/orrery-ecs/orrery/internal/gfx/shape"
)

// localBox returns a box around mesh i before its pose. The batch must have been measured.
func (b *Batch) localBox(i int) *octree.Box {
	if b.Skin != nil {
		return &b.Figures[i].box
	}
	return &b.reach
}

// localTriangles returns the triangles of mesh i before its pose, and the tree that is kept for them.
func (s *Stage) localTriangles(b *Batch, i int) (*shape.Triangles, *facets) {
	if b.Skin != nil {
		return b.Figures[i].bent()
	}
	f := &s.index.outlineOf(b.Geometry).facets
	f.follow(b.Geometry.Version)
	return b.Geometry.Triangles(), f
}

// reshaped must follow a change in what localBox gives for mesh i.
func (s *Stage) reshaped(b *Batch, i int) {
	if b.Version++; b.unfiled.Few {
		s.index.note(b, i)
	}
}

// measure brings the batch's reach up to date with its geometry. For one that changes it leaves
// room, so that waving grass does not have every blade filed again in every frame.
func (x *index) measure(b *Batch) {
	if b.reachOf == b.Geometry.Version {
		return
	}
	t := b.Geometry.Triangles()
	first, box := b.reachOf == 0, boxAround(t.Min, t.Max)
	b.reachOf = b.Geometry.Version
	if first {
		o := x.outlineOf(b.Geometry)
		o.batches = append(o.batches, b)
	} else if snug(&b.reach, &box) {
		return
	} else {
		room := box.Reach() / 4
		box.Half = box.Half.Add(mgl32.Vec3{room, room, room})
	}
	b.reach = box
	x.noteAll(b)
}

// snug reports whether outer holds inner, and is not far larger.
func snug(outer, inner *octree.Box) bool {
	for axis := range 3 {
		if abs(outer.Middle[axis]-inner.Middle[axis])+inner.Half[axis] > outer.Half[axis] {
			return false
		}
	}
	return outer.Reach() <= 2*inner.Reach()
}

// boxAround returns the box between two corners, with room for rounding.
func boxAround(low, high mgl32.Vec3) (box octree.Box) {
	var size float32
	for axis := range 3 {
		box.Middle[axis], box.Half[axis] = low[axis]/2+high[axis]/2, high[axis]/2-low[axis]/2
		size += abs(box.Middle[axis]) + box.Half[axis]
	}
	return widened(box, rounding*size)
}

// widened returns a box with a margin. If that is not finite, neither was the box.
func widened(box octree.Box, margin float32) octree.Box {
	if margin < math.MaxFloat32*rounding {
		box.Half = mgl32.Vec3{box.Half[0] + margin, box.Half[1] + margin, box.Half[2] + margin}
		return box
	}
	return octree.Everywhere
}

// worldBox returns a box around mesh i, as it is drawn and as it is picked.
func (b *Batch) worldBox(i int) (box octree.Box) {
	local, pose := b.localBox(i), &b.Poses[i]
	m, h := &local.Middle, &local.Half
	var size, xs, ys, zs float32
	for row := range pose {
		p := &pose[row]
		x, y, z := abs(p[0]), abs(p[1]), abs(p[2])
		box.Middle[row], box.Half[row] = p[0]*m[0]+p[1]*m[1]+p[2]*m[2]+p[3], x*h[0]+y*h[1]+z*h[2]
		size += abs(p[3])
		xs, ys, zs = xs+x, ys+y, zs+z
	}
	mx, my, mz := abs(m[0])+h[0], abs(m[1])+h[1], abs(m[2])+h[2]
	margin := rounding * (size + xs*mx + ys*my + zs*mz)
	if xs == 0 || ys == 0 || zs == 0 { // It is pressed flat, and Pick gives it some depth.
		margin += sliver * (xs*ys*mz + ys*zs*mx + zs*xs*my)
	}
	return widened(box, margin)
}

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }
