package model

import (
	"bytes"
	"cmp"
	"errors"
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"

	"github.com/orrery-ecs/orrery/internal/gfx/texture"
	"github.com/orrery-ecs/orrery/renderer"
)

type pictureKey struct {
	image    int
	alpha    alpha
	sampling renderer.Picture
}

var wraps = map[gltf.WrappingMode]renderer.Wrap{gltf.WrapClampToEdge: renderer.WrapClamp, gltf.WrapMirroredRepeat: renderer.WrapMirror}

var minFilters = map[gltf.MinFilter]renderer.Picture{
	gltf.MinNearest:              {PixelatedFar: true, NoMipmaps: true},
	gltf.MinLinear:               {NoMipmaps: true},
	gltf.MinNearestMipMapNearest: {PixelatedFar: true, NearestMipmap: true},
	gltf.MinLinearMipMapNearest:  {NearestMipmap: true},
	gltf.MinNearestMipMapLinear:  {PixelatedFar: true},
}

// sampling returns a picture that lacks only its image.
func sampling(s *gltf.Sampler) renderer.Picture {
	p := minFilters[s.MinFilter]
	p.WrapU, p.WrapV, p.Pixelated = wraps[s.WrapS], wraps[s.WrapT], s.MagFilter == gltf.MagNearest
	return p
}

// layout is how a texture lies on a primitive.
type layout struct {
	set    int // of UVs
	matrix mgl64.Mat3
}

func (y *layout) uv(row []float32) [2]float32 {
	const largest = math.MaxFloat32
	v := y.matrix.Mul3x1(mgl64.Vec3{float64(row[0]), float64(row[1]), 1})
	return [2]float32{float32(mgl64.Clamp(v[0], -largest, largest)), float32(mgl64.Clamp(v[1], -largest, largest))}
}

func layoutOf(info *gltf.TextureInfo) (layout, error) {
	place := struct {
		Offset, Scale mgl64.Vec2
		Rotation      float64
		TexCoord      int
	}{Scale: mgl64.Vec2{1, 1}, TexCoord: info.TexCoord}
	if err := extension(info.Extensions, transformExtension, &place); err != nil {
		return layout{}, err
	}
	matrix := mgl64.Translate2D(place.Offset.Elem()).Mul3(mgl64.HomogRotate2D(-place.Rotation)).Mul3(mgl64.Scale2D(place.Scale.Elem()))
	if m := matrix.Mat4(); !drawable(&m) {
		return layout{}, errors.New(transformExtension + " is too large")
	}
	return layout{place.TexCoord, matrix}, nil
}

// reference is a material's use of a texture.
type reference struct {
	layout      layout
	sampling    renderer.Picture
	plain, webp *int // its images; either may be missing
}

func (l *loader) reference(info *gltf.TextureInfo) (r reference, err error) {
	if r.layout, err = layoutOf(info); err != nil {
		return r, err
	}
	t, err := item(l.doc.Textures, info.Index, "texture")
	if err != nil {
		return r, err
	}
	var webp struct{ Source *int }
	if l.spare(always, "a WebP image is not used", extension(t.Extensions, webpExtension, &webp)) {
		r.webp = webp.Source
	}
	if r.plain = t.Source; t.Sampler != nil {
		sampler, err := item(l.doc.Samplers, *t.Sampler, "sampler")
		if err != nil && r.plain != nil {
			return r, within("texture", info.Index, err)
		}
		r.sampling = sampling(cmp.Or(sampler, &gltf.Sampler{}))
	}
	return r, nil
}

const noImage = "a texture with no PNG or JPEG image is not used"

// addTexture takes a WebP image only if there is no other, so that a file with both keeps its classic look.
func (l *loader) addTexture(s *surface, info *gltf.TextureInfo) error {
	r, err := l.reference(info)
	if err != nil {
		return err
	}
	source := cmp.Or(r.plain, r.webp)
	if source == nil {
		l.warn(always, noImage)
		return nil
	}
	key := pictureKey{*source, s.alpha, r.sampling}
	picture, err := cached(&l.pictures, key, func() (*renderer.Picture, error) { return l.picture(key) })
	if err == nil {
		s.layout, s.material.Picture = r.layout, picture
	} else if r.plain == nil && !l.requires(webpExtension) {
		l.spare(withoutPBR, "a WebP image is not used", err)
		return nil
	}
	return err
}

func (l *loader) picture(key pictureKey) (*renderer.Picture, error) {
	file, err := l.imageFile(key.image)
	if err != nil {
		return nil, err
	}
	picture := key.sampling
	picture.Image, err = cached(&l.images, key.image, func() (*image.NRGBA, error) { return l.decode(file) })
	if err == nil && key.alpha.mode != gltf.AlphaBlend && !picture.Image.Opaque() {
		picture.Image, err = l.edited(picture.Image, key.alpha.cut)
	}
	return &picture, within("image", key.image, err)
}

// cut makes a pixel solid or clear; for an opaque material, solid.
func (a alpha) cut(pixel []byte) {
	if float64(pixel[3]) >= 255*a.least {
		pixel[3] = 255
	} else {
		pixel[3] = 0
	}
}

// imageFile is an image that is yet to be decoded.
type imageFile struct {
	index int
	data  []byte
	size  image.Point
}

func (l *loader) imageFile(index int) (*imageFile, error) {
	source, err := item(l.doc.Images, index, "image")
	if err != nil {
		return nil, err
	}
	return cached(&l.files, index, func() (_ *imageFile, err error) {
		file := &imageFile{index: index}
		switch {
		case source.BufferView != nil:
			file.data, _, err = l.view(*source.BufferView)
		case source.URI != "":
			file.data, err = l.readURI(source.URI)
		default:
			err = errors.New("it has neither a URI nor a buffer view")
		}
		if err == nil {
			file.size, err = texture.Size(file.data)
		}
		if err != nil && bytes.HasPrefix(file.data, []byte("\xabKTX 20")) {
			err = errors.New("it is a KTX2 file; " + conversions[ktxExtension])
		}
		return file, within("image", index, err)
	})
}

func (s *source) decode(file *imageFile) (*image.NRGBA, error) {
	if err := s.take(int64(file.size.X*file.size.Y), 4); err != nil {
		return nil, err
	}
	return s.pace.decode(file)
}

// edited returns a copy of an image, with a change to each pixel.
func (s *source) edited(img *image.NRGBA, edit func(pixel []byte)) (*image.NRGBA, error) {
	if err := s.take(int64(len(img.Pix)), 1); err != nil {
		return nil, err
	}
	own := *img
	own.Pix = slices.Clone(img.Pix)
	for i := range len(own.Pix) / 4 {
		edit(own.Pix[4*i:][:4])
		s.pace.every(i)
	}
	return &own, nil
}
