package shape

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/orrery-ecs/orrery/renderer"
)

// Vertex is one corner of a triangle, laid out as a vertex buffer holds it.
type Vertex struct {
	Position, Normal mgl32.Vec3
	UV               mgl32.Vec2
	Color            mgl32.Vec4 // linear light, and opacity
}

// Extra is what only some materials read of a vertex.
type Extra struct {
	Tangent  mgl32.Vec4
	SecondUV mgl32.Vec2
}

// Triangles is an indexed mesh, counter-clockwise from the front.
type Triangles struct {
	Vertices []Vertex
	Indices  []uint32
	// Extras is empty, or has one for each vertex. Tangents and SecondUVs say which parts were given.
	Extras              []Extra
	Tangents, SecondUVs bool
	// Topology says if it is lines or points after all. Those may have NoNormals.
	Topology  renderer.Topology
	NoNormals bool
	// Min and Max bound the vertices.
	Min, Max mgl32.Vec3
	// Colored says that the vertices have their own colours, and Translucent
	// that one of those is not opaque.
	Colored, Translucent bool
}

var white = mgl32.Vec4{1, 1, 1, 1}

// Check returns the first reason why g cannot be drawn.
func Check(g *renderer.Geometry) error {
	n := len(g.Positions)
	if n == 0 {
		return errors.New("Geometry.Positions is empty")
	}
	if g.Topology > renderer.Points {
		return fmt.Errorf("Geometry.Topology is %v; it must be one of the constants of its type", g.Topology)
	}
	corners, needs := 3-int(g.Topology), [...]string{"three for each triangle", "two for each line", ""}[g.Topology]
	if len(g.Indices) == 0 && n%corners != 0 {
		return fmt.Errorf("Geometry.Positions has %d entries; without Indices it needs %s", n, needs)
	}
	if len(g.Indices)%corners != 0 {
		return fmt.Errorf("Geometry.Indices has %d entries; it needs %s", len(g.Indices), needs)
	}
	for i, index := range g.Indices {
		if uint64(index) >= uint64(n) {
			return fmt.Errorf("Geometry.Indices[%d] is %d, but there are only %d positions", i, index, n)
		}
	}
	return errors.Join(
		checkAttribute("Geometry.Positions", g.Positions, n), checkAttribute("Geometry.Normals", g.Normals, n),
		checkAttribute("Geometry.UVs", g.UVs, n), checkAttribute("Geometry.Colors", g.Colors, n),
		checkAttribute("Geometry.SecondUVs", g.SecondUVs, n), checkAttribute("Geometry.Tangents", g.Tangents, n))
}

func checkAttribute[V [2]float32 | [3]float32 | [4]float32](name string, values []V, n int) error {
	if len(values) != 0 && len(values) != n {
		return fmt.Errorf("%s has %d entries for %d positions; give one for each, or none", name, len(values), n)
	}
	for i, v := range values {
		for j := range len(v) {
			if x := float64(v[j]); math.IsNaN(x) || math.IsInf(x, 0) {
				return fmt.Errorf("%s[%d] is %v; it must be finite", name, i, values[i])
			}
		}
	}
	return nil
}

// Load copies g, which has passed Check, into t and reuses t's memory.
func (t *Triangles) Load(g *renderer.Geometry) {
	*t = Triangles{
		Vertices: t.Vertices[:0], Indices: append(t.Indices[:0], g.Indices...), Extras: t.Extras[:0], Topology: g.Topology,
		Colored: len(g.Colors) > 0, Tangents: len(g.Tangents) > 0, SecondUVs: len(g.SecondUVs) > 0,
		NoNormals: len(g.Normals) == 0 && g.Topology != renderer.Triangles,
	}
	for i, position := range g.Positions {
		v := Vertex{Position: position, Color: white}
		if len(g.Normals) > 0 {
			v.Normal = g.Normals[i]
		}
		if len(g.UVs) > 0 {
			v.UV = g.UVs[i]
		}
		if t.Colored {
			v.Color = g.Colors[i]
			t.Translucent = t.Translucent || v.Color[3] < 1
		}
		if len(g.Indices) == 0 {
			t.Indices = append(t.Indices, t.next())
		}
		t.Vertices = append(t.Vertices, v)
	}
	if len(g.Normals) == 0 && !t.NoNormals {
		t.smoothNormals()
	}
	if t.Tangents || t.SecondUVs {
		t.loadExtras(g)
	}
	t.bound()
}

func (t *Triangles) loadExtras(g *renderer.Geometry) {
	t.Extras = append(t.Extras, make([]Extra, len(g.Positions))...)
	for i, tangent := range g.Tangents {
		t.Extras[i].Tangent = tangent
	}
	for i, uv := range g.SecondUVs {
		t.Extras[i].SecondUV = uv
	}
}

// next returns the index that the next vertex will have.
func (t *Triangles) next() uint32 {
	return uint32(len(t.Vertices))
}

// smoothNormals gives each vertex the mean normal of its triangles, weighted by area.
func (t *Triangles) smoothNormals() {
	for i := 0; i < len(t.Indices); i += 3 {
		a, b, c := &t.Vertices[t.Indices[i]], &t.Vertices[t.Indices[i+1]], &t.Vertices[t.Indices[i+2]]
		n := b.Position.Sub(a.Position).Cross(c.Position.Sub(a.Position))
		a.Normal, b.Normal, c.Normal = a.Normal.Add(n), b.Normal.Add(n), c.Normal.Add(n)
	}
	for i := range t.Vertices {
		if n := &t.Vertices[i].Normal; n.Len() > 0 {
			*n = n.Normalize()
		} else {
			*n = mgl32.Vec3{0, 1, 0}
		}
	}
}

func (t *Triangles) bound() {
	t.Min, t.Max = t.Vertices[0].Position, t.Vertices[0].Position
	for i := range t.Vertices {
		for axis, x := range t.Vertices[i].Position {
			t.Min[axis], t.Max[axis] = min(t.Min[axis], x), max(t.Max[axis], x)
		}
	}
}
