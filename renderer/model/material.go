package model

import (
	"cmp"
	"errors"
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"

	"github.com/orrery-ecs/orrery/internal/texture"
	"github.com/orrery-ecs/orrery/renderer"
)

// surface is a glTF material: the nearest renderer.Material, and the rest, which
// is worked into the vertices and the picture.
type surface struct {
	material renderer.Material
	alpha    alpha
	uvSet    int
	uvMatrix mgl64.Mat3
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
	s := surface{material: p.material(), alpha: alpha{mode: m.AlphaMode}}
	s.material.DoubleSided = m.DoubleSided
	if opacity := unit(p.color[3]); m.AlphaMode == gltf.AlphaBlend {
		s.material.Transparency = 1 - opacity
	} else if m.AlphaMode == gltf.AlphaMask {
		s.alpha.least = m.AlphaCutoffOrDefault() / max(opacity, 1e-9)
	}
	if p.texture != nil {
		err = l.addTexture(&s, p.texture)
	}
	return s, within("material", *index, err)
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
		l.warn("normal, occlusion and metallic-roughness textures are not used")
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
		l.warn("emissive textures are not used")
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
	encode := func(x float64) float64 {
		if x = unit(x); x <= 0.0031308 {
			return 12.92 * x
		}
		return 1.055*math.Pow(x, 1/2.4) - 0.055
	}
	return renderer.RGB(encode(linear[0]), encode(linear[1]), encode(linear[2]))
}

func (s *surface) uv(row []float32) [2]float32 {
	const largest = math.MaxFloat32
	v := s.uvMatrix.Mul3x1(mgl64.Vec3{float64(row[0]), float64(row[1]), 1})
	return [2]float32{float32(mgl64.Clamp(v[0], -largest, largest)), float32(mgl64.Clamp(v[1], -largest, largest))}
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

type pictureKey struct {
	image    int
	alpha    alpha
	sampling renderer.Picture
}

var wraps = map[gltf.WrappingMode]renderer.Wrap{gltf.WrapClampToEdge: renderer.WrapClamp, gltf.WrapMirroredRepeat: renderer.WrapMirror}

func (l *loader) addTexture(s *surface, info *gltf.TextureInfo) error {
	place := struct {
		Offset, Scale mgl64.Vec2
		Rotation      float64
		TexCoord      int
	}{Scale: mgl64.Vec2{1, 1}, TexCoord: info.TexCoord}
	if err := extension(info.Extensions, transformExtension, &place); err != nil {
		return err
	}
	s.uvSet = place.TexCoord
	s.uvMatrix = mgl64.Translate2D(place.Offset.Elem()).Mul3(mgl64.HomogRotate2D(-place.Rotation)).Mul3(mgl64.Scale2D(place.Scale.Elem()))
	if m := s.uvMatrix.Mat4(); !drawable(&m) {
		return errors.New(transformExtension + " is too large")
	}
	t, err := item(l.doc.Textures, info.Index, "texture")
	if err != nil {
		return err
	}
	if t.Source == nil {
		l.warn("a texture with no PNG or JPEG image is not used")
		return nil
	}
	key := pictureKey{image: *t.Source, alpha: s.alpha}
	if t.Sampler != nil {
		sampler, err := item(l.doc.Samplers, *t.Sampler, "sampler")
		if err != nil {
			return within("texture", info.Index, err)
		}
		key.sampling = renderer.Picture{WrapU: wraps[sampler.WrapS], WrapV: wraps[sampler.WrapT], Pixelated: sampler.MagFilter == gltf.MagNearest}
	}
	s.material.Picture, err = cached(&l.pictures, key, func() (*renderer.Picture, error) { return l.picture(key) })
	return err
}

func (l *loader) picture(key pictureKey) (*renderer.Picture, error) {
	source, err := item(l.doc.Images, key.image, "image")
	if err != nil {
		return nil, err
	}
	picture := key.sampling
	picture.Image, err = cached(&l.images, key.image, func() (*image.NRGBA, error) { return l.image(source) })
	if err != nil || key.alpha.mode == gltf.AlphaBlend || picture.Image.Opaque() {
		return &picture, within("image", key.image, err)
	}
	if err := l.take(int64(len(picture.Image.Pix)), 1); err != nil {
		return nil, within("image", key.image, err)
	}
	cut := *picture.Image // Each pixel becomes solid or clear; for an opaque material, solid.
	cut.Pix, picture.Image = slices.Clone(cut.Pix), &cut
	for pixel := range slices.Chunk(cut.Pix, 4) {
		if float64(pixel[3]) >= 255*key.alpha.least {
			pixel[3] = 255
		} else {
			pixel[3] = 0
		}
	}
	return &picture, nil
}

func (l *loader) image(source *gltf.Image) (_ *image.NRGBA, err error) {
	var data []byte
	switch {
	case source.BufferView != nil:
		data, _, err = l.view(*source.BufferView)
	case source.URI != "":
		data, err = l.readURI(source.URI)
	default:
		err = errors.New("it has neither a URI nor a buffer view")
	}
	if err != nil {
		return nil, err
	}
	size, err := texture.Size(data)
	if err != nil {
		return nil, err
	}
	if err := l.take(int64(size.X*size.Y), 4); err != nil {
		return nil, err
	}
	return texture.Decode(data)
}
