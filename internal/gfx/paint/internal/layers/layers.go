// Package layers sorts the triangles of some meshes from far to near, into few runs
// of one mesh each.
//
//	sorter.Reset(view)
//	sorter.Add(batch, pose) // for each mesh, far to near
//	runs := sorter.Sort(true)
package layers

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/internal/gfx/shape"
	"github.com/orrery-ecs/orrery/internal/gfx/stage"
)

// MaxTriangles and MaxMeshes are the most that a Sorter can take at once.
const (
	MaxTriangles = 1 << triangleBits
	MaxMeshes    = 1 << 8
)

// Sorter keeps its memory from one use to the next.
type Sorter struct {
	// project takes the world to X, Y and W as in clip space, and a fourth part that
	// is greater for the farther of two points with the same three.
	project mgl64.Mat4
	forward mgl64.Vec3

	points    []point
	triangles []triangle // those in view, by mesh and then in the mesh's own order
	meshes    []mesh

	keys     []key
	pairs    pairs
	cuts     cuts
	runs     []Run
	indices  []uint32
	vertices []shape.Vertex
}

// Run is triangles of one mesh that are drawn together.
type Run struct {
	// Mesh counts in the order of Add.
	Mesh int
	// Indices is three of the mesh's vertices for each triangle.
	Indices []uint32
	// Vertices takes the place of Indices for a mesh that was cut where it crosses something.
	Vertices []shape.Vertex
	// All says that no other run has any of the mesh.
	All bool
}

type point struct {
	at     mgl64.Vec4
	depth  float64
	vertex *shape.Vertex
}

type mesh struct {
	firstPoint, triangles int
	flat, cut             bool
	depth                 float64 // the mean of its points
}

type triangle struct {
	corners [3]uint32 // in points
	mesh    uint8
	front   bool
}

// key orders triangles by its high bits, and names one by its low.
type key uint64

const triangleBits = 16

func keyOf(layer, turn int, within uint32, triangle int) key {
	return key(layer)<<48 | key(turn)<<40 | key(within&(1<<24-1))<<triangleBits | key(triangle)
}

func (k key) triangle() int { return int(k & (MaxTriangles - 1)) }

// Reset empties the sorter, for a view.
func (s *Sorter) Reset(view *stage.View) {
	clip, farther := view.Matrix(), mgl64.Vec4{0, 0, 0, -1}
	if view.Orthographic { // In units of the view's size, as a perspective has it.
		farther = view.Forward.Vec4(-view.Forward.Dot(view.Eye)).Mul(clip.Row(1).Vec3().Len())
	}
	s.project, s.forward = mgl64.Mat4FromRows(clip.Row(0), clip.Row(1), clip.Row(3), farther), view.Forward
	clear(s.points) // They would keep released geometry alive.
	s.points, s.triangles, s.meshes = s.points[:0], s.triangles[:0], s.meshes[:0]
}

// Len returns the number of triangles that may be seen.
func (s *Sorter) Len() int { return len(s.triangles) }

// Add adds a mesh. Where it lies in the plane of an earlier one, it goes over it.
func (s *Sorter) Add(b *stage.Batch, pose *stage.Pose) {
	toWorld := mgl64.Ident4()
	for row := range pose {
		for column, x := range pose[row] {
			toWorld.Set(row, column, float64(x))
		}
	}
	project, toDepth := s.project.Mul4(toWorld), toWorld.Transpose().Mul4x1(s.forward.Vec4(0))
	source, m := b.Geometry.Triangles(), mesh{firstPoint: len(s.points), flat: b.Geometry.Flat()}
	for i := range source.Vertices {
		p := &source.Vertices[i].Position
		local := mgl64.Vec4{float64(p[0]), float64(p[1]), float64(p[2]), 1}
		depth := toDepth.Dot(local)
		s.points = append(s.points, point{project.Mul4x1(local), depth, &source.Vertices[i]})
		m.depth += depth / float64(len(source.Vertices))
	}
	first := uint32(m.firstPoint)
	for i := 0; i < len(source.Indices); i += 3 {
		t := triangle{corners: [3]uint32{first + source.Indices[i], first + source.Indices[i+1], first + source.Indices[i+2]}, mesh: uint8(len(s.meshes))}
		p, q, r := s.corners(&t)
		turn := p.Vec3().Cross(q.Vec3()).Dot(r.Vec3())
		t.front = turn > 0 != b.Mirrored
		if math.Abs(turn) > 0 && (t.front || b.DoubleSided) && outside(p)&outside(q)&outside(r) == 0 {
			s.triangles = append(s.triangles, t)
			m.triangles++
		}
	}
	s.meshes = append(s.meshes, m)
}

