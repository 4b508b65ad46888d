package webgl

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"syscall/js"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/orrery-ecs/orrery/internal/gfx/device"
)

type target struct {
	framebuffer  js.Value
	color, depth attachment
}

// attachment has at most one of its fields set.
type attachment struct {
	renderbuffer js.Value
	texture      device.Texture
}

var (
	floatColors = format{glRGBA16F, glRGBA, glHalfFloat}
	depths      = format{glDepth24, glDepthComponent, glUnsignedInt}
)

// NewTarget implements [device.Device].
func (d *Device) NewTarget(spec device.TargetSpec) (device.Target, error) {
	h := d.targets.Add(target{framebuffer: d.gl.Call("createFramebuffer")})
	t := d.targets.Get(h)
	d.bindTarget(glFramebuffer, h)
	switch {
	case spec.Shadow:
	case spec.Float:
		t.color = d.attach(glColorAttachment, floatColors, &spec, &device.TextureSpec{})
	default:
		t.color = d.attach(glColorAttachment, formats[device.RGBA8], &spec, &device.TextureSpec{})
	}
	if spec.Depth {
		t.depth = d.attach(glDepthAttachment, depths, &spec, spec.DepthTexture())
	}
	d.mayHaveFailed = true
	if d.gl.Call("checkFramebufferStatus", glFramebuffer).Int() != glFramebufferComplete {
		d.FreeTarget(h)
		return 0, errors.Join(fmt.Errorf("g3n: the browser cannot draw %d by %d pixels with %d samples; lower the size or WithMSAA",
			spec.Size.X, spec.Size.Y, spec.Samples), d.Err())
	}
	return h, nil
}

// attach gives the bound framebuffer its colours or its depths.
func (d *Device) attach(role int, f format, spec *device.TargetSpec, readAs *device.TextureSpec) attachment {
	gl := &d.gl
	if !spec.Readable {
		object := gl.Call("createRenderbuffer")
		gl.Call("bindRenderbuffer", glRenderbuffer, object)
		gl.Call("renderbufferStorageMultisample", glRenderbuffer, spec.Samples, f.held, spec.Size.X, spec.Size.Y)
		gl.Call("framebufferRenderbuffer", glFramebuffer, role, glRenderbuffer, object)
		return attachment{renderbuffer: object}
	}
	h := d.startTexture(readAs)
	gl.Call("texStorage2D", glTexture2D, 1, f.held, spec.Size.X, spec.Size.Y)
	if spec.Shadow {
		gl.texParameteri.Invoke(glTexture2D, glCompareMode, glCompareToTexture)
	}
	gl.Call("framebufferTexture2D", glFramebuffer, role, glTexture2D, d.textures.Get(h).object, 0)
	return attachment{texture: h}
}

// TexturesOf implements [device.Device].
func (d *Device) TexturesOf(h device.Target) (colors, depths device.Texture) {
	t := d.targets.Get(h)
	return t.color.texture, t.depth.texture
}

// FreeTarget implements [device.Device].
func (d *Device) FreeTarget(h device.Target) {
	if t := d.targets.Get(h); t != nil {
		d.gl.Call("deleteFramebuffer", t.framebuffer)
		for _, a := range [...]attachment{t.color, t.depth} {
			if a.renderbuffer.Truthy() {
				d.gl.Call("deleteRenderbuffer", a.renderbuffer)
			}
			d.FreeTexture(a.texture)
		}
		d.targets.Remove(h)
	}
}

func (d *Device) bindTarget(role int, h device.Target) {
	if d.bound.targetKnown && d.bound.target == h {
		return
	}
	framebuffer := js.Null()
	if h != device.Screen {
		framebuffer = d.targets.Get(h).framebuffer
	}
	d.gl.bindFramebuffer.Invoke(role, framebuffer)
	d.bound.target, d.bound.targetKnown = h, role == glFramebuffer
}

// DrawTo implements [device.Device].
func (d *Device) DrawTo(h device.Target, size image.Point) {
	d.bindTarget(glFramebuffer, h)
	d.Narrow(image.Rectangle{Max: size})
}

// Narrow implements [device.Device].
func (d *Device) Narrow(part image.Rectangle) {
	if d.bound.viewport != part {
		d.gl.viewport.Invoke(part.Min.X, part.Min.Y, part.Dx(), part.Dy())
		d.bound.viewport = part
	}
}

// Clear implements [device.Device].
func (d *Device) Clear(color mgl32.Vec3) {
	state := d.bound.state
	state.DepthWrite = true
	d.setState(state)
	d.gl.clearColor.Invoke(color[0], color[1], color[2], 1)
	d.gl.clear.Invoke(glColorBit | glDepthBit)
}

// Copy implements [device.Device].
func (d *Device) Copy(from, to device.Target, size image.Point) { d.blit(from, to, size, glColorBit) }

// CopyDepths implements [device.Device].
func (d *Device) CopyDepths(from, to device.Target, size image.Point) {
	d.blit(from, to, size, glDepthBit)
}

func (d *Device) blit(from, to device.Target, size image.Point, mask int) {
	d.bindTarget(glReadFramebuffer, from)
	d.bindTarget(glDrawFramebuffer, to)
	d.gl.blitFramebuffer.Invoke(0, 0, size.X, size.Y, 0, 0, size.X, size.Y, mask, glNearest)
}

// Read implements [device.Device].
func (d *Device) Read(from device.Target, size image.Point) []byte {
	length := 4 * size.X * size.Y
	array := d.gl.room(length)
	d.bindTarget(glReadFramebuffer, from)
	d.gl.Call("readPixels", 0, 0, size.X, size.Y, glRGBA, glUnsignedByte, array, 0)
	d.pixels, d.mayHaveFailed = slices.Grow(d.pixels[:0], length)[:length], true
	js.CopyBytesToGo(d.pixels, array)
	return d.pixels
}
