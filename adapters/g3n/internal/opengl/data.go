//go:build cgo

package opengl

import (
	"image"

	"github.com/g3n/engine/gls"

	"github.com/orrery-ecs/orrery/internal/gfx/device"
	"github.com/orrery-ecs/orrery/renderer"
)

type buffer struct {
	name, role uint32
	usage      uint32 // of the next write: what is written twice is likely to be again
}

// Indices are written as vertices are, since binding them as indices would
// change the bound vertex array, which may be g3n's.
var bufferRoles = [...]uint32{
	device.Vertices: gls.ARRAY_BUFFER, device.Indices: gls.ARRAY_BUFFER, device.Uniforms: gls.UNIFORM_BUFFER,
}

// NewBuffer implements [device.Device].
func (d *Device) NewBuffer(kind device.BufferKind) device.Buffer {
	return d.buffers.Add(buffer{name: d.gl.GenBuffer(), role: bufferRoles[kind], usage: gls.STATIC_DRAW})
}

// WriteBuffer implements [device.Device].
func (d *Device) WriteBuffer(h device.Buffer, data []byte) {
	b := d.buffers.Get(h)
	d.gl.BindBuffer(int(b.role), b.name)
	d.gl.BufferData(b.role, len(data), &data[0], b.usage)
	b.usage = gls.DYNAMIC_DRAW
}

// PatchBuffer implements [device.Device].
func (d *Device) PatchBuffer(h device.Buffer, offset int, data []byte) {
	b := d.buffers.Get(h)
	d.gl.BindBuffer(int(b.role), b.name)
	d.gl.patchBuffer(b.role, offset, data)
}

// FreeBuffer implements [device.Device].
func (d *Device) FreeBuffer(h device.Buffer) {
	if b := d.buffers.Get(h); b != nil {
		d.gl.DeleteBuffers(b.name)
		d.buffers.Remove(h)
	}
}

type texture struct {
	name   uint32
	width  int
	format device.Format
	wrap   [2]renderer.Wrap // a new texture repeats
}

// format is how the driver holds pixels, and how they are given to it.
type format struct {
	held        int32
	given, part uint32
}

var formats = [...]format{
	device.SRGBA8:  {gls.SRGB8_ALPHA8, gls.RGBA, gls.UNSIGNED_BYTE},
	device.R8:      {gls.R8, gls.RED, gls.UNSIGNED_BYTE},
	device.RGBA8:   {gls.RGBA8, gls.RGBA, gls.UNSIGNED_BYTE},
	device.RGB9E5:  {gls.RGB9_E5, gls.RGB, gls.UNSIGNED_INT_5_9_9_9_REV},
	device.RGBA32F: {gls.RGBA32F, gls.RGBA, gls.FLOAT},
}

var wrapModes = [...]int32{
	renderer.WrapRepeat: gls.REPEAT, renderer.WrapClamp: gls.CLAMP_TO_EDGE, renderer.WrapMirror: gls.MIRRORED_REPEAT,
}

// NewTexture implements [device.Device].
func (d *Device) NewTexture(spec device.TextureSpec, pixels []byte) device.Texture {
	gl, f := d.gl, formats[spec.Format]
	h := d.startTexture(&spec)
	size := spec.Size
	for level, data := range append([][]byte{pixels}, spec.Levels...) {
		gl.TexImage2D(gls.TEXTURE_2D, int32(level), f.held, int32(size.X), int32(size.Y), f.given, f.part, &data[0])
		size = device.Halved(size)
	}
	if spec.Mipmaps && spec.Levels == nil {
		gl.GenerateMipmap(gls.TEXTURE_2D)
	}
	return h
}

// startTexture makes and binds a texture that has no pixels yet.
func (d *Device) startTexture(spec *device.TextureSpec) device.Texture {
	h := d.textures.Add(texture{name: d.gl.GenTexture(), width: spec.Size.X, format: spec.Format})
	d.bindTexture(0, h)
	near, far := spec.Filters()
	d.gl.TexParameteri(gls.TEXTURE_2D, gls.TEXTURE_MAG_FILTER, int32(near))
	d.gl.TexParameteri(gls.TEXTURE_2D, gls.TEXTURE_MIN_FILTER, int32(far))
	return h
}

// WriteTexture implements [device.Device].
func (d *Device) WriteTexture(h device.Texture, firstRow int, pixels []byte) {
	t := d.textures.Get(h)
	d.bindTexture(0, h)
	rows := len(pixels) / (t.width * t.format.PixelSize())
	d.gl.replaceRows(firstRow, image.Pt(t.width, rows), formats[t.format].given, formats[t.format].part, pixels)
}

// FreeTexture implements [device.Device].
func (d *Device) FreeTexture(h device.Texture) {
	if t := d.textures.Get(h); t != nil {
		d.gl.DeleteTextures(t.name)
		d.textures.Remove(h)
	}
}

// bindTexture also leaves the unit active.
func (d *Device) bindTexture(unit int, h device.Texture) {
	d.gl.ActiveTexture(gls.TEXTURE0 + uint32(unit))
	if d.bound.textures[unit] != h {
		d.gl.BindTexture(gls.TEXTURE_2D, d.textures.Get(h).name)
		d.bound.textures[unit] = h
	}
}

// bindSampler sets the wrap on the texture, since a sampler object would stay
// bound for g3n's own draws.
func (d *Device) bindSampler(unit int, s device.Sampler) {
	d.bindTexture(unit, s.Texture)
	if t := d.textures.Get(s.Texture); t.wrap != s.Wrap {
		t.wrap = s.Wrap
		d.gl.TexParameteri(gls.TEXTURE_2D, gls.TEXTURE_WRAP_S, wrapModes[s.Wrap[0]])
		d.gl.TexParameteri(gls.TEXTURE_2D, gls.TEXTURE_WRAP_T, wrapModes[s.Wrap[1]])
	}
}
