package shape

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/renderer"
)

// Key is all that tells one built-in shape's triangles from another's.
type Key struct {
	shape    renderer.Shape
	segments int
	// The proportions that scaling cannot give: a cylinder's two ends, a capsule's
	// straight part, a torus's tube. float32 merges ratios that differ by rounding.
	a, b float32
}

// Of returns the key of a valid spec's Shape, and the scale that gives it its size.
func Of(s *renderer.MeshSpec) (Key, mgl64.Vec3) {
	w, h, d := cmp.Or(s.Width, 1), cmp.Or(s.Height, 1), cmp.Or(s.Depth, 1)
	across := cmp.Or(s.Diameter, 1)
	key := Key{shape: s.Shape, segments: cmp.Or(s.Segments, 32)}
	switch s.Shape {
	case renderer.Box:
		return Key{shape: s.Shape}, mgl64.Vec3{w, h, d}
	case renderer.Plane:
		return Key{shape: s.Shape}, mgl64.Vec3{w, h, 1}
	case renderer.Ground:
		return Key{shape: s.Shape}, mgl64.Vec3{w, 1, d}
	case renderer.Cylinder, renderer.Cone:
		top, bottom := s.DiameterTop, s.DiameterBottom
		if s.Shape == renderer.Cylinder {
			top, bottom = cmp.Or(top, across), cmp.Or(bottom, across)
		} else if top == 0 {
			bottom = cmp.Or(bottom, across)
		}
		across = max(top, bottom)
		key.a, key.b = float32(top/across), float32(bottom/across)
		return key, mgl64.Vec3{across, h, across}
	case renderer.Capsule:
		key.a = float32(max(cmp.Or(s.Height, 2*across)/across-1, 0))
	case renderer.Torus:
		key.a = float32(cmp.Or(s.Thickness, 0.3) / across)
	case renderer.Sphere, renderer.Disc:
	}
	return key, mgl64.Vec3{across, across, across}
}

// Flat reports whether the shape has no inside, so that both its sides show.
func (k Key) Flat() bool {
	return k.shape == renderer.Plane || k.shape == renderer.Ground || k.shape == renderer.Disc
}

// Convex reports whether the shape hides no part of its own front.
func (k Key) Convex() bool { return k.shape != renderer.Torus }

// Capped reports whether the shape is a round side with flat ends.
func (k Key) Capped() bool { return k.shape == renderer.Cylinder || k.shape == renderer.Cone }

// Span returns how the shape's texture coordinates run in U and in V.
func (k Key) Span() [2]Span {
	return [2]Span{{High: 1, Joined: k.shape != renderer.Box && !k.Flat()}, {High: 1, Joined: k.shape == renderer.Torus}}
}

// Build makes the triangles.
func (k Key) Build() Triangles {
	var t Triangles
	x, y, z := mgl32.Vec3{1, 0, 0}, mgl32.Vec3{0, 1, 0}, mgl32.Vec3{0, 0, 1}
	switch k.shape {
	case renderer.Box:
		for _, face := range [][2]mgl32.Vec3{{x, y}, {x.Mul(-1), y}, {z, y}, {z.Mul(-1), y}, {x, z}, {x, z.Mul(-1)}} {
			t.square(face[0], face[1], 0.5)
		}
	case renderer.Plane:
		t.square(x, y, 0)
	case renderer.Ground:
		t.square(x, z.Mul(-1), 0)
	case renderer.Disc:
		t.disc(x, y, 0, 0.5, k.segments)
	case renderer.Sphere, renderer.Capsule:
		t.lathe(capsuleOutline(k.a, k.segments), k.segments)
	case renderer.Cylinder, renderer.Cone:
		top, bottom := k.a/2, k.b/2
		normal := mgl32.Vec2{1, bottom - top}.Normalize()
		t.lathe([]ring{{top, 0.5, normal, 0}, {bottom, -0.5, normal, 1}}, k.segments)
		t.disc(x, z.Mul(-1), 0.5, top, k.segments)
		t.disc(x, z, 0.5, bottom, k.segments)
	case renderer.Torus:
		t.lathe(torusOutline(k.a/2, k.segments), k.segments)
	}
	t.bound()
	return t
}

