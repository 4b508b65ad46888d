package render

import (
	"errors"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/gfx/shape"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/renderer/model"
	"github.com/orrery-ecs/orrery/system/internal/figure"
)

var errNoShape = errors.New("its Mesh has a Shape, a size or Segments that cannot be drawn")

// FigureOf is that of [figure.Source].
func (*models) FigureOf(e entity.Entity) figure.Figure {
	whole := mgl64.Vec3{1, 1, 1}
	if m := entity.Get[Model](e); m != nil && m.Path != "" {
		if m.FaceForward {
			whole = mgl64.Vec3{-1, 1, -1}
		}
		return figure.Figure{Key: figure.Key{Model: m.Path}, Scale: whole}
	}
	switch mesh := (*renderer.MeshSpec)(entity.Get[Mesh](e)); {
	case mesh == nil:
		return figure.Figure{}
	case mesh.Geometry != nil:
		return figure.Figure{Key: figure.Key{Geometry: mesh.Geometry}, Scale: whole}
	case !buildable(mesh):
		return figure.Figure{Err: errNoShape}
	default:
		key, scale := shape.Of(mesh)
		return figure.Figure{Key: figure.Key{Shape: key}, Scale: scale}
	}
}

func buildable(m *renderer.MeshSpec) bool {
	for _, size := range [...]float64{m.Width, m.Height, m.Depth, m.Diameter, m.DiameterTop, m.DiameterBottom, m.Thickness} {
		if size < 0 || !finite(size) {
			return false
		}
	}
	return m.Segments == 0 || m.Segments >= 3 && m.Segments <= 512
}

// TrianglesOf is that of [figure.Source].
func (s *models) TrianglesOf(key figure.Key) (*renderer.Geometry, error) {
	if key.Model == "" {
		built := key.Shape.Build()
		g := &renderer.Geometry{Positions: make([][3]float32, len(built.Vertices)), Indices: built.Indices}
		for i, v := range built.Vertices {
			g.Positions[i] = v.Position
		}
		return g, nil
	}
	file := s.library.hold(key.Model, s.Renderer())
	defer s.library.release(file)
	if file.err != nil {
		return nil, file.err
	}
	var taken tracing
	if _, err := file.model.Show(&taken, model.State{}); err != nil {
		return nil, err
	}
	return &taken.all, nil
}

// WatchFigures is that of [figure.Source].
func (s *models) WatchFigures(fn func(entity.Entity)) {
	entity.WatchRewrites[Mesh](s.World().Store(), fn)
	entity.WatchRewrites[Model](s.World().Store(), fn)
}

// tracing takes down the triangles of a model that is shown to it. A model makes each
// mesh and places it once, and calls nothing else.
type tracing struct {
	renderer.Meshes
	parts []*renderer.Geometry
	all   renderer.Geometry
}

func (t *tracing) CreateMesh(spec renderer.MeshSpec) (renderer.MeshHandle, error) {
	t.parts = append(t.parts, spec.Geometry)
	return renderer.MeshHandle(len(t.parts)), nil
}

func (*tracing) DisposeMesh(renderer.MeshHandle) {}

func (t *tracing) SetMeshTransform(h renderer.MeshHandle, m mgl64.Mat4) {
	g, first := t.parts[h-1], uint32(len(t.all.Positions))
	if g.Topology != renderer.Triangles {
		return
	}
	for i, p := range g.Positions {
		at := m.Mul4x1(mgl64.Vec4{float64(p[0]), float64(p[1]), float64(p[2]), 1})
		t.all.Positions = append(t.all.Positions, [3]float32{float32(at[0]), float32(at[1]), float32(at[2])})
		if len(g.Indices) == 0 {
			t.all.Indices = append(t.all.Indices, first+uint32(i))
		}
	}
	for _, i := range g.Indices {
		t.all.Indices = append(t.all.Indices, first+i)
	}
}
