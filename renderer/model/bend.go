package model

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/internal/gfx/affine"
	"github.com/orrery-ecs/orrery/renderer"
)

// palette is a pose of a skin.
type palette struct {
	matrices []mgl64.Mat4 // by joint: from the bound mesh to the model's space
	hands    []float32    // by joint: -1 if its matrix mirrors, or else 1
	mirrors  bool         // whether any does
}

// pose reuses p's memory for the skin as the nodes place it.
func (p *palette) pose(s *skin, nodes []mgl64.Mat4) {
	*p = palette{matrices: append(p.matrices[:0], s.inverse...), hands: p.hands[:0]}
	for i, joint := range s.joints {
		m, hand := &p.matrices[i], float32(1)
		if affine.Prepend(m, &nodes[joint]); m.Mat3().Det() < 0 {
			hand, p.mirrors = -1, true
		}
		p.hands = append(p.hands, hand)
	}
}

// deformedSize is the bytes that a vertex takes in deformable geometry.
const deformedSize = 40

// deformable returns a copy of g that has its own positions, normals and tangents.
func deformable(g *renderer.Geometry) *renderer.Geometry {
	own := *g
	own.Positions, own.Normals, own.Tangents = slices.Clone(g.Positions), slices.Clone(g.Normals), slices.Clone(g.Tangents)
	return &own
}

// bend writes a shape of the primitive, as the joints place it, to out, which is deformable(from).
func (p *primitive) bend(out, from *renderer.Geometry, joints *palette) {
	width, lit := len(p.influences)/len(from.Positions), len(from.Normals) > 0
	for i := range from.Positions {
		v, n := affine.Widen(from.Positions[i]), mgl64.Vec3{}
		if lit {
			n = affine.Widen(from.Normals[i])
		}
		var x, y, z, nx, ny, nz float64
		for _, pull := range p.influences[i*width:][:width] {
			if pull.weight == 0 {
				continue
			}
			m, w := &joints.matrices[pull.joint], float64(pull.weight)
			x += w * (m[0]*v[0] + m[4]*v[1] + m[8]*v[2] + m[12])
			y += w * (m[1]*v[0] + m[5]*v[1] + m[9]*v[2] + m[13])
			z += w * (m[2]*v[0] + m[6]*v[1] + m[10]*v[2] + m[14])
			nx += w * (m[0]*n[0] + m[4]*n[1] + m[8]*n[2])
			ny += w * (m[1]*n[0] + m[5]*n[1] + m[9]*n[2])
			nz += w * (m[2]*n[0] + m[6]*n[1] + m[10]*n[2])
		}
		if out.Positions[i] = [3]float32{float32(x), float32(y), float32(z)}; lit {
			out.Normals[i] = direction(mgl64.Vec3{nx, ny, nz})
		}
	}
	for i, t := range from.Tangents {
		out.Tangents[i] = joints.turn(t, p.influences[i*width:][:width])
	}
	if p.isTriangles() && (joints.mirrors || p.rewound(out)) {
		p.wind(out, joints)
	}
}

// turn returns a tangent as some joints pull it.
func (p *palette) turn(t [4]float32, pulls []influence) [4]float32 {
	var sum mgl64.Vec4
	var hand float32
	for _, pull := range pulls {
		if pull.weight != 0 {
			sum = sum.Add(p.matrices[pull.joint].Mul4x1(affine.Widen([3]float32(t[:])).Mul(float64(pull.weight)).Vec4(0)))
			hand += pull.weight * p.hands[pull.joint]
		}
	}
	along := direction(sum.Vec3())
	if hand < 0 {
		t[3] = -t[3]
	}
	return [4]float32{along[0], along[1], along[2], t[3]}
}

// rewound reports whether out has indices of its own.
func (p *primitive) rewound(out *renderer.Geometry) bool {
	return len(out.Indices) > 0 && (len(p.geometry[classic].Indices) == 0 || &out.Indices[0] != &p.geometry[classic].Indices[0])
}

// corners returns three times the number of triangles.
func (p *primitive) corners() int {
	if n := len(p.geometry[classic].Indices); n > 0 {
		return n
	}
	return len(p.geometry[classic].Positions)
}

// wind reverses the triangles that mirroring joints pull most, which would otherwise face
// inward. It goes by triangle, since one limb may be mirrored alone.
func (p *primitive) wind(out *renderer.Geometry, joints *palette) {
	if !p.rewound(out) {
		out.Indices = make([]uint32, p.corners())
	}
	from := p.geometry[classic]
	width := len(p.influences) / len(from.Positions)
	for first := 0; first < len(out.Indices); first += 3 {
		triangle := out.Indices[first:][:3]
		var hand float32
		for k := range triangle {
			if triangle[k] = uint32(first + k); len(from.Indices) > 0 {
				triangle[k] = from.Indices[first+k]
			}
			for _, pull := range p.influences[int(triangle[k])*width:][:width] {
				if pull.weight != 0 {
					hand += pull.weight * joints.hands[pull.joint]
				}
			}
		}
		if hand < 0 {
			triangle[1], triangle[2] = triangle[2], triangle[1]
		}
	}
}
