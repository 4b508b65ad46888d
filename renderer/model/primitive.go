package model

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"

	"github.com/orrery-ecs/orrery/internal/gfx/affine"
	"github.com/orrery-ecs/orrery/renderer"
)

// primitive is triangles, lines or points of one material.
type primitive struct {
	geometry   [looks]*renderer.Geometry // They differ only in UVs and tangents.
	material   renderer.Material         // of the classic look
	finish     *finish
	influences []influence // the same number for each vertex, or none
	rig        rig
	targets    []target
	flat       bool // the file has no normals
}

func (p *primitive) isTriangles() bool { return p.geometry[classic].Topology == renderer.Triangles }

// origin is where a primitive came from, so that more of it can be read.
type origin struct {
	*primitive
	source *gltf.Primitive
	count  int      // of the source's vertices
	used   []uint32 // by vertex: its number in the source
	layout layout   // of the classic UVs
}

// meshKey names the triangles of a mesh, or its lines and points.
type meshKey struct {
	index     int
	triangles bool
}

func (l *loader) mesh(key meshKey) ([]*primitive, error) {
	index := key.index
	mesh, err := item(l.doc.Meshes, index, "mesh")
	if err != nil {
		return nil, err
	}
	return cached(&l.meshes, key, func() (all []*primitive, _ error) {
		for i := range mesh.Primitives {
			source, err := item(mesh.Primitives, i, "primitive")
			if err != nil {
				return nil, within("mesh", index, err)
			}
			if (topologies[source.Mode] == renderer.Triangles) != key.triangles {
				continue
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
		v.uvs, err = l.attribute(p, fmt.Sprint("TEXCOORD_", s.layout.set), v.positions.count, gltf.AccessorVec2)
	}
	return v, err
}

// vertexSize is the bytes that a vertex takes in the classic look.
const vertexSize = 52

// primitive returns nil if there is nothing to show.
func (l *loader) primitive(p *gltf.Primitive) (*primitive, error) {
	if _, ok := p.Attributes[gltf.POSITION]; !ok {
		l.warn(always, "a primitive with no POSITION is not drawn")
		return nil, nil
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
	topology := topologies[p.Mode]
	if topology == renderer.Triangles || s.alpha.least > 1 {
		corners = s.mask(corners, v.colors)
	}
	if len(corners) == 0 {
		return nil, nil
	}
	// Without normals glTF asks for flat faces, so then no vertex is shared.
	used, indices, flat := corners, []uint32(nil), v.normals.count == 0
	if !flat || topology != renderer.Triangles {
		used, indices = l.compact(corners, v.positions.count), corners
	}
	if err := l.take(int64(len(used)), vertexSize); err != nil {
		return nil, err
	}
	g := v.gather(used, &s)
	if g.Indices, g.Topology = indices, topology; flat && topology == renderer.Triangles {
		g.Normals = make([][3]float32, len(used))
		flatten(g)
	}
	made := &primitive{geometry: [looks]*renderer.Geometry{g, g}, material: s.material, flat: flat}
	if made.influences, err = l.influences(p, v.positions.count, used); err == nil {
		l.origins = append(l.origins, origin{made, p, v.positions.count, used, s.layout})
	}
	return made, err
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
		l.pace.every(i)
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
	return &renderer.Geometry{
		Positions: rows(v.positions, used, vec3), Normals: rows(v.normals, used, vec3),
		UVs: rows(v.uvs, used, s.layout.uv), Colors: rows(v.colors, used, s.vertexColor),
	}
}

// flatten gives each corner of g, which shares none, the normal of its triangle.
func flatten(g *renderer.Geometry) {
	for i := 0; i < len(g.Positions); i += 3 {
		a := affine.Widen(g.Positions[i])
		n := direction(affine.Widen(g.Positions[i+1]).Sub(a).Cross(affine.Widen(g.Positions[i+2]).Sub(a)))
		g.Normals[i], g.Normals[i+1], g.Normals[i+2] = n, n, n
	}
}

// direction returns v with length 1, or up if it has none.
func direction(v mgl64.Vec3) [3]float32 {
	if length := v.Len(); length > 1e-100 && length < 1e100 {
		return affine.Narrow(v.Mul(1 / length))
	}
	return [3]float32{0, 1, 0}
}
