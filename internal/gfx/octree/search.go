package octree

import (
	"math"
	"math/bits"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/internal/gfx/affine"
)

// Plane keeps the points p for which its product with (p, 1) is not negative.
type Plane = mgl64.Vec4

// Outside reports whether one of the planes keeps none of the box.
func (b *Box) Outside(planes []Plane) bool { return b.outside(planes, 1<<len(planes)-1) }

// outside asks only the planes that have a bit in open.
func (b *Box) outside(planes []Plane, open uint) bool {
	x, y, z := float64(b.Middle[0]), float64(b.Middle[1]), float64(b.Middle[2])
	dx, dy, dz := float64(b.Half[0]), float64(b.Half[1]), float64(b.Half[2])
	for ; open != 0; open &= open - 1 {
		p := &planes[bits.TrailingZeros(open)]
		if p[0]*x+p[1]*y+p[2]*z+p[3]+math.Abs(p[0])*dx+math.Abs(p[1])*dy+math.Abs(p[2])*dz < 0 {
			return true
		}
	}
	return false
}

// Within appends, in no order, the ids of a tree's boxes that are not Outside the planes.
func (f *Forest) Within(t Tree, planes []Plane, found []uint32) []uint32 {
	if t == 0 {
		return found
	}
	return f.within(&f.nodes[t], planes, 1<<len(planes)-1, found)
}

func (f *Forest) within(n *node, planes []Plane, open uint, found []uint32) []uint32 {
	for at := n.first; at != 0; at = f.items[at-1].next {
		if open == 0 || !f.items[at-1].box.outside(planes, open) {
			found = append(found, uint32(at-1))
		}
	}
	for _, child := range n.children {
		if child == 0 {
			continue
		}
		if crossing, some := f.nodes[child].against(planes, open); some {
			found = f.within(&f.nodes[child], planes, crossing, found)
		}
	}
	return found
}

// against returns which of the open planes cut through all that the node may hold, and
// whether they keep some of it.
func (n *node) against(planes []Plane, open uint) (crossing uint, some bool) {
	for ; open != 0; open &= open - 1 {
		p := &planes[bits.TrailingZeros(open)]
		height := p[0]*n.middle[0] + p[1]*n.middle[1] + p[2]*n.middle[2] + p[3]
		reach := 2 * n.half * (math.Abs(p[0]) + math.Abs(p[1]) + math.Abs(p[2]))
		if height < -reach {
			return 0, false
		} else if height < reach {
			crossing |= open & -open
		}
	}
	return crossing, true
}

// Ray is the points Origin + d × Direction, for d from Near to Far.
type Ray struct {
	Origin, Direction mgl64.Vec3
	Near, Far         float64
}

func (r *Ray) crosses(middle, half mgl64.Vec3) bool {
	near, far := r.Near, r.Far
	for axis, d := range r.Direction {
		offset := middle[axis] - r.Origin[axis]
		if d == 0 {
			if math.Abs(offset) > half[axis] {
				return false
			}
			continue
		}
		at, spread := offset/d, half[axis]/math.Abs(d)
		if at-spread > near {
			near = at - spread
		}
		if at+spread < far {
			far = at + spread
		}
	}
	return near <= far
}

// Along visits the boxes of a tree that a ray crosses, roughly from near to far. A visit may
// shorten the ray, but not change the forest.
func (f *Forest) Along(t Tree, ray *Ray, visit func(id uint32)) {
	if t == 0 || math.IsNaN(ray.Origin.Dot(ray.Direction)) {
		return
	}
	nearest := 0
	for axis, d := range ray.Direction {
		if d < 0 {
			nearest |= 1 << axis
		}
	}
	f.along(&f.nodes[t], ray, nearest, visit)
}

func (f *Forest) along(n *node, ray *Ray, nearest int, visit func(id uint32)) {
	for at := n.first; at != 0; at = f.items[at-1].next {
		if b := &f.items[at-1].box; ray.crosses(affine.Widen(b.Middle), affine.Widen(b.Half)) {
			visit(uint32(at - 1))
		}
	}
	for i := range n.children {
		if at := n.children[i^nearest]; at != 0 {
			if child := &f.nodes[at]; ray.crosses(child.middle, mgl64.Vec3{2 * child.half, 2 * child.half, 2 * child.half}) {
				f.along(child, ray, nearest, visit)
			}
		}
	}
}
