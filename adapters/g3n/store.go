//go:build cgo

package g3n

import (
	"image"
	"math"
	"slices"

	"github.com/g3n/engine/gls"

	"github.com/orrery-ecs/orrery/internal/gfx/stage"
	"github.com/orrery-ecs/orrery/renderer"
)

// store keeps the GPU's copies of what a stage shares. Each is made when first
// drawn, refreshed when it changes, and freed once the stage releases it.
type store struct {
	gl         *device
	batches    map[*stage.Batch]instanceBuffers
	geometries map[*stage.Geometry]geometryBuffers
	textures   map[*stage.Texture]uint32
}

type instanceBuffers struct{ poses, looks uint32 }

type geometryBuffers struct {
	vertices, indices uint32
	version           uint64
}

func newStore(gl *device) store {
	return store{gl, map[*stage.Batch]instanceBuffers{}, map[*stage.Geometry]geometryBuffers{}, map[*stage.Texture]uint32{}}
}

func newInstanceBuffers(gl *device) instanceBuffers {
	return instanceBuffers{gl.GenBuffer(), gl.GenBuffer()}
}

func (s *store) sweep() {
	for b, buffers := range s.batches {
		if b.Released {
			s.gl.DeleteBuffers(buffers.poses, buffers.looks)
			delete(s.batches, b)
		}
	}
	for g, buffers := range s.geometries {
		if g.Released {
			s.gl.DeleteBuffers(buffers.vertices, buffers.indices)
			delete(s.geometries, g)
		}
	}
	for t, name := range s.textures {
		if t.Released {
			s.gl.DeleteTextures(name)
			delete(s.textures, t)
		}
	}
}

func (s *store) instances(b *stage.Batch) instanceBuffers {
	buffers, known := s.batches[b]
	if !known {
		buffers = newInstanceBuffers(s.gl)
		s.batches[b] = buffers
	}
	if b.PosesChanged {
		upload(s.gl, gls.ARRAY_BUFFER, buffers.poses, b.Poses, gls.DYNAMIC_DRAW)
	}
	if b.LooksChanged {
		upload(s.gl, gls.ARRAY_BUFFER, buffers.looks, b.Looks, gls.DYNAMIC_DRAW)
	}
	b.PosesChanged, b.LooksChanged = false, false
	return buffers
}

func (s *store) geometry(g *stage.Geometry) geometryBuffers {
	buffers, known := s.geometries[g]
	usage := uint32(gls.DYNAMIC_DRAW)
	if !known {
		buffers, usage = geometryBuffers{vertices: s.gl.GenBuffer(), indices: s.gl.GenBuffer()}, gls.STATIC_DRAW
	}
	if buffers.version != g.Version {
		upload(s.gl, gls.ARRAY_BUFFER, buffers.vertices, g.Triangles().Vertices, usage)
		upload(s.gl, gls.ELEMENT_ARRAY_BUFFER, buffers.indices, g.Triangles().Indices, usage)
		buffers.version = g.Version
		s.geometries[g] = buffers
	}
	return buffers
}

func (s *store) texture(t *stage.Texture) uint32 {
	name, known := s.textures[t]
	if known {
		return name
	}
	gl, size := s.gl, t.Image.Rect.Size()
	name = gl.GenTexture()
	s.textures[t] = name
	gl.BindTexture(gls.TEXTURE_2D, name)
	gl.TexImage2D(gls.TEXTURE_2D, 0, gls.SRGB8_ALPHA8, gl32(size.X), gl32(size.Y), gls.RGBA, gls.UNSIGNED_BYTE, premultiplied(t.Image))
	gl.GenerateMipmap(gls.TEXTURE_2D)
	gl.TexParameteri(gls.TEXTURE_2D, gls.TEXTURE_MIN_FILTER, gls.LINEAR_MIPMAP_LINEAR)
	gl.TexParameteri(gls.TEXTURE_2D, gls.TEXTURE_WRAP_S, wrapModes[t.WrapU])
	gl.TexParameteri(gls.TEXTURE_2D, gls.TEXTURE_WRAP_T, wrapModes[t.WrapV])
	if t.Pixelated {
		gl.TexParameteri(gls.TEXTURE_2D, gls.TEXTURE_MAG_FILTER, gls.NEAREST)
	}
	return name
}

var wrapModes = [...]int32{
	renderer.WrapRepeat: gls.REPEAT, renderer.WrapClamp: gls.CLAMP_TO_EDGE, renderer.WrapMirror: gls.MIRRORED_REPEAT,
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
