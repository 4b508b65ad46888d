package solid

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Mesh is triangles in a tree of boxes. It never changes, so any number of solids may share it.
type Mesh struct {
	nodes []node // the root, one unused, and then pairs of siblings, each pair a line of the cache
	faces []face
}

type face [3][3]float32

type extent struct{ low, high [3]float32 }

// node holds count faces from first on or, if count is 0, the nodes first and first+1.
type node struct {
	extent
	first, count uint32
}

// NewMesh copies triangles. With no indices, every three positions are one. Those with no area are left out.
func NewMesh(positions [][3]float32, indices []uint32) (*Mesh, error) {
	corners := len(indices)
	if corners == 0 {
		corners = len(positions)
	}
	if corners%3 != 0 {
		return nil, fmt.Errorf("%d corners do not make whole triangles", corners)
	}
	faces := make([]face, 0, corners/3)
	var f face
	for i := range corners {
		at := uint64(i)
		if len(indices) > 0 {
			at = uint64(indices[i])
		}
		if at >= uint64(len(positions)) {
			return nil, fmt.Errorf("index %d is beyond the %d positions", at, len(positions))
		}
		if f[i%3] = positions[at]; !(wide(&f[i%3]).len() <= farthest) {
			return nil, fmt.Errorf("position %d is %v", at, positions[at])
		}
		if i%3 == 2 && f.normal() != (vec{}) {
			faces = append(faces, f)
		}
	}
	if len(faces) == 0 {
		return nil, errors.New("there is no triangle with an area")
	}
	return grow(faces), nil
}

func (f *face) normal() vec {
	a := wide(&f[0])
	return wide(&f[1]).sub(a).cross(wide(&f[2]).sub(a))
}

// Len returns the number of triangles.
func (m *Mesh) Len() int { return len(m.faces) }

// Triangle returns the corners of one, in the mesh's own space and an order of its own.
func (m *Mesh) Triangle(i int) [3]mgl64.Vec3 {
	f := &m.faces[i]
	return [3]mgl64.Vec3{wide(&f[0]).out(), wide(&f[1]).out(), wide(&f[2]).out()}
}

// path is a box that moves in a straight line, ready to be tried on many nodes.
type path struct {
	ahead, behind vec // the box's upper and lower corners
	slowness      vec // 1 over the move
}

func newPath(start, move, reach vec) path {
	reach = reach.plus(start.abs().add(move.abs()), 1e-14).add(all(1e-30))
	return path{start.add(reach), start.sub(reach), vec{slowness(move.x), slowness(move.y), slowness(move.z)}}
}

// slowness stays finite, so that no product with it is a NaN.
func slowness(speed float64) float64 {
	if math.Abs(speed) < 1e-200 {
		return 1e200
	}
	return 1 / speed
}

// enters returns when the box first meets e, if that is by limit.
func (p *path) enters(e *extent, limit float64) (when float64, ok bool) {
	x0, x1 := (float64(e.low[0])-p.ahead.x)*p.slowness.x, (float64(e.high[0])-p.behind.x)*p.slowness.x
	y0, y1 := (float64(e.low[1])-p.ahead.y)*p.slowness.y, (float64(e.high[1])-p.behind.y)*p.slowness.y
	z0, z1 := (float64(e.low[2])-p.ahead.z)*p.slowness.z, (float64(e.high[2])-p.behind.z)*p.slowness.z
	if p.slowness.x < 0 {
		x0, x1 = x1, x0
	}
	if p.slowness.y < 0 {
		y0, y1 = y1, y0
	}
	if p.slowness.z < 0 {
		z0, z1 = z1, z0
	}
	when = max(x0, y0, z0, 0)
	return when, when <= min(x1, y1, z1, limit)
}

// search visits the faces that a path may meet by limit, roughly the nearest first. visit returns the
// limit from then on.
func (m *Mesh) search(p *path, limit float64, visit func(*face) float64) {
	var later [deepest]struct {
		when float32
		node uint32
	}
	waiting, n := 0, &m.nodes[0]
	if _, ok := p.enters(&n.extent, limit); !ok {
		return
	}
	for {
		if n.count == 0 {
			near, far := n.first, n.first+1
			nearWhen, nearOK := p.enters(&m.nodes[near].extent, limit)
			farWhen, farOK := p.enters(&m.nodes[far].extent, limit)
			if !nearOK || farOK && farWhen < nearWhen {
				near, far, farWhen, nearOK, farOK = far, near, nearWhen, farOK, nearOK
			}
			if farOK {
				later[waiting].when, later[waiting].node = float32(farWhen*(1-1e-6)), far
				waiting++
			}
			if nearOK {
				n = &m.nodes[near]
				continue
			}
		}
		for i := range n.count {
			if limit = visit(&m.faces[n.first+i]); limit < 0 {
				return
			}
		}
		for {
			if waiting--; waiting < 0 {
				return
			}
			if float64(later[waiting].when) <= limit {
				break
			}
		}
		n = &m.nodes[later[waiting].node]
	}
}

// nearest visits the faces whose nodes may be within reach of b, in the world. visit returns the reach from then on.
func (s *Solid) nearest(n *node, b *Bounds, reach float64, visit func(*face) float64) float64 {
	for i := range n.count {
		reach = visit(&s.mesh.faces[n.first+i])
	}
	if n.count > 0 {
		return reach
	}
	near, far := &s.mesh.nodes[n.first], &s.mesh.nodes[n.first+1]
	nearBy, farBy := s.apart(near, b), s.apart(far, b)
	if farBy < nearBy {
		near, far, nearBy, farBy = far, near, farBy, nearBy
	}
	if nearBy <= reach {
		reach = s.nearest(near, b, reach, visit)
	}
	if farBy <= reach {
		reach = s.nearest(far, b, reach, visit)
	}
	return reach
}

// apart returns no more than the distance from b to anything in n.
func (s *Solid) apart(n *node, b *Bounds) float64 {
	low, high, size := wide(&n.low), wide(&n.high), s.axes.abs()
	reach := size.mix(high.sub(low).mul(0.5)).add(b.reach())
	return s.toWorld(low.add(high).mul(0.5)).sub(b.centre()).abs().sub(reach).most(vec{}).len() - touch
}
