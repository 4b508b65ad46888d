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

type target struct{ framebuffer, color, depth js.Value }

// NewTarget implements [device.Device].
func (d *Device) NewTarget(spec device.TargetSpec) (device.Target, error) {
	h := d.targets.Add(target{framebuffer: d.gl.Call("createFramebuffer"), depth: js.Null()})
	t := d.targets.Get(h)
	d.bindTarget(glFramebuffer, h)
	t.color = d.attach(glColorAttachment, glRGBA8, &spec)
	if spec.Depth {
		t.depth = d.attach(glDepthAttachment, glDepth24, &spec)
	}
	d.mayHaveFailed = true
	if d.gl.Call("checkFramebufferStatus", glFramebuffer).Int() != glFramebufferComplete {
		d.FreeTarget(h)
		return 0, errors.Join(fmt.Errorf("g3n: the browser cannot draw %d by %d pixels with %d samples; lower the size or WithMSAA",
			spec.Size.X, spec.Size.Y, spec.Samples), d.Err())
	}
	return h, nil
}

// attach gives the bound framebuffer a new renderbuffer, and returns that.
func (d *Device) attach(role, format int, spec *device.TargetSpec) js.Value {
	gl := &d.gl
	object := gl.Call("createRenderbuffer")
	gl.Call("bindRenderbuffer", glRenderbuffer, object)
	gl.Call("renderbufferStorageMultisample", glRenderbuffer, spec.Samples, format, spec.Size.X, spec.Size.Y)
	gl.Call("framebufferRenderbuffer", glFramebuffer, role, glRenderbuffer, object)
	return object
}

// FreeTarget implements [device.Device].
func (d *Device) FreeTarget(h device.Target) {
	if t := d.targets.Get(h); t != nil {
		d.gl.Call("deleteFramebuffer", t.framebuffer)
		d.gl.Call("deleteRenderbuffer", t.color)
		d.gl.Call("deleteRenderbuffer", t.depth)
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
	if d.bound.viewport != size {
		d.gl.viewport.Invoke(0, 0, size.X, size.Y)
		d.bound.viewport = size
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
func (d *Device) Copy(from, to device.Target, size image.Point) {
	d.bindTarget(glReadFramebuffer, from)
	d.bindTarget(glDrawFramebuffer, to)
	d.gl.blitFramebuffer.Invoke(0, 0, size.X, size.Y, 0, 0, size.X, size.Y, glColorBit, glNearest)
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
