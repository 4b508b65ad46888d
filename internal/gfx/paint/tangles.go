package paint

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/internal/gfx/device"
	"github.com/orrery-ecs/orrery/internal/gfx/paint/internal/layers"
	"github.com/orrery-ecs/orrery/internal/gfx/shape"
	"github.com/orrery-ecs/orrery/internal/gfx/stage"
)

// What a frame spends on sorting triangles, from the nearest tangle on. The meshes
// beyond are drawn whole.
const (
	maxTangled = layers.MaxMeshes
	maxSorted  = layers.MaxTriangles / 2
	maxPaired  = 1 << 11 // triangles that are compared in pairs
)

// tangles finds the blended meshes that no order of whole meshes draws rightly, and
// sorts their triangles. A tangle is a mesh that may hide parts of itself, or meshes
// that reach into each other, as the primitives of a model do. Convex built-in
// shapes stay instanced: they start none, but for flat ones at an angle.
type tangles struct {
	strands []strand
	runs    []run
	indices stream[uint32]
	// vertices has the triangles of the meshes that were cut.
	vertices stream[shape.Vertex]

	// The runs stand while these are the same.
	combed []strand
	view   stage.View

	groups  []int // by strand: the nearest strand of its tangle
	members []int
	sorter  layers.Sorter
}

// strand is a mesh that may be in a tangle.
type strand struct {
	mesh    int // in the order
	batch   *stage.Batch
	version uint64
	pose    stage.Pose
	middle  mgl32.Vec3
	radius  float32
}

// run is triangles of one mesh that are drawn together.
type run struct {
	mesh         int // in the order
	turn         int // the place in the order at which it is drawn
	first, count int // in indices, unless whole
	whole, cut   bool
}

func newTangles(dev device.Device) tangles {
	return tangles{indices: newStream[uint32](dev, device.Indices), vertices: newStream[shape.Vertex](dev, device.Vertices)}
}

func (t *tangles) free() {
	t.indices.free()
	t.vertices.free()
}

// inOrder reports whether a batch's own order of triangles is right from every side.
func inOrder(b *stage.Batch) bool { return b.Geometry.Flat() || b.Geometry.Convex() && !b.DoubleSided }

func tangling(b *stage.Batch) bool { return !b.Geometry.Convex() || !inOrder(b) }

// sortable reports whether a batch has triangles whose order shows, and whose places are known.
func sortable(b *stage.Batch) bool { return !b.Additive && b.Geometry.Faced() && !b.Unbounded() }

// comb marks the meshes that are to be drawn apart, and returns their runs by turn.
func (t *tangles) comb(order []blended, view *stage.View) []run {
	if t.gather(order, view); *view != t.view || !slices.Equal(t.strands, t.combed) {
		clear(t.combed)
		t.view, t.combed = *view, append(t.combed[:0], t.strands...)
		t.group()
		t.sort(view)
	}
	for _, r := range t.runs {
		order[r.mesh].apart = true
	}
	return t.runs
}

// gather lists the strands in view, near to far.
func (t *tangles) gather(order []blended, view *stage.View) {
	clear(t.strands)
	t.strands = t.strands[:0]
	few := len(order) <= maxTangled
	for i := len(order) - 1; i >= 0 && len(t.strands) < maxTangled; i-- {
		b, pose := order[i].batch, order[i].pose()
		if !sortable(b) || !few && !tangling(b) {
			continue
		}
		middle, half := bounds(b.Geometry)
		s := strand{i, b, b.Geometry.Version, *pose, place(pose, middle), radius(pose, half)}
		if view.Sees(mgl64.Vec3{float64(s.middle[0]), float64(s.middle[1]), float64(s.middle[2])}, float64(s.radius)) {
			t.strands = append(t.strands, s)
		}
	}
}

func (t *tangles) group() {
	t.groups = t.groups[:0]
	for i := range t.strands {
		t.groups = append(t.groups, i)
	}
	for i := range t.strands {
		for j := range i {
			if t.groups[i] != t.groups[j] && t.strands[i].tangledWith(&t.strands[j]) {
				t.join(t.groups[i], t.groups[j])
			}
		}
	}
}

func (s *strand) tangledWith(other *strand) bool {
	if reach := s.radius + other.radius; s.middle.Sub(other.middle).LenSqr() >= reach*reach {
		return false
	}
	if tangling(s.batch) || tangling(other.batch) {
		return true
	}
	const parallel = 0.99 // Sprites that face the camera are left alone.
	return s.batch.Geometry.Flat() && other.batch.Geometry.Flat() && mgl32.Abs(s.facing().Dot(other.facing())) < parallel
}

// facing returns the normal of a flat built-in shape.
func (s *strand) facing() mgl32.Vec3 {
	normal := s.batch.Geometry.Triangles().Vertices[0].Normal.Vec4(0)
	return mgl32.Vec3{s.pose[0].Dot(normal), s.pose[1].Dot(normal), s.pose[2].Dot(normal)}.Normalize()
}

func (t *tangles) join(a, b int) {
	for i, group := range t.groups {
		if group == max(a, b) {
			t.groups[i] = min(a, b)
		}
	}
}

func (t *tangles) sort(view *stage.View) {
	t.runs = t.runs[:0]
	t.indices.restart()
	t.vertices.restart()
	left, pairedLeft := maxSorted, maxPaired
	for group := range t.groups {
		triangles := t.collect(group)
		if triangles == 0 || triangles > left {
			continue
		}
		t.sorter.Reset(view)
		for _, i := range t.members {
			s := &t.strands[i]
			t.sorter.Add(s.batch, &s.pose)
		}
		inPairs := t.sorter.Len() <= pairedLeft
		t.addRuns(t.sorter.Sort(inPairs))
		if left -= triangles; inPairs {
			pairedLeft -= t.sorter.Len()
		}
	}
	slices.SortStableFunc(t.runs, func(a, b run) int { return cmp.Compare(a.turn, b.turn) })
	if t.indices.count > 0 {
		t.indices.send()
	}
	if t.vertices.count > 0 {
		t.vertices.send()
	}
}

// collect lists the members of a group, far to near, and returns how many triangles
// there are to sort.
func (t *tangles) collect(group int) (triangles int) {
	t.members = t.members[:0]
	for i := len(t.groups) - 1; i >= group; i-- {
		if t.groups[i] == group {
			t.members = append(t.members, i)
			triangles += len(t.strands[i].batch.Geometry.Triangles().Indices) / 3
		}
	}
	// What is convex is right alone with its backs before its fronts.
	if g := t.strands[group].batch.Geometry; len(t.members) == 1 && (g.Convex() || g.Flat()) {
		return 0
	}
	return triangles
}

func (t *tangles) addRuns(sorted []layers.Run) {
	turn := 0
	for _, r := range sorted {
		s := &t.strands[t.members[r.Mesh]]
		turn = max(turn, s.mesh)
		added := run{mesh: s.mesh, turn: turn, first: t.indices.count, whole: r.All && inOrder(s.batch)}
		if !added.whole {
			for i := range r.Indices {
				t.indices.add(&r.Indices[i])
			}
			for i := range r.Vertices {
				t.indices.add(new(uint32(t.vertices.count)))
				t.vertices.add(&r.Vertices[i])
			}
			added.count, added.cut = t.indices.count-added.first, len(r.Vertices) > 0
		}
		t.runs = append(t.runs, added)
	}
}
