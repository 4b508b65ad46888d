package paint

import (
	"image"
	"math"
	"slices"

	"github.com/orrery-ecs/orrery/internal/gfx/device"
	"github.com/orrery-ecs/orrery/internal/gfx/stage"
)

// resident is the device's copies of what a stage shares. Each is made when first
// drawn, refreshed when it changes, and freed once the stage releases it.
type resident struct {
	device     device.Device
	batches    map[*stage.Batch]instanceBuffers
	geometries map[*stage.Geometry]geometryBuffers
	textures   map[*stage.Texture]device.Texture
}

type instanceBuffers struct{ poses, looks device.Buffer }

type geometryBuffers struct {
	vertices, indices device.Buffer
	version           uint64
}

func newResident(dev device.Device) resident {
	return resident{dev, map[*stage.Batch]instanceBuffers{}, map[*stage.Geometry]geometryBuffers{}, map[*stage.Texture]device.Texture{}}
}

// sweep frees what the stage has released.
func (r *resident) sweep() { r.evict(false) }

func (r *resident) free() { r.evict(true) }

func (r *resident) evict(all bool) {
	for b, buffers := range r.batches {
		if all || b.Released {
			r.device.FreeBuffer(buffers.poses)
			r.device.FreeBuffer(buffers.looks)
			delete(r.batches, b)
		}
	}
	for g, buffers := range r.geometries {
		if all || g.Released {
			r.device.FreeBuffer(buffers.vertices)
			r.device.FreeBuffer(buffers.indices)
			delete(r.geometries, g)
		}
	}
	for t, texture := range r.textures {
		if all || t.Released {
			r.device.FreeTexture(texture)
			delete(r.textures, t)
		}
	}
}

func (r *resident) instances(b *stage.Batch) instanceBuffers {
	buffers, known := r.batches[b]
	if !known {
		buffers = instanceBuffers{r.device.NewBuffer(device.Vertices), r.device.NewBuffer(device.Vertices)}
		r.batches[b] = buffers
	}
	// An earlier painter may have cleared the marks of a batch that this one has not seen.
	if b.PosesChanged || !known {
		r.device.WriteBuffer(buffers.poses, bytesOf(b.Poses))
	}
	if b.LooksChanged || !known {
		r.device.WriteBuffer(buffers.looks, bytesOf(b.Looks))
	}
	b.PosesChanged, b.LooksChanged = false, false
	return buffers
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

func (r *resident) texture(t *stage.Texture) device.Texture {
	texture, known := r.textures[t]
	if !known {
		texture = r.device.NewTexture(device.TextureSpec{
			Size: t.Image.Rect.Size(), Format: device.SRGBA8, Mipmaps: true, Pixelated: t.Pixelated, WrapU: t.WrapU, WrapV: t.WrapV,
		}, premultiplied(t.Image))
		r.textures[t] = texture
	}
	return texture
}

// premultiplied returns the pixels with their light scaled by alpha, so that
// filtering does not bleed the colour of clear pixels into an edge.
func premultiplied(img *image.NRGBA) []byte {
	if img.Opaque() {
		return img.Pix
	}
	var scale [256]float64
	for alpha := range scale {
		scale[alpha] = math.Pow(float64(alpha)/255, 1/2.2)
	}
	pix := slices.Clone(img.Pix)
	for pixel := range slices.Chunk(pix, 4) {
		for i := range 3 {
			pixel[i] = byte(float64(pixel[i])*scale[pixel[3]] + 0.5)
		}
	}
	return pix
}
