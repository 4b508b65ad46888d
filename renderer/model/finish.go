package model

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"

	"github.com/orrery-ecs/orrery/internal/gfx/affine"
	"github.com/orrery-ecs/orrery/renderer"
)

// finish is a glTF material in the physical look. Its textures are decoded late, by [finishes.prepare].
type finish struct {
	index    int
	material renderer.Material // whole once prepared
	layouts  []layout          // of UVs, and of SecondUVs

	color, metalRoughness, normal, occlusion, emissive, transmission *slot

	glow  renderer.Color // waits for its texture, if it has one
	gloss *gloss         // what is to become color and metalRoughness, if anything
}

// slot is a texture of a finish.
type slot struct {
	recipe
	second bool // it lies on SecondUVs
}

// noMaterial stands for the index of glTF's default material.
const noMaterial = -1

// readFinishes gives each primitive its physical look.
func (l *loader) readFinishes() error {
	l.model.finishes = &finishes{}
	for i := range l.origins {
		o := &l.origins[i]
		index := *cmp.Or(o.source.Material, new(noMaterial))
		o.finish, _ = cached(&l.finishes, index, func() (*finish, error) { return l.finish(index), nil })
		o.geometry[physical] = l.physicalGeometry(o)
	}
	return nil
}

// finish reads a material that has been read for the classic look, and so is known to be there.
func (l *loader) finish(index int) *finish {
	m := &gltf.Material{}
	if index != noMaterial {
		m = l.doc.Materials[index]
	}
	pbr := cmp.Or(m.PBRMetallicRoughness, &gltf.PBRMetallicRoughness{})
	p := paint{
		color: pbr.BaseColorFactorOrDefault(), texture: pbr.BaseColorTexture,
		metal: unit(pbr.MetallicFactorOrDefault()), roughness: unit(pbr.RoughnessFactorOrDefault()),
	}
	_, p.unlit = m.Extensions[unlitExtension]
	f, metalRoughness := &finish{index: index}, pbr.MetallicRoughnessTexture
	l.model.finishes.all = append(l.model.finishes.all, f)
	if _, ok := m.Extensions[glossExtension]; ok {
		f.gloss, metalRoughness = l.gloss(m, &p)
	}
	s := p.surface(m)
	f.material = s.material
	l.addColor(f, p.texture, s.alpha)
	if p.unlit {
		return f
	}
	f.material.PBR = &renderer.PBR{Metallic: p.metal, Roughness: p.roughness}
	if f.gloss != nil { // The base colour may be made from it, and can lie only on the first UVs.
		f.metalRoughness = l.slot(f, "specular-glossiness", metalRoughness, makeSolid, 1)
	}
	if n := m.NormalTexture; n != nil && n.Index != nil {
		f.normal = l.slot(f, "normal", &gltf.TextureInfo{Index: *n.Index, TexCoord: n.TexCoord, Extensions: n.Extensions}, scaleNormals, n.ScaleOrDefault())
	}
	if f.gloss == nil {
		f.metalRoughness = l.slot(f, "metallic-roughness", metalRoughness, makeSolid, 1)
	}
	if metalRoughness != nil && f.metalRoughness == nil {
		f.guessMetalRoughness()
	}
	l.addGlow(f, m)
	if o := m.OcclusionTexture; o != nil && o.Index != nil {
		f.occlusion = l.slot(f, "occlusion", &gltf.TextureInfo{Index: *o.Index, TexCoord: o.TexCoord, Extensions: o.Extensions}, weakenOcclusion, unit(o.StrengthOrDefault()))
	}
	l.addTransmission(f, m)
	return f
}

// guessMetalRoughness stands in for a lost texture, which the factors only scale.
func (f *finish) guessMetalRoughness() {
	f.material.PBR.Metallic, f.material.PBR.Roughness = 0, 0.6*cmp.Or(f.material.PBR.Roughness, 1)
}

func (l *loader) addColor(f *finish, info *gltf.TextureInfo, a alpha) {
	how, smoothCut := makeSolid, a.mode == gltf.AlphaMask && a.least > 0 && a.least <= 1
	if smoothCut || a.mode == gltf.AlphaBlend {
		how = asItIs
	}
	if f.color = l.slot(f, "base colour", info, how, 1); f.color == nil {
		return
	}
	if smoothCut {
		f.material.AlphaCutoff = a.least
	}
	shared := l.pictures[pictureKey{f.color.file.index, a, f.color.sampling}]
	if shared != nil && f.gloss == nil && (!smoothCut || shared.Image == l.images[f.color.file.index]) {
		f.material.Picture, f.color = shared, nil
	}
}

