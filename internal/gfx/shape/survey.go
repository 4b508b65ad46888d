package shape

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Span is how a texture coordinate runs over a mesh.
type Span struct {
	Low, High float32
	// Joined says that the surface goes smoothly on from High to Low, as round a ball.
	Joined bool
}

// Seams finds the spans of triangles. It keeps its memory from one use to the next.
type Seams struct {
	normals map[[4]int32]mgl32.Vec3 // of the vertices at Low, by their rough place
}

// Span returns how the texture coordinates of t run in U (axis 0) or in V (1).
func (s *Seams) Span(t *Triangles, axis int) Span {
	span := Span{Low: t.Vertices[0].UV[axis], High: t.Vertices[0].UV[axis]}
	for i := range t.Vertices {
		x := t.Vertices[i].UV[axis]
		span.Low, span.High = min(span.Low, x), max(span.High, x)
	}
	if span.Low == span.High {
		return span
	}
	if s.normals == nil {
		s.normals = map[[4]int32]mgl32.Vec3{}
	}
	clear(s.normals)
	const steps = 1 << 12
	near, scale := (span.High-span.Low)/steps, steps/max(t.Max.Sub(t.Min).Len(), 1e-30)
	place := func(v *Vertex) (rough [4]int32) {
		for i, x := range v.Position.Sub(t.Min).Mul(scale).Vec4(v.UV[1-axis] * steps) {
			rough[i] = int32(x + 0.5)
		}
		return rough
	}
	for i := range t.Vertices {
		if v := &t.Vertices[i]; v.UV[axis] <= span.Low+near {
			s.normals[place(v)] = v.Normal
		}
	}
	for i := range t.Vertices {
		// Where the normals part by more than 60°, as at the corner of a box, a face ends.
		if v := &t.Vertices[i]; v.UV[axis] >= span.High-near && s.normals[place(v)].Dot(v.Normal) > 0.5 {
			span.Joined = true
			break
		}
	}
	return span
}

// Flat reports whether all the vertices lie in one plane.
func (t *Triangles) Flat() bool {
	var normal, origin mgl32.Vec3
	for i := 0; i < len(t.Indices) && normal.Len() == 0; i += 3 {
		origin = t.Vertices[t.Indices[i]].Position
		normal = t.Vertices[t.Indices[i+1]].Position.Sub(origin).Cross(t.Vertices[t.Indices[i+2]].Position.Sub(origin))
	}
	slack := 1e-5 * float64(normal.Len()*t.Max.Sub(t.Min).Len())
	for i := range t.Vertices {
		if math.Abs(float64(t.Vertices[i].Position.Sub(origin).Dot(normal))) > slack {
			return false
		}
	}
	return true
}
