package model

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"

	"github.com/orrery-ecs/orrery/internal/gfx/srgb"
	"github.com/orrery-ecs/orrery/renderer"
)

// surface is a glTF material: the nearest classic renderer.Material, and the rest,
// which is worked into the vertices and the picture.
type surface struct {
	material renderer.Material
	alpha    alpha
	layout   layout
}

// alpha is how a material reads the alpha of its texture and its vertices.
type alpha struct {
	mode gltf.AlphaMode
	// least is the alpha that a mask keeps, with the material's own factor divided out.
	least float64
}

// paint is what glTF's material models have in common. Colours are in linear light.
type paint struct {
	color            [4]float64
	texture          *gltf.TextureInfo
	metal, roughness float64
	glow             mgl64.Vec3
	unlit            bool
}

func (l *loader) surface(index *int) (surface, error) {
	if index == nil {
		return surface{}, nil
	}
	m, err := item(l.doc.Materials, *index, "material")
	if err != nil {
		return surface{}, err
	}
	p, err := l.paint(m)
	if err != nil {
		return surface{}, within("material", *index, err)
	}
	s := p.surface(m)
	if p.texture != nil {
		err = l.addTexture(&s, p.texture)
	}
	return s, within("material", *index, err)
}

// surface lacks only the texture.
func (p *paint) surface(m *gltf.Material) surface {
	s := surface{material: p.material(), alpha: alpha{mode: m.AlphaMode}}
	s.material.DoubleSided = m.DoubleSided
	if opacity := unit(p.color[3]); m.AlphaMode == gltf.AlphaBlend {
		s.material.Transparency = 1 - opacity
	} else if m.AlphaMode == gltf.AlphaMask {
		s.alpha.least = m.AlphaCutoffOrDefault() / max(opacity, 1e-9)
	}
	return s
}

func (l *loader) paint(m *gltf.Material) (paint, error) {
	pbr := cmp.Or(m.PBRMetallicRoughness, &gltf.PBRMetallicRoughness{})
	p := paint{
		color: pbr.BaseColorFactorOrDefault(), texture: pbr.BaseColorTexture,
		metal: unit(pbr.MetallicFactorOrDefault()), roughness: unit(pbr.RoughnessFactorOrDefault()),
	}
	if pbr.MetallicRoughnessTexture != nil { // The factors only scale it, so guess at its middle.
		p.metal, p.roughness = 0, 0.6*p.roughness
	}
	if m.NormalTexture != nil || m.OcclusionTexture != nil || pbr.MetallicRoughnessTexture != nil {
		l.warn(withoutPBR, "normal, occlusion and metallic-roughness textures are not used")
	}
	gloss := struct {
		DiffuseFactor    [4]float64
		DiffuseTexture   *gltf.TextureInfo
		GlossinessFactor float64
	}{DiffuseFactor: [4]float64{1, 1, 1, 1}, GlossinessFactor: 1}
	strength := struct{ EmissiveStrength float64 }{1}
	if err := errors.Join(extension(m.Extensions, glossExtension, &gloss), extension(m.Extensions, strengthExtension, &strength)); err != nil {
		return p, err
	}
	if _, ok := m.Extensions[glossExtension]; ok {
		p = paint{color: gloss.DiffuseFactor, texture: gloss.DiffuseTexture, roughness: 1 - unit(gloss.GlossinessFactor)}
	}
	glow := mgl64.Vec3(m.EmissiveFactor).Mul(strength.EmissiveStrength)
	switch _, p.unlit = m.Extensions[unlitExtension]; {
	case p.unlit || glow == mgl64.Vec3{}:
	case m.EmissiveTexture == nil:
		p.glow = glow
	case mgl64.Vec3(p.color[:3]) == mgl64.Vec3{}: // Baked lighting: the glow is all there is to see.
		p.color, p.texture, p.unlit = glow.Vec4(p.color[3]), m.EmissiveTexture, true
	default: // The factor alone would light up the whole surface.
		l.warn(withoutPBR, "emissive textures are not used")
	}
	return p, nil
}

func (p *paint) material() renderer.Material {
	color := mgl64.Vec3(p.color[:3])
	// A metal tints its highlights, and a rough surface spreads them thin.
	specular := mgl64.Vec3{0.12, 0.12, 0.12}.Mul(1 - p.metal).Add(color.Mul(0.6 * p.metal)).Mul(1 - p.roughness)
	m := renderer.Material{
		Color: sRGB(color), Specular: sRGB(specular), Unlit: p.unlit,
		Shininess: mgl64.Clamp(2/math.Pow(p.roughness, 4)-2, 4, 256),
	}
	if p.glow != (mgl64.Vec3{}) {
		m.Emissive = sRGB(p.glow)
	}
	return m
}

func unit(x float64) float64 { return mgl64.Clamp(x, 0, 1) }

func sRGB(linear mgl64.Vec3) renderer.Color {
	return renderer.RGB(srgb.Encode(unit(linear[0])), srgb.Encode(unit(linear[1])), srgb.Encode(unit(linear[2])))
}

func (s *surface) vertexColor(row []float32) [4]float32 {
	c := [4]float32{row[0], row[1], row[2], 1}
	if s.alpha.mode == gltf.AlphaBlend {
		copy(c[:], row)
	}
	return c
}

// mask drops the triangles that a mask hides, going by the mean alpha of their corners.
func (s *surface) mask(corners []uint32, colors table) []uint32 {
	if s.alpha.least > 1 {
		return nil
	}
	if s.alpha.mode != gltf.AlphaMask || colors.width != 4 {
		return corners
	}
	kept := corners[:0]
	for t := range slices.Chunk(corners, 3) {
		if sum := colors.row(int(t[0]))[3] + colors.row(int(t[1]))[3] + colors.row(int(t[2]))[3]; float64(sum) >= 3*s.alpha.least {
			kept = append(kept, t...)
		}
	}
	return kept
}
