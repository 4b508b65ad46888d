package webgl

import (
	"syscall/js"

	"github.com/orrery-ecs/orrery/internal/gfx/device"
	"github.com/orrery-ecs/orrery/renderer"
)

type buffer struct {
	object js.Value
	role   int
	usage  int // of the next write: what is written twice is likely to be again
	// checked is the size up to which a write is taken to succeed.
	checked int
}

// smallBuffer is a size that is not worth waiting for the driver's word on.
const smallBuffer = 1 << 20

var bufferRoles = [...]int{
	device.Vertices: glArrayBuffer, device.Indices: glElementArrayBuffer, device.Uniforms: glUniformBuffer,
}

// NewBuffer implements [device.Device].
func (d *Device) NewBuffer(kind device.BufferKind) device.Buffer {
	return d.buffers.Add(buffer{object: d.gl.Call("createBuffer"), role: bufferRoles[kind], usage: glStaticDraw, checked: smallBuffer})
}

// WriteBuffer implements [device.Device].
func (d *Device) WriteBuffer(h device.Buffer, data []byte) {
	b := d.bindBuffer(h)
	d.gl.bufferData.Invoke(b.role, d.gl.staged(data), b.usage, 0, len(data))
	b.usage = glDynamicDraw
	if len(data) > b.checked {
		b.checked, d.mayHaveFailed = 2*len(data), true
	}
}

// PatchBuffer implements [device.Device].
func (d *Device) PatchBuffer(h device.Buffer, offset int, data []byte) {
	d.gl.bufferSubData.Invoke(d.bindBuffer(h).role, offset, d.gl.staged(data), 0, len(data))
}

func (d *Device) bindBuffer(h device.Buffer) *buffer {
	b := d.buffers.Get(h)
	d.gl.bindBuffer.Invoke(b.role, b.object)
	if p := d.programs.Get(d.bound.program); p != nil && b.role == glElementArrayBuffer {
		p.indices = h // That binding is a part of the bound vertex array.
	}
	return b
}

// FreeBuffer implements [device.Device].
func (d *Device) FreeBuffer(h device.Buffer) {
	if b := d.buffers.Get(h); b != nil {
		d.gl.Call("deleteBuffer", b.object)
		d.buffers.Remove(h)
	}
}

type texture struct {
	object js.Value
	width  int
	format device.Format
	wrap   [2]renderer.Wrap // a new texture repeats
}

// format is how the driver holds pixels, and how they are given to it.
type format struct{ held, given, part int }

var formats = [...]format{
	device.SRGBA8:  {glSRGB8Alpha8, glRGBA, glUnsignedByte},
	device.R8:      {glR8, glRed, glUnsignedByte},
	device.RGBA8:   {glRGBA8, glRGBA, glUnsignedByte},
	device.RGB9E5:  {glRGB9E5, glRGB, glSharedExponent},
	device.RGBA32F: {glRGBA32F, glRGBA, glFloat},
}

var wrapModes = [...]int{renderer.WrapRepeat: glRepeat, renderer.WrapClamp: glClampToEdge, renderer.WrapMirror: glMirroredRepeat}

// NewTexture implements [device.Device].
func (d *Device) NewTexture(spec device.TextureSpec, pixels []byte) device.Texture {
	gl, f := &d.gl, formats[spec.Format]
	h := d.startTexture(&spec)
	size := spec.Size
	for level, data := range append([][]byte{pixels}, spec.Levels...) {
		gl.Call("texImage2D", glTexture2D, level, f.held, size.X, size.Y, 0, f.given, f.part, gl.stagedAs(f.part, data), 0)
		size = device.Halved(size)
	}
	if spec.Mipmaps && spec.Levels == nil {
		gl.Call("generateMipmap", glTexture2D)
	}
	return h
}

// startTexture makes and binds a texture that has no pixels yet.
func (d *Device) startTexture(spec *device.TextureSpec) device.Texture {
	h := d.textures.Add(texture{object: d.gl.Call("createTexture"), width: spec.Size.X, format: spec.Format})
	d.bindTexture(0, h)
	near, far := spec.Filters()
	d.gl.texParameteri.Invoke(glTexture2D, glMagFilter, near)
	d.gl.texParameteri.Invoke(glTexture2D, glMinFilter, far)
	d.mayHaveFailed = true
	return h
}

// WriteTexture implements [device.Device].
func (d *Device) WriteTexture(h device.Texture, firstRow int, pixels []byte) {
	t := d.textures.Get(h)
	d.bindTexture(0, h)
	rows := len(pixels) / (t.width * t.format.PixelSize())
	f := formats[t.format]
	d.gl.texSubImage2D.Invoke(glTexture2D, 0, 0, firstRow, t.width, rows, f.given, f.part, d.gl.stagedAs(f.part, pixels), 0)
}

// FreeTexture implements [device.Device].
func (d *Device) FreeTexture(h device.Texture) {
	if t := d.textures.Get(h); t != nil {
		d.gl.Call("deleteTexture", t.object)
		d.textures.Remove(h)
	}
}

// bindTexture also leaves the unit active.
func (d *Device) bindTexture(unit int, h device.Texture) {
	if d.bound.unit != glTexture0+unit {
		d.bound.unit = glTexture0 + unit
		d.gl.activeTexture.Invoke(d.bound.unit)
	}
	if d.bound.textures[unit] != h {
		d.gl.bindTexture.Invoke(glTexture2D, d.textures.Get(h).object)
		d.bound.textures[unit] = h
	}
}

func (d *Device) bindSampler(unit int, s device.Sampler) {
	d.bindTexture(unit, s.Texture)
	if t := d.textures.Get(s.Texture); t.wrap != s.Wrap {
		t.wrap = s.Wrap
		d.gl.texParameteri.Invoke(glTexture2D, glWrapS, wrapModes[s.Wrap[0]])
		d.gl.texParameteri.Invoke(glTexture2D, glWrapT, wrapModes[s.Wrap[1]])
	}
}