func (s *Sorter) corners(t *triangle) (p, q, r *mgl64.Vec4) {
	return &s.points[t.corners[0]].at, &s.points[t.corners[1]].at, &s.points[t.corners[2]].at
}

// outside has a bit for each side of the screen that a point is beyond.
func outside(p *mgl64.Vec4) (sides uint8) {
	for axis := range 2 {
		if p[axis] > p[2] {
			sides |= 1 << axis
		}
		if p[axis] < -p[2] {
			sides |= 4 << axis
		}
	}
	return sides
}

// Sort returns the runs, which are good until the next call. Comparing triangles in
// pairs is exact, and cuts those that cross. Without it, or if too many overlap, they go by their depths, which
// serves for small ones.
func (s *Sorter) Sort(inPairs bool) []Run {
	s.keys = s.keys[:0]
	if !inPairs || !s.keyByPairs() {
		s.keyByDepth()
	}
	slices.Sort(s.keys)

	s.runs, s.indices, s.vertices = s.runs[:0], s.indices[:0], s.vertices[:0]
	start := 0
	for i, k := range s.keys {
		if end, mesh := i+1, s.triangles[k.triangle()].mesh; end == len(s.keys) || s.triangles[s.keys[end].triangle()].mesh != mesh {
			s.addRun(int(mesh), s.keys[start:end])
			start = end
		}
	}
	return s.runs
}

func (s *Sorter) addRun(mesh int, keys []key) {
	m, firstIndex, firstVertex := &s.meshes[mesh], len(s.indices), len(s.vertices)
	for _, k := range keys {
		for _, corner := range s.triangles[k.triangle()].corners {
			if m.cut {
				s.vertices = append(s.vertices, *s.points[corner].vertex)
			} else {
				s.indices = append(s.indices, corner-uint32(m.firstPoint))
			}
		}
	}
	s.runs = append(s.runs, Run{mesh, s.indices[firstIndex:], s.vertices[firstVertex:], len(keys) == m.triangles})
}

// keyByDepth cuts the depths into slabs, in each of which a mesh has one run of
// backs and one of fronts. There the backs go first, and the outer mesh around the inner.
func (s *Sorter) keyByDepth() {
	const finest = 1<<24 - 1
	near, far := math.Inf(1), math.Inf(-1)
	for i := range s.points {
		near, far = min(near, s.points[i].depth), max(far, s.points[i].depth)
	}
	slabs := min(64, 512/len(s.meshes))
	for i := range s.triangles {
		t := &s.triangles[i]
		nearness := uint32(finest * (far - s.depth(t)) / max(far-near, 1e-30))
		layer, turn := 2*(int(nearness)*slabs>>24)+1, int(t.mesh)
		if len(s.meshes) == 1 {
			layer = 0
		} else if !t.front && !s.meshes[t.mesh].flat {
			layer, turn = layer-1, MaxMeshes-1-turn
		}
		s.keys = append(s.keys, keyOf(layer, turn, nearness, i))
	}
}

// depth takes a back at its farthest and a front at its nearest, so that the large
// triangles of a case go around what is in it.
func (s *Sorter) depth(t *triangle) float64 {
	if m := &s.meshes[t.mesh]; m.flat {
		return m.depth
	}
	a, b, c := s.points[t.corners[0]].depth, s.points[t.corners[1]].depth, s.points[t.corners[2]].depth
	if t.front {
		return min(a, b, c)
	}
	return max(a, b, c)
}