// turn returns the sine and cosine of i/n of a circle. The quarters are exact,
// so that seams close and poles are points.
func turn(i, n int) (sin, cos float32) {
	s, c := math.Sincos(2 * math.Pi * float64(i%n) / float64(n))
	if 4*i%n == 0 {
		s, c = math.Round(s), math.Round(c)
	}
	return float32(s), float32(c)
}

// flatVertex adds the point u, v of a face that stands out from the origin by lift.
func (t *Triangles) flatVertex(right, up mgl32.Vec3, lift, size, u, v float32) {
	normal := right.Cross(up)
	position := normal.Mul(lift).Add(right.Mul(u * size)).Add(up.Mul(v * size))
	t.Vertices = append(t.Vertices, Vertex{position, normal, mgl32.Vec2{0.5 + u, 0.5 - v}, white})
}

func (t *Triangles) square(right, up mgl32.Vec3, lift float32) {
	i := t.next()
	for _, corner := range [][2]float32{{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}} {
		t.flatVertex(right, up, lift, 1, corner[0], corner[1])
	}
	t.Indices = append(t.Indices, i, i+1, i+2, i, i+2, i+3)
}

func (t *Triangles) disc(right, up mgl32.Vec3, lift, radius float32, segments int) {
	if radius == 0 {
		return
	}
	// The rim starts where a lathe's does, so that a cap meets its side.
	start := float32(1)
	if up[2] > 0 {
		start = -1
	}
	centre := t.next()
	t.flatVertex(right, up, lift, 0, 0, 0)
	for i := range segments + 1 {
		sin, cos := turn(i, segments)
		if i > 0 {
			t.Indices = append(t.Indices, centre, t.next()-1, t.next())
		}
		t.flatVertex(right, up, lift, 2*radius, -start*sin/2, start*cos/2)
	}
}

// ring is a point of an outline that lathe sweeps around Y.
type ring struct {
	radius, y float32
	normal    mgl32.Vec2 // outward and up
	v         float32
}

// lathe sweeps an outline that runs down the outside. The seam is at -Z.
func (t *Triangles) lathe(outline []ring, segments int) {
	stride := uint32(segments + 1)
	for row, r := range outline {
		for i := range segments + 1 {
			if here := t.next(); row > 0 && i > 0 {
				if r.radius > 0 {
					t.Indices = append(t.Indices, here-1, here, here-stride)
				}
				if outline[row-1].radius > 0 {
					t.Indices = append(t.Indices, here-1, here-stride, here-stride-1)
				}
			}
			sin, cos := turn(i, segments)
			t.Vertices = append(t.Vertices, Vertex{
				Position: mgl32.Vec3{-sin * r.radius, r.y, -cos * r.radius},
				Normal:   mgl32.Vec3{-sin * r.normal[0], r.normal[1], -cos * r.normal[0]},
				UV:       mgl32.Vec2{float32(i) / float32(segments), r.v},
				Color:    white,
			})
		}
	}
}

// capsuleOutline is two caps of diameter 1, straight apart: at 0, a sphere.
func capsuleOutline(straight float32, segments int) []ring {
	const arc = math.Pi / 2 // the length of both caps' outlines
	steps := max(segments/4, 1)
	var outline []ring
	add := func(i int, lift, before float32) {
		sin, cos := turn(i, 4*steps)
		along := arc*float32(i)/float32(2*steps) + before
		outline = append(outline, ring{sin / 2, cos/2 + lift, mgl32.Vec2{sin, cos}, along / (arc + straight)})
	}
	for i := range steps + 1 {
		add(i, straight/2, 0)
	}
	for i := steps; i <= 2*steps; i++ {
		if i > steps || straight > 0 {
			add(i, -straight/2, straight)
		}
	}
	return outline
}

func torusOutline(tube float32, segments int) []ring {
	steps := 4 * min(max(segments/8, 1), 8)
	outline := make([]ring, steps+1)
	for i := range outline {
		sin, cos := turn(i, steps)
		outline[i] = ring{max(0.5+tube*sin, 0), tube * cos, mgl32.Vec2{sin, cos}, float32(i) / float32(steps)}
	}
	return outline
}
