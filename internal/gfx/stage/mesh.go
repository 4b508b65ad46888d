package stage

import (
	"iter"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/internal/gfx/affine"
	"github.com/orrery-ecs/orrery/internal/gfx/slotmap"
	"github.com/orrery-ecs/orrery/renderer"
)

type mesh struct {
	batch    *Batch
	index    int // within the batch
	position mgl64.Vec3
	axes     [3]mgl64.Vec3 // the first three columns of the transform
	size     mgl32.Vec3    // scales the batch's geometry to the spec's size
	birth    uint32        // Stage.births when it was made
}

func (m *mesh) writePose() {
	pose := &m.batch.Poses[m.index]
	for row := range pose {
		pose[row][0] = float32(m.axes[0][row]) * m.size[0]
		pose[row][1] = float32(m.axes[1][row]) * m.size[1]
		pose[row][2] = float32(m.axes[2][row]) * m.size[2]
		pose[row][3] = float32(m.position[row])
	}
}

func (m *mesh) mirrored() bool {
	x, y, z := &m.axes[0], &m.axes[1], &m.axes[2]
	return x[0]*(y[1]*z[2]-y[2]*z[1])+x[1]*(y[2]*z[0]-y[0]*z[2])+x[2]*(y[0]*z[1]-y[1]*z[0]) < 0
}

func (m *mesh) transform() mgl64.Mat4 {
	return mgl64.Mat4FromCols(m.axes[0].Vec4(0), m.axes[1].Vec4(0), m.axes[2].Vec4(0), m.position.Vec4(1))
}

var identityAxes = [3]mgl64.Vec3{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}

// editable returns the mesh of h, or nil if h is stale or the stage is closed.
func (s *Stage) editable(h renderer.MeshHandle) *mesh {
	if s.closed {
		return nil
	}
	return s.meshes.Get(h)
}

func (s *Stage) apply(h renderer.MeshHandle, spec *renderer.MeshSpec, key BatchKey, size mgl64.Vec3) {
	m := s.meshes.Get(h)
	m.size = affine.Narrow(size)
	if key.Mirrored = m.mirrored(); m.batch != nil {
		key.Skin = m.batch.Skin
	}
	s.specs[slotmap.Index(h)] = *spec
	s.place(h, m, key, lookOf(&spec.Material, key.Geometry))
}

// CreateMesh adds a mesh at the origin.
func (s *Stage) CreateMesh(spec renderer.MeshSpec) (renderer.MeshHandle, error) {
	key, size, err := s.resolve(&spec)
	if err != nil {
		return 0, err
	}
	s.births++
	h := s.meshes.Add(mesh{axes: identityAxes, birth: s.births})
	if int(slotmap.Index(h)) == len(s.specs) {
		s.specs = append(s.specs, renderer.MeshSpec{})
	}
	s.apply(h, &spec, key, size)
	return h, nil
}

// SetMesh replaces the spec of a mesh.
func (s *Stage) SetMesh(h renderer.MeshHandle, spec renderer.MeshSpec) error {
	if s.editable(h) == nil {
		return s.closedError()
	}
	key, size, err := s.resolve(&spec)
	if err == nil {
		s.apply(h, &spec, key, size)
	}
	return err
}

// closedError is the result of a change that found nothing to change.
func (s *Stage) closedError() error { return s.check("").err }

// SetMeshMaterial replaces the material of a mesh.
func (s *Stage) SetMeshMaterial(h renderer.MeshHandle, material renderer.Material) error {
	spec, _, _ := s.Mesh(h)
	spec.Material = material
	return s.SetMesh(h, spec)
}

// SetMeshVisible shows or hides a mesh.
func (s *Stage) SetMeshVisible(h renderer.MeshHandle, visible bool) {
	if m := s.editable(h); m != nil && m.batch.Hidden == visible {
		s.specs[slotmap.Index(h)].Hidden = !visible
		key := m.batch.BatchKey
		key.Hidden = !visible
		s.place(h, m, key, m.batch.Looks[m.index])
	}
}

// SetMeshPosition moves a mesh.
func (s *Stage) SetMeshPosition(h renderer.MeshHandle, position mgl64.Vec3) {
	if m := s.editable(h); m != nil {
		m.position = position
		pose := &m.batch.Poses[m.index]
		pose[0][3], pose[1][3], pose[2][3] = float32(position[0]), float32(position[1]), float32(position[2])
		s.moved(m.batch, m.index)
	}
}

// SetMeshTransform places a mesh.
func (s *Stage) SetMeshTransform(h renderer.MeshHandle, t mgl64.Mat4) {
	m := s.editable(h)
	if m == nil {
		return
	}
	m.position = mgl64.Vec3(t[12:15])
	m.axes[0], m.axes[1], m.axes[2] = mgl64.Vec3(t[0:3]), mgl64.Vec3(t[4:7]), mgl64.Vec3(t[8:11])
	if t[15] == 0 && t == (mgl64.Mat4{}) {
		m.axes = identityAxes
	}
	if m.mirrored() == m.batch.Mirrored {
		m.writePose()
		s.moved(m.batch, m.index)
		return
	}
	key := m.batch.BatchKey
	key.Mirrored = !key.Mirrored
	s.place(h, m, key, m.batch.Looks[m.index])
}

// UpdateGeometry reads the user's vertices again.
func (s *Stage) UpdateGeometry(own *renderer.Geometry) error {
	g := s.assets.geometries[geometryKey{own: own}]
	if s.closed || own == nil || g == nil || g.users == 0 {
		return s.closedError()
	}
	wasColored, hadNoNormals := g.triangles.Colored, g.triangles.NoNormals
	if err := g.read(); err != nil {
		return err
	}
	if s.index.regrown(g); g.triangles.Colored == wasColored && g.triangles.NoNormals == hadNoNormals {
		return nil
	}
	for h, m := range s.meshes.All() { // The default colour depends on vertex colours, and lighting on normals.
		if m.batch.Geometry == g {
			s.place(h, m, m.batch.BatchKey, lookOf(&s.specs[slotmap.Index(h)].Material, g))
		}
	}
	return nil
}

// DisposeMesh removes a mesh.
func (s *Stage) DisposeMesh(h renderer.MeshHandle) {
	if m := s.editable(h); m != nil {
		if s.unplace(m); len(s.figures) > 0 {
			delete(s.figures, h)
		}
		s.specs[slotmap.Index(h)] = renderer.MeshSpec{}
		s.meshes.Remove(h)
	}
}

// Mesh returns the spec and the transform of a mesh.
func (s *Stage) Mesh(h renderer.MeshHandle) (spec renderer.MeshSpec, transform mgl64.Mat4, ok bool) {
	if m := s.meshes.Get(h); m != nil {
		return s.specs[slotmap.Index(h)], m.transform(), true
	}
	return spec, transform, false
}

// MeshHandles visits the live meshes.
func (s *Stage) MeshHandles() iter.Seq[renderer.MeshHandle] { return handles(&s.meshes) }

func handles[H ~uint64, T any](m *slotmap.Map[H, T]) iter.Seq[H] {
	return func(yield func(H) bool) {
		for h := range m.All() {
			if !yield(h) {
				return
			}
		}
	}
}
