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
	wanted     map[textureKey]bool // for sweep
}

// textureKey has the cut-off, since the mipmaps hold the share that passes it.
type textureKey struct {
	texture *stage.Texture
	cutoff  uint8
}

type geometryBuffers struct {
	vertices, indices device.Buffer
	version           uint64
}

func newResident(dev device.Device) resident {
	return resident{
		dev, map[*stage.Geometry]geometryBuffers{},
		map[textureKey]device.Texture{}, map[textureKey]bool{},
	}
}

// sweep frees what the stage has released.
func (r *resident) sweep(batches []*stage.Batch) {
	clear(r.wanted)
	for _, b := range batches {
		if b.Cutoff != 0 {
			r.wanted[textureKey{b.Texture, b.Cutoff}] = true
		}
	}
	r.evict(false)
}

func (r *resident) free() { r.evict(true) }

func (r *resident) evict(all bool) {
	for g, buffers := range r.geometries {
		if all || g.Released {
			r.device.FreeBuffer(buffers.vertices)
			r.device.FreeBuffer(buffers.indices)
			delete(r.geometries, g)
		}
	}
	for key, texture := range r.textures {
		if unused := key.texture.Released || key.cutoff != 0 && !r.wanted[key]; all || unused {
			r.device.FreeTexture(texture)
			delete(r.textures, key)
		}
	}
}

func (r *resident) geometry(g *stage.Geometry) geometryBuffers {
	buffers, known := r.geometries[g]
	if !known {
		buffers = geometryBuffers{vertices: r.device.NewBuffer(device.Vertices), indices: r.device.NewBuffer(device.Indices)}
	}
	if buffers.version != g.Version {
		r.device.WriteBuffer(buffers.vertices, bytesOf(g.Triangles().Vertices))
		r.device.WriteBuffer(buffers.indices, bytesOf(g.Triangles().Indices))
		buffers.version = g.Version
		r.geometries[g] = buffers
	}
	return buffers
}

func (r *resident) texture(b *stage.Batch) device.Texture {
	t, key := b.Texture, textureKey{b.Texture, b.Cutoff}
	texture, known := r.textures[key]
	if !known {
		spec := device.TextureSpec{
			Size: t.Image.Rect.Size(), Format: device.SRGBA8, Mipmaps: mipmapped(t), NearestMipmap: t.NearestMipmap,
			Pixelated: t.Pixelated, PixelatedFar: t.PixelatedFar,
		}
		pixels := t.Image.Pix
		if !t.Image.Opaque() {
			pixels = premultiplied(pixels)
			if spec.Mipmaps {
				spec.Levels = mipmaps(t.Image, pixels, b.Cutoff)
			}
		}
		texture = r.device.NewTexture(spec, pixels)
		r.textures[key] = texture
	}
	return texture
}

func mipmapped(t *stage.Texture) bool { return !t.NoMipmaps && t.Image.Rect.Size() != image.Pt(1, 1) }
