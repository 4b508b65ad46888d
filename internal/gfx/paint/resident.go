package paint

import (
	"image"

	"github.com/orrery-ecs/orrery/internal/gfx/device"
	"github.com/orrery-ecs/orrery/internal/gfx/stage"
)

// resident is the device's copies of what a stage shares. Each is made when first
// drawn, refreshed when it changes, and freed once the stage releases it.
type resident struct {
	device     device.Device
	geometries map[*stage.Geometry]geometryBuffers
	textures   map[textureKey]device.Texture
	params     map[*stage.Shader]*stream[float32]
	skins      skins
	wanted     map[textureKey]bool // for sweep
	sweeps     uint64              // the stage's, at the last one
}

// textureKey has the cut-off, since the mipmaps hold the share that passes it.
type textureKey struct {
	texture *stage.Texture
	cutoff  uint8
	use     textureUse
	// pixelated overrules the texture's own setting.
	pixelated bool
}

// textureUse is how a shader reads a texture.
type textureUse uint8

const (
	asPicture textureUse = iota // as light, premultiplied
	asLight                     // as light, whatever its alpha
	asNumbers
	asOverlay // as sRGB, premultiplied
)

func pictureOf(b *stage.Batch) textureKey { return textureKey{texture: b.Texture, cutoff: b.Cutoff} }

type geometryBuffers struct {
	vertices, indices, extras device.Buffer
	version                   uint64
}

func newResident(dev device.Device) resident {
	return resident{
		dev, map[*stage.Geometry]geometryBuffers{}, map[textureKey]device.Texture{},
		map[*stage.Shader]*stream[float32]{}, newSkins(dev), map[textureKey]bool{}, 0,
	}
}

// sweep frees what the stage has released.
func (r *resident) sweep(scene *stage.Stage) {
	if r.sweeps == scene.Sweeps() {
		return
	}
	r.sweeps = scene.Sweeps()
	clear(r.wanted)
	for _, b := range scene.Batches() {
		if b.Cutoff != 0 {
			r.wanted[pictureOf(b)] = true
		}
	}
	r.evict(false)
}

func (r *resident) free() { r.evict(true) }

func (r *resident) evict(all bool) {
	r.skins.evict(all)
	for g, buffers := range r.geometries {
		if all || g.Released {
			r.device.FreeBuffer(buffers.vertices)
			r.device.FreeBuffer(buffers.indices)
			r.device.FreeBuffer(buffers.extras)
			delete(r.geometries, g)
		}
	}
	for key, texture := range r.textures {
		if unused := key.texture.Released || key.cutoff != 0 && !r.wanted[key]; all || unused {
			r.device.FreeTexture(texture)
			delete(r.textures, key)
		}
	}
	for s, params := range r.params {
		if all || s.Released {
			params.free()
			delete(r.params, s)
		}
	}
}

func (r *resident) geometry(g *stage.Geometry) geometryBuffers {
	buffers, known := r.geometries[g]
	if !known {
		buffers = geometryBuffers{vertices: r.device.NewBuffer(device.Vertices), indices: r.device.NewBuffer(device.Indices)}
	}
	if buffers.version == g.Version {
		return buffers
	}
	t := g.Triangles()
	r.device.WriteBuffer(buffers.vertices, bytesOf(t.Vertices))
	r.device.WriteBuffer(buffers.indices, bytesOf(t.Indices))
	if len(t.Extras) > 0 {
		if buffers.extras == 0 {
			buffers.extras = r.device.NewBuffer(device.Vertices)
		}
		r.device.WriteBuffer(buffers.extras, bytesOf(t.Extras))
	}
	buffers.version = g.Version
	r.geometries[g] = buffers
	return buffers
}

func (r *resident) texture(key textureKey) device.Texture {
	texture, known := r.textures[key]
	if known {
		return texture
	}
	t := key.texture
	spec := device.TextureSpec{
		Size: t.Image.Rect.Size(), Format: device.SRGBA8, Mipmaps: mipmapped(t), NearestMipmap: t.NearestMipmap,
		Pixelated: t.Pixelated || key.pixelated, PixelatedFar: t.PixelatedFar,
	}
	pixels := t.Image.Pix
	if key.use == asNumbers {
		spec.Format = device.RGBA8
	} else if key.use == asOverlay {
		spec.Format, pixels = device.RGBA8, dimmed(pixels)
	} else if key.use == asPicture && !t.Image.Opaque() {
		pixels = premultiplied(pixels)
		if spec.Mipmaps {
			spec.Levels = mipmaps(t.Image, pixels, key.cutoff)
		}
	}
	r.textures[key] = r.device.NewTexture(spec, pixels)
	return r.textures[key]
}

func mipmapped(t *stage.Texture) bool { return !t.NoMipmaps && t.Image.Rect.Size() != image.Pt(1, 1) }

// addShader adds the parameters and the textures of a game's shader to a call.
func (r *resident) addShader(call *device.Draw, s *stage.Shader, time float32) {
	params := r.params[s]
	if params == nil {
		params = new(newStream[float32](r.device, device.Uniforms))
		r.params[s] = params
	}
	if s.Clock >= 0 {
		s.Values[s.Clock] = time
	}
	params.restart()
	for i := range s.Values {
		params.add(&s.Values[i])
	}
	params.send()
	call.Blocks = append(call.Blocks, params.buffer)
	for _, t := range s.Textures {
		call.Textures = append(call.Textures, device.Sampler{Texture: r.texture(textureKey{texture: t, use: asNumbers})})
	}
}
