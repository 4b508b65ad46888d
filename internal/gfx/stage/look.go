package stage

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/orrery-ecs/orrery/renderer"
)

// Look is a material as a shader reads it, in linear light.
type Look struct {
	Color    mgl32.Vec3
	Opacity  float32
	Emissive mgl32.Vec3
	// Joints says where the mesh's own are, if its batch has a Skin.
	Joints float32
	// Specular is, in a batch of Metal, the PBR's Metallic, Roughness and Transmission.
	Specular mgl32.Vec3
	// Shininess is 0 if it is unlit.
	Shininess float32
}

var (
	defaultGrey     = Linear(renderer.Color{R: 0.8, G: 0.8, B: 0.8})
	defaultSpecular = Linear(renderer.Color{R: 0.35, G: 0.35, B: 0.35})
)

func lookOf(m *renderer.Material, g *Geometry) Look {
	look := Look{
		Color: defaultGrey, Opacity: opacity(m.Transparency), Emissive: Linear(m.Emissive),
		Specular: defaultSpecular, Shininess: float32(cmp.Or(m.Shininess, 48)),
	}
	if m.Color != (renderer.Color{}) {
		look.Color = Linear(m.Color)
	} else if textured(m) || g.triangles.Colored {
		look.Color = mgl32.Vec3{1, 1, 1}
	}
	if m.Specular != (renderer.Color{}) {
		look.Specular = Linear(m.Specular)
	}
	if p := m.PBR; p != nil {
		look.Specular = mgl32.Vec3{unit(float32(p.Metallic)), unit(float32(p.Roughness)), unit(float32(p.Transmission))}
		if given(&p.Emissive) && m.Emissive == (renderer.Color{}) {
			look.Emissive = mgl32.Vec3{1, 1, 1}
		}
	}
	if m.Unlit || g.triangles.NoNormals {
		look.Shininess = 0
	}
	return look
}
