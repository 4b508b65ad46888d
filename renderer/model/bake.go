package model

import (
	"cmp"
	"image"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/internal/format/asset"
	"github.com/orrery-ecs/orrery/renderer"
)

// finishes is a model's physical look. Until that is first asked for, its images stay as
// small as the file has them.
type finishes struct {
	once     sync.Once
	all      []*finish
	room     int64    // the memory that the rest of the model has left
	warnings warnings // what preparing found
}

func (f *finish) slots() []**slot {
	return []**slot{&f.color, &f.metalRoughness, &f.normal, &f.occlusion, &f.emissive, &f.transmission}
}

// detach copies the images out of the file's bytes, so that those can be collected.
func (fs *finishes) detach(room int64) {
	copied := map[*imageFile]bool{}
	own := func(file *imageFile) {
		if file != nil && !copied[file] && int64(len(file.data)) <= room {
			copied[file], file.data, room = true, slices.Clone(file.data), room-int64(len(file.data))
		}
	}
	for _, f := range fs.all {
		for _, s := range f.slots() {
			if *s != nil {
				own((*s).file)
				own((*s).fallback)
				fs.room = room
			}
		}
	}
}

// prepare makes the materials whole. Any goroutine may call it, any number of times.
func (fs *finishes) prepare(pace *pacer) {
	fs.once.Do(func() {
		b := baker{source: source{asset.Reader{Kind: "the rest of the model", Limit: fs.room}, pace}, warnings: &fs.warnings}
		for _, f := range fs.all {
			b.bake(f)
			for _, s := range f.slots() {
				*s = nil
			}
		}
	})
}

// treatment is what is done to an image before it is shown.
type treatment uint8

const (
	asItIs treatment = iota
	makeSolid
	scaleNormals
	weakenOcclusion
)

// recipe says how a picture is made. Equal recipes share one.
type recipe struct {
	file     *imageFile
	fallback *imageFile // for a file that cannot be decoded; or nil
	how      treatment
	amount   float64
	sampling renderer.Picture
}

func (r *recipe) treat(pixel []byte) {
	switch pixel[3] = 255; r.how {
	case scaleNormals:
		signed := func(i int) float64 { return float64(pixel[i])/127.5 - 1 }
		for i, x := range direction(mgl64.Vec3{signed(0) * r.amount, signed(1) * r.amount, signed(2)}) {
			pixel[i] = toByte(float64(x)/2 + 0.5)
		}
	case weakenOcclusion:
		pixel[0] = toByte(1 + r.amount*(float64(pixel[0])/255-1))
	case asItIs, makeSolid:
	}
}

func toByte(share float64) byte { return byte(unit(share)*255 + 0.5) }

// baker decodes the images of finishes, and works their factors in.
type baker struct {
	source
	warnings *warnings
	decoded  map[*imageFile]decoding
	pictures map[recipe]*renderer.Picture
}

type decoding struct {
	image *image.NRGBA
	err   error
}

func (b *baker) image(r *recipe) (*image.NRGBA, error) {
	img, err := b.decodeOnce(r.file)
	if err != nil && r.fallback != nil {
		return b.decodeOnce(r.fallback)
	}
	return img, err
}

func (b *baker) decodeOnce(file *imageFile) (*image.NRGBA, error) {
	d, _ := cached(&b.decoded, file, func() (decoding, error) {
		img, err := b.decode(file)
		return decoding{img, within("image", file.index, err)}, nil
	})
	return d.image, d.err
}

// picture returns the zero TextureMap for a slot that is nil, or whose image cannot be had.
func (b *baker) picture(f *finish, role string, s *slot) renderer.TextureMap {
	if s == nil {
		return renderer.TextureMap{}
	}
	picture, err := cached(&b.pictures, s.recipe, func() (*renderer.Picture, error) {
		img, err := b.image(&s.recipe)
		if err == nil && s.how != asItIs && (s.how != makeSolid || !img.Opaque()) {
			img, err = b.edited(img, s.treat)
		}
		picture := s.sampling
		picture.Image = img
		return &picture, err
	})
	if !b.warnings.spare(withPBR, f.lost(role+" texture"), err) {
		return renderer.TextureMap{}
	}
	return renderer.TextureMap{Picture: picture, SecondUVs: s.second}
}

func (b *baker) bake(f *finish) {
	m, pbr := &f.material, f.material.PBR
	if f.gloss != nil && b.warnings.spare(withPBR, f.lost("specular-glossiness texture"), b.convert(f)) {
		f.color, f.metalRoughness = nil, nil
	} else if f.gloss != nil {
		f.metalRoughness = nil
		f.guessMetalRoughness()
	}
	m.Picture = cmp.Or(m.Picture, b.picture(f, "base colour", f.color).Picture)
	if pbr == nil {
		return
	}
	if f.metalRoughness != nil {
		if pbr.MetalRoughness = b.picture(f, "metallic-roughness", f.metalRoughness); pbr.MetalRoughness.Picture == nil {
			f.guessMetalRoughness()
		}
	}
	pbr.Normal, pbr.Occlusion = b.picture(f, "normal", f.normal), b.picture(f, "occlusion", f.occlusion)
	if pbr.Emissive = b.picture(f, "emissive", f.emissive); pbr.Emissive.Picture != nil {
		m.Emissive = f.glow
	}
	if glass := b.picture(f, "transmission", f.transmission).Picture; glass != nil {
		pbr.Transmission *= float64(meanPixel(glass.Image)[0]) / 255
	}
}

// meanPixel goes by a grid of samples.
func meanPixel(img *image.NRGBA) (mean [4]byte) {
	size := img.Rect.Size()
	across, down := min(size.X, 61), min(size.Y, 61)
	var sums [4]int
	for i := range across * down {
		for part, x := range pixelAt(img, i%across, i/across, image.Pt(across, down)) {
			sums[part] += int(x)
		}
	}
	for part, sum := range sums {
		mean[part] = byte((sum + across*down/2) / (across * down))
	}
	return mean
}

// pixelAt reads an image as if it had another size.
func pixelAt(img *image.NRGBA, x, y int, size image.Point) [4]byte {
	x, y = (2*x+1)*img.Rect.Dx()/(2*size.X), (2*y+1)*img.Rect.Dy()/(2*size.Y)
	return [4]byte(img.Pix[y*img.Stride+4*x:])
}
