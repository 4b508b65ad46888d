package model

import (
	"cmp"
	"fmt"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"

	"github.com/orrery-ecs/orrery/internal/gfx/srgb"
	"github.com/orrery-ecs/orrery/renderer"
)

// gloss is the factors of a specular-glossiness material, in linear light.
type gloss struct {
	diffuse, specular mgl64.Vec3
	glossiness        float64
}

// plastic is the share of light that a surface which is no metal reflects head on.
const plastic = 0.04

// gloss puts a specular-glossiness material's factors in p. If its textures must be
// converted too, it returns what that takes.
func (l *loader) gloss(m *gltf.Material, p *paint) (*gloss, *gltf.TextureInfo) {
	file := struct {
		DiffuseFactor                             [4]float64
		SpecularFactor                            mgl64.Vec3
		GlossinessFactor                          float64
		DiffuseTexture, SpecularGlossinessTexture *gltf.TextureInfo
	}{DiffuseFactor: [4]float64{1, 1, 1, 1}, SpecularFactor: mgl64.Vec3{1, 1, 1}, GlossinessFactor: 1}
	l.spare(withPBR, "a part of a material is not used", extension(m.Extensions, glossExtension, &file))
	g := &gloss{glossiness: unit(file.GlossinessFactor)}
	for i := range 3 {
		g.diffuse[i], g.specular[i] = unit(file.DiffuseFactor[i]), unit(file.SpecularFactor[i])
	}
	p.color, p.texture, p.metal, p.roughness = file.DiffuseFactor, file.DiffuseTexture, 0, 1-g.glossiness
	mayBeMetal := brightness(g.specular) > plastic
	switch {
	case p.unlit:
	case file.SpecularGlossinessTexture != nil, file.DiffuseTexture != nil && mayBeMetal:
		return g, file.SpecularGlossinessTexture
	case mayBeMetal:
		var color mgl64.Vec3
		color, p.metal = toMetal(g.diffuse, g.specular)
		copy(p.color[:], color[:])
	}
	return nil, nil
}

func brightness(c mgl64.Vec3) float64 {
	return math.Sqrt(0.299*c[0]*c[0] + 0.587*c[1]*c[1] + 0.114*c[2]*c[2])
}

// toMetal finds the base colour and metalness that scatter and reflect as much light.
func toMetal(diffuse, specular mgl64.Vec3) (color mgl64.Vec3, metal float64) {
	// A base colour c scatters c(1-plastic)(1-metal), and reflects plastic(1-metal) + c·metal.
	// Without c, that is a quadratic in metal.
	scattered := diffuse.Mul((1 - max(specular[0], specular[1], specular[2])) / (1 - plastic))
	if reflected := brightness(specular); reflected > plastic {
		b := brightness(scattered) + reflected - 2*plastic
		metal = unit((math.Sqrt(b*b+4*plastic*(reflected-plastic)) - b) / (2 * plastic))
	}
	for i := range color { // The sum of the two, less the plastic's share, is c.
		color[i] = unit(scattered[i] + min(metal/0.1, 1)*(specular[i]-plastic*(1-metal)))
	}
	return color, metal
}

// glossSource is a diffuse or a specular texture, as the other of the two reads it.
type glossSource struct {
	image *image.NRGBA // nil if it is absent, or lies another way
	mean  [4]byte
}

func (s *glossSource) at(x, y int, size image.Point) [4]byte {
	if s.image == nil {
		return s.mean
	}
	return pixelAt(s.image, x, y, size)
}

// convert turns the diffuse and specular-glossiness textures of f, of which one may be
// missing, into those of base colour and of metal and roughness.
func (b *baker) convert(f *finish) (err error) {
	if f.color == nil && f.metalRoughness == nil {
		return nil
	}
	slots := [2]*slot{f.color, f.metalRoughness}
	var sources [2]glossSource
	for i, s := range slots {
		if sources[i].mean = [4]byte{255, 255, 255, 255}; s != nil {
			if sources[i].image, err = b.image(&s.recipe); err != nil {
				return err
			}
			sources[i].mean = meanPixel(sources[i].image)
		}
	}
	colorSlot, metalSlot := cmp.Or(slots[0], slots[1]), cmp.Or(slots[1], slots[0])
	color, metal := colorSlot.sampling, metalSlot.sampling
	if colorSlot.second == metalSlot.second {
		color.Image, metal.Image, err = b.convertPixels(f.gloss, sources[0], sources[1], colorSlot.how)
	} else if color.Image, _, err = b.convertPixels(f.gloss, sources[0], glossSource{mean: sources[1].mean}, colorSlot.how); err == nil {
		b.warnings.add(withPBR, fmt.Sprintf("material %d has one specular colour, since that texture lies another way than its diffuse one", f.index))
		_, metal.Image, err = b.convertPixels(f.gloss, glossSource{mean: sources[0].mean}, sources[1], makeSolid)
	}
	if err == nil {
		f.material.Color, f.material.Picture = renderer.White, &color
		pbr := f.material.PBR
		pbr.Metallic, pbr.Roughness, pbr.MetalRoughness = 1, 1, renderer.TextureMap{Picture: &metal, SecondUVs: metalSlot.second}
	}
	return err
}

func (b *baker) convertPixels(g *gloss, diffuse, specular glossSource, how treatment) (color, metal *image.NRGBA, _ error) {
	var bounds image.Rectangle
	for _, img := range []*image.NRGBA{diffuse.image, specular.image} {
		if img != nil {
			bounds = bounds.Union(image.Rectangle{Max: img.Rect.Size()})
		}
	}
	size := bounds.Size()
	if err := b.take(int64(size.X*size.Y), 8); err != nil {
		return nil, nil, err
	}
	var light [256]float64
	var encoded [4096]byte
	for i := range light {
		light[i] = srgb.Decode(float64(i) / 255)
	}
	for i := range encoded {
		encoded[i] = toByte(srgb.Encode(float64(i) / float64(len(encoded)-1)))
	}
	linear := func(pixel [4]byte, factor mgl64.Vec3) mgl64.Vec3 {
		return mgl64.Vec3{light[pixel[0]] * factor[0], light[pixel[1]] * factor[1], light[pixel[2]] * factor[2]}
	}
	color, metal = image.NewNRGBA(bounds), image.NewNRGBA(bounds)
	for i := range size.X * size.Y {
		d, s := diffuse.at(i%size.X, i/size.X, size), specular.at(i%size.X, i/size.X, size)
		base, metalness := toMetal(linear(d, g.diffuse), linear(s, g.specular))
		for part, x := range base {
			d[part] = encoded[int(x*float64(len(encoded)-1)+0.5)]
		}
		if how == makeSolid {
			d[3] = 255
		}
		copy(color.Pix[4*i:], d[:])
		copy(metal.Pix[4*i:], []byte{255, toByte(1 - g.glossiness*float64(s[3])/255), toByte(metalness), 255})
		b.pace.every(i)
	}
	return color, metal, nil
}
