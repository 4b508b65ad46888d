package stage

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/orrery-ecs/orrery/internal/gfx/octree"
	"github.com/orrery-ecs/orrery/internal/gfx/shape"
	"github.com/orrery-ecs/orrery/renderer"
)

// Skin is the pull of joints on each vertex of a geometry. It never changes.
type Skin struct {
	Pulls []Pull
	// Joints is how many there are.
	Joints int
}

// Pull is the joints of a vertex, laid out as a vertex buffer holds them. Its weights add up to 1.
type Pull struct{ Joints, Weights mgl32.Vec4 }

// Figure is how a skin bends one mesh. Its owner fills it in, and then calls [Stage.Bend].
type Figure struct {
	Skin *Skin
	// Joints lead from the geometry to the space that the mesh's transform places. None mirrors.
	Joints []Pose
	// Min and Max bound the bent vertices, perhaps loosely.
	Min, Max mgl32.Vec3
	// Bent works out the bent geometry. Only a pick that meets the bounds calls it.
	Bent func() *renderer.Geometry

	box       octree.Box
	version   uint64
	triangles shape.Triangles // of facets.version
	facets    facets
}

// Bend has a mesh bent by a figure as that now is, or with nil no longer. It refuses a
// blended mesh, whose triangles the painter sorts by where they are.
func (s *Stage) Bend(h renderer.MeshHandle, f *Figure) (ok bool) {
	m := s.editable(h)
	if m == nil {
		return true
	}
	var skin *Skin
	if ok = f == nil || !m.batch.Blended(); ok && f != nil {
		skin, f.box = f.Skin, boxAround(f.Min, f.Max)
		f.version++
	}
	if skin != m.batch.Skin {
		if delete(s.figures, h); skin != nil {
			put(&s.figures, h, f)
		}
		key := m.batch.BatchKey
		key.Skin = skin
		s.place(h, m, key, m.batch.Looks[m.index])
	} else if skin != nil {
		m.batch.Bends++
		s.reshaped(m.batch, m.index)
	}
	return ok
}

// seat makes f the figure of mesh i, which may be the newest. Its joints follow those of mesh i-1.
func (b *Batch) seat(i int, f *Figure) {
	if i == len(b.Figures) {
		b.Figures = append(b.Figures, nil)
	}
	b.Figures[i], b.Looks[i].Joints = f, float32(i*b.Skin.Joints)
	b.Bends++
}

// unseat gives the place of mesh i to the last figure.
func (b *Batch) unseat(i int) {
	last := len(b.Figures) - 1
	b.seat(i, b.Figures[last])
	b.Figures = slices.Delete(b.Figures, last, last+1)
}

// bent returns the triangles as they are drawn, and the tree that is kept for them.
func (f *Figure) bent() (*shape.Triangles, *facets) {
	if f.facets.version != f.version {
		f.triangles.Load(f.Bent())
		f.facets.follow(f.version)
	}
	return &f.triangles, &f.facets
}