func (l *loader) addGlow(f *finish, m *gltf.Material) {
	strength := struct{ EmissiveStrength float64 }{1}
	_ = extension(m.Extensions, strengthExtension, &strength) // The classic look has checked it.
	factor := mgl64.Vec3(m.EmissiveFactor)
	if factor == (mgl64.Vec3{}) || strength.EmissiveStrength <= 0 {
		return
	}
	if f.glow = sRGB(factor); strength.EmissiveStrength != 1 {
		f.glow = f.glow.Times(strength.EmissiveStrength)
	}
	if f.emissive = l.slot(f, "emissive", m.EmissiveTexture, makeSolid, 1); m.EmissiveTexture == nil {
		f.material.Emissive = f.glow
	}
}

func (l *loader) addTransmission(f *finish, m *gltf.Material) {
	var glass struct {
		TransmissionFactor  float64
		TransmissionTexture *gltf.TextureInfo
	}
	if !l.spare(withPBR, f.lost("transmission"), extension(m.Extensions, transmissionExtension, &glass)) {
		return
	}
	f.material.PBR.Transmission = unit(glass.TransmissionFactor)
	if glass.TransmissionTexture != nil && glass.TransmissionFactor > 0 {
		unplaced := finish{index: f.index} // Only its mean is used, so it takes up no layout.
		f.transmission = l.slot(&unplaced, "transmission", glass.TransmissionTexture, asItIs, 1)
	}
}

func (f *finish) lost(what string) string {
	return fmt.Sprintf("the %s of material %d is not used", what, f.index)
}

var errThirdLayout = errors.New("its textures lie in more than two ways, by their texCoord and " + transformExtension)

// slot returns nil for a texture that is absent, or that cannot be used.
func (l *loader) slot(f *finish, role string, info *gltf.TextureInfo, how treatment, amount float64) *slot {
	if info == nil {
		return nil
	}
	r, err := l.reference(info)
	if err == nil && cmp.Or(r.webp, r.plain) == nil {
		l.warn(withPBR, noImage)
		return nil
	}
	var file, fallback *imageFile
	if err == nil {
		file, fallback, err = l.imageFiles(&r)
	}
	known := slices.Contains(f.layouts, r.layout)
	if err == nil && !known && len(f.layouts) == 2 {
		err = errThirdLayout
	}
	if !l.spare(withPBR, f.lost(role+" texture"), err) {
		return nil
	}
	if !known {
		f.layouts = append(f.layouts, r.layout)
	}
	if amount == 1 && how != asItIs {
		how = makeSolid // so that one image of occlusion, roughness and metal is one picture
	}
	return &slot{recipe{file, fallback, how, amount, r.sampling}, r.layout != f.layouts[0]}
}

// imageFiles returns the best of a texture's images that opens, and the other if that does too.
func (l *loader) imageFiles(r *reference) (file, fallback *imageFile, err error) {
	file, err = l.imageFile(*cmp.Or(r.webp, r.plain))
	if r.webp == nil || r.plain == nil {
		return file, nil, err
	}
	plain, plainErr := l.imageFile(*r.plain)
	switch {
	case err != nil:
		return plain, nil, plainErr
	case plainErr != nil:
		return file, nil, nil
	}
	return file, plain, nil
}

// physicalGeometry adds to the classic geometry what the primitive's finish reads.
func (l *loader) physicalGeometry(o *origin) *renderer.Geometry {
	plain := o.geometry[classic]
	g, same := *plain, true
	for i, y := range o.finish.layouts {
		if i == 0 && y == o.layout {
			continue
		}
		uvs := spareAttribute(l, o, fmt.Sprint("TEXCOORD_", y.set), gltf.AccessorVec2, y.uv)
		if same = false; i == 0 {
			g.UVs = uvs
		} else {
			g.SecondUVs = uvs
		}
	}
	if o.finish.normal != nil && !o.flat { // glTF ignores tangents that come without normals.
		g.Tangents = spareAttribute(l, o, gltf.TANGENT, gltf.AccessorVec4, tangent)
	}
	if same && g.Tangents == nil {
		return plain
	}
	return &g
}

func tangent(row []float32) [4]float32 {
	along, hand := direction(affine.Widen([3]float32(row))), float32(1)
	if row[3] < 0 {
		hand = -1
	}
	return [4]float32{along[0], along[1], along[2], hand}
}

// spareAttribute reads one that only the physical look uses. It is nil if it is absent or broken.
func spareAttribute[T any](l *loader, o *origin, name string, kind gltf.AccessorType, convert func([]float32) T) []T {
	t, err := l.attribute(o.source, name, o.count, kind)
	if err == nil && t.count > 0 {
		err = l.take(int64(len(o.used)), 4*t.width)
	}
	if !l.spare(withPBR, "an attribute is not used", err) {
		return nil
	}
	return rows(t, o.used, convert)
}
