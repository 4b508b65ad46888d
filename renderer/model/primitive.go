package model

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"

	"github.com/orrery-ecs/orrery/renderer"
)

// primitive is triangles of one material.
type primitive struct {
	geometry   *renderer.Geometry
	material   renderer.Material
	influences []influence // the same number for each vertex, or none
}

func (l *loader) mesh(index int) ([]*primitive, error) {
	mesh, err := item(l.doc.Meshes, index, "mesh")
	if err != nil {
		return nil, err
	}
	return cached(&l.meshes, index, func() (all []*primitive, _ error) {
		for i := range mesh.Primitives {
			source, err := item(mesh.Primitives, i, "primitive")
			if err != nil {
				return nil, within("mesh", index, err)
			}
			p, err := l.primitive(source)
			if err != nil {
				return nil, within("mesh", index, within("primitive", i, err))
			}
			if p != nil {
				all = append(all, p)
			}
		}
		return all, nil
	})
}

// vertices is the attributes of a primitive, as the file has them.
type vertices struct{ positions, normals, uvs, colors table }

// attribute returns the zero table for one that is absent. count is 0 for any.
func (l *loader) attribute(p *gltf.Primitive, name string, count int, types ...gltf.AccessorType) (table, error) {
	index, ok := p.Attributes[name]
	if !ok {
		return table{}, nil
	}
	t, err := l.table(index, types...)
	if err != nil {
		return table{}, fmt.Errorf("%s: %w", name, err)
	}
	if count != 0 && t.count != count {
		return table{}, fmt.Errorf("%s has %d elements for %d positions", name, t.count, count)
	}
	return t, nil
}

func (l *loader) vertices(p *gltf.Primitive, s *surface) (v vertices, err error) {
	if v.positions, err = l.attribute(p, gltf.POSITION, 0, gltf.AccessorVec3); err != nil {
		return v, err
	}
	if v.normals, err = l.attribute(p, gltf.NORMAL, v.positions.count, gltf.AccessorVec3); err != nil {
		return v, err
	}
	if v.colors, err = l.attribute(p, gltf.COLOR_0, v.positions.count, gltf.AccessorVec4, gltf.AccessorVec3); err != nil {
		return v, err
	}
	if s.material.Picture != nil {
		v.uvs, err = l.attribute(p, fmt.Sprint("TEXCOORD_", s.uvSet), v.positions.count, gltf.AccessorVec2)
	}
	return v, err
}

// primitive returns nil if there is nothing to show.
func (l *loader) primitive(p *gltf.Primitive) (*primitive, error) {
	if !slices.Contains([]gltf.PrimitiveMode{gltf.PrimitiveTriangles, gltf.PrimitiveTriangleStrip, gltf.PrimitiveTriangleFan}, p.Mode) {
		l.warn("points and lines are not drawn")
		return nil, nil
	}
	if _, ok := p.Attributes[gltf.POSITION]; !ok {
		l.warn("a primitive with no POSITION is not drawn")
		return nil, nil
	}
	if len(p.Targets) > 0 {
		l.warn("morph targets are not applied")
	}
	s, err := l.surface(p.Material)
	if err != nil {
		return nil, err
	}
	v, err := l.vertices(p, &s)
	if err != nil {
		return nil, err
	}
	corners, err := l.corners(p, v.positions.count)
	if err != nil {
		return nil, err
	}
	if corners = s.mask(corners, v.colors); len(corners) == 0 {
		return nil, nil
	}
	// Without normals glTF asks for flat faces, so then no vertex is shared.
	used, indices := corners, []uint32(nil)
	if v.normals.count > 0 {
		used, indices = l.compact(corners, v.positions.count), corners
	}
	if err := l.take(int64(len(used)), 52); err != nil {
		return nil, err
	}
	g := v.gather(used, &s)
	g.Indices = indices
	influences, err := l.influences(p, v.positions.count, used)
	return &primitive{g, s.material, influences}, err
}

// corners returns three vertex numbers for each triangle.
func (l *loader) corners(p *gltf.Primitive, vertices int) (list []uint32, err error) {
	if p.Indices != nil {
		if list, err = l.indices(*p.Indices, vertices); err != nil {
			return nil, fmt.Errorf("indices: %w", err)
		}
	} else {
		if err := l.take(int64(vertices), 4); err != nil {
			return nil, err
		}
		list = make([]uint32, vertices)
		for i := range list {
			list[i] = uint32(i)
		}
	}
	if p.Mode == gltf.PrimitiveTriangles {
		if len(list)%3 != 0 {
			return nil, fmt.Errorf("it has %d corners; triangles need a multiple of 3", len(list))
		}
		return list, nil
	}
	if err := l.take(int64(len(list)), 12); err != nil {
		return nil, err
	}
	corners := make([]uint32, 0, 3*len(list))
	for i := range len(list) - 2 {
		if p.Mode == gltf.PrimitiveTriangleFan {
			corners = append(corners, list[0], list[i+1], list[i+2])
		} else {
			corners = append(corners, list[i], list[i+1+i%2], list[i+2-i%2])
		}
	}
	return corners, nil
}

// compact returns the vertices that corners use, and renumbers corners to match.
// Many primitives may each use a little of one large accessor.
func (l *loader) compact(corners []uint32, vertices int) (used []uint32) {
	if len(l.renumber) < vertices {
		l.renumber = make([]uint32, vertices)
	}
	for i, old := range corners {
		if l.renumber[old] == 0 {
			used = append(used, old)
			l.renumber[old] = uint32(len(used))
		}
		corners[i] = l.renumber[old] - 1
	}
	for _, old := range used {
		l.renumber[old] = 0
	}
	return used
}

// rows converts the used elements of a table, or gives nil for an absent one.
func rows[T any](t table, used []uint32, convert func([]float32) T) []T {
	if t.count == 0 {
		return nil
	}
	out := make([]T, len(used))
	for i, from := range used {
		out[i] = convert(t.row(int(from)))
	}
	return out
}

func (v *vertices) gather(used []uint32, s *surface) *renderer.Geometry {
	vec3 := func(row []float32) [3]float32 { return [3]float32(row) }
	g := &renderer.Geometry{
		Positions: rows(v.positions, used, vec3), Normals: rows(v.normals, used, vec3),
		UVs: rows(v.uvs, used, s.uv), Colors: rows(v.colors, used, s.vertexColor),
	}
	if g.Normals != nil {
		return g
	}
	g.Normals = make([][3]float32, 0, len(used))
	for p := range slices.Chunk(g.Positions, 3) {
		a := widen(p[0])
		n := direction(widen(p[1]).Sub(a).Cross(widen(p[2]).Sub(a)))
		g.Normals = append(g.Normals, n, n, n)
	}
	return g
}

func widen(v [3]float32) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

func narrow(v mgl64.Vec3) [3]float32 { return [3]float32{float32(v[0]), float32(v[1]), float32(v[2])} }

// direction returns v with length 1, or up if it has none.
func direction(v mgl64.Vec3) [3]float32 {
	if length := v.Len(); length > 1e-100 && length < 1e100 {
		return narrow(v.Mul(1 / length))
	}
	return [3]float32{0, 1, 0}
}
