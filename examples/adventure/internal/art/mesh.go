package art

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"

	"github.com/orrery-ecs/orrery/internal/testkit/modelmaker"
	"github.com/orrery-ecs/orrery/renderer"
)

type vec = mgl64.Vec3

// place is where a shape goes. Its calls read from the outside in: at(…).turn(…).size(…).
type place struct{ mgl64.Mat4 }

func at(x, y, z float64) place { return place{mgl64.Translate3D(x, y, z)} }

func (p place) at(x, y, z float64) place   { return place{p.Mul4(mgl64.Translate3D(x, y, z))} }
func (p place) turn(angle float64) place   { return place{p.Mul4(mgl64.HomogRotate3DY(angle))} }
func (p place) tip(angle float64) place    { return place{p.Mul4(mgl64.HomogRotate3DX(angle))} }
func (p place) roll(angle float64) place   { return place{p.Mul4(mgl64.HomogRotate3DZ(angle))} }
func (p place) size(x, y, z float64) place { return place{p.Mul4(mgl64.Scale3D(x, y, z))} }
func (p place) scale(s float64) place      { return p.size(s, s, s) }
func (p place) of(v vec) vec               { return p.Mul4x1(v.Vec4(1)).Vec3() }

// rgb returns a colour in linear light.
func rgb(hex uint32) vec {
	part := func(shift int) float64 { return math.Pow(float64(hex>>shift&255)/255, 2.2) }
	return vec{part(16), part(8), part(0)}
}

func mix(a, b vec, share float64) vec { return a.Add(b.Sub(a).Mul(share)) }

// brush is the look of a shape.
type brush struct {
	color vec
	// top, unless zero, is the colour of the faces that look up.
	top vec
	// rough moves each corner by up to so much, and mottle varies each face's brightness.
	rough, mottle float64
	smooth        bool
}

func flat(hex uint32) brush { return brush{color: rgb(hex), mottle: 0.12} }
func soft(hex uint32) brush { return brush{color: rgb(hex), smooth: true} }

// mesh is coloured triangles.
type mesh struct{ renderer.Geometry }

// vertex adds one, and returns its index.
func (m *mesh) vertex(p, normal, color vec) uint32 {
	m.Positions = append(m.Positions, [3]float32{float32(p[0]), float32(p[1]), float32(p[2])})
	m.Normals = append(m.Normals, [3]float32{float32(normal[0]), float32(normal[1]), float32(normal[2])})
	m.Colors = append(m.Colors, [4]float32{float32(min(color[0], 1)), float32(min(color[1], 1)), float32(min(color[2], 1)), 1})
	return uint32(len(m.Positions) - 1)
}

// face adds a flat triangle, unless it has no area.
func (m *mesh) face(b brush, p, q, r vec) {
	normal := q.Sub(p).Cross(r.Sub(p))
	if normal.Len() < 1e-9 {
		return
	}
	normal = normal.Normalize()
	color := b.color
	if b.top != (vec{}) {
		color = mix(color, b.top, ramp(0.2, 0.9, normal[1]))
	}
	color = color.Mul(1 + b.mottle*scatter(p.Add(q).Add(r))[0])
	m.Indices = append(m.Indices, m.vertex(p, normal, color), m.vertex(q, normal, color), m.vertex(r, normal, color))
}

// lathe spins an outline about Y. That is pairs of a radius and a height, from the bottom up.
func (m *mesh) lathe(b brush, p place, sides int, outline ...float64) {
	rings, normals, first := len(outline)/2, p.Mat3().Inv().Transpose(), len(m.Positions)
	var points []vec
	for ring := range rings {
		below, above := 2*max(ring-1, 0), 2*min(ring+1, rings-1)
		out, up := outline[above+1]-outline[below+1], outline[below]-outline[above]
		for side := range sides {
			x, z := math.Sincos(2 * math.Pi * (float64(side) + 0.5) / float64(sides))
			point := p.of(vec{x * outline[2*ring], outline[2*ring+1], z * outline[2*ring]})
			points = append(points, point.Add(scatter(point).Mul(b.rough)))
			if b.smooth {
				m.vertex(point, normals.Mul3x1(vec{x * out, up, z * out}).Normalize(), b.color)
			}
		}
	}
	for i := range (rings - 1) * sides {
		next := i - i%sides + (i+1)%sides
		for _, t := range [...][3]int{{i, next, next + sides}, {i, next + sides, i + sides}} {
			if b.smooth {
				m.Indices = append(m.Indices, uint32(first+t[0]), uint32(first+t[1]), uint32(first+t[2]))
			} else {
				m.face(b, points[t[0]], points[t[1]], points[t[2]])
			}
		}
	}
}

// ball adds a sphere of radius 1.
func (m *mesh) ball(b brush, p place) {
	sides, rings := 6, 4
	if b.smooth {
		sides, rings = 12, 8
	}
	var outline []float64
	for i := range rings + 1 {
		radius, down := math.Sincos(math.Pi * float64(i) / float64(rings))
		outline = append(outline, math.Round(radius*1e6)/1e6, -down)
	}
	m.lathe(b, p, sides, outline...)
}

// rod adds a closed, tapered cylinder that stands on its place.
func (m *mesh) rod(b brush, p place, sides int, bottom, top, height float64) {
	m.lathe(b, p, sides, 0, 0, bottom, 0, top, height, 0, height)
}

// box adds a box that stands on its place. Each has a shade of its own.
func (m *mesh) box(b brush, p place, width, height, depth float64) {
	shade := 1 + 2*b.mottle*scatter(p.of(vec{}))[1]
	b.color, b.top, b.mottle = b.color.Mul(shade), b.top.Mul(shade), b.mottle/4
	m.rod(b, p.size(width, height, depth), 4, math.Sqrt2/2, math.Sqrt2/2, 1)
}

func matt() *gltf.Material {
	return &gltf.Material{PBRMetallicRoughness: &gltf.PBRMetallicRoughness{MetallicFactor: new(0.0), RoughnessFactor: new(0.95)}}
}

func (m *mesh) glb() []byte {
	file := modelmaker.New()
	file.Node(modelmaker.Root, gltf.Node{Mesh: file.Mesh(&m.Geometry, matt())})
	return file.GLB()
}
