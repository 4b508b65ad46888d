package model

import (
	"errors"
	"image"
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
		key.sampling = sampling(sampler)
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
