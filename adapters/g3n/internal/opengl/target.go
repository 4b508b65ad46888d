//go:build cgo

package opengl

import (
	"errors"
	"fmt"
	"image"

	"github.com/g3n/engine/gls"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/orrery-ecs/orrery/internal/gfx/device"
)

type target struct{ framebuffer, color, depth uint32 }

// NewTarget implements [device.Device].
func (d *Device) NewTarget(spec device.TargetSpec) (device.Target, error) {
	gl := d.gl
	t := target{framebuffer: gl.newFramebuffer()}
	gl.bindFramebuffer(gls.FRAMEBUFFER, t.framebuffer)
	t.color = gl.attach(gls.COLOR_ATTACHMENT0, gls.RGBA8, spec.Size, spec.Samples)
	if spec.Depth {
		t.depth = gl.attach(gls.DEPTH_ATTACHMENT, gls.DEPTH_COMPONENT24, spec.Size, spec.Samples)
	}
	h := d.targets.Add(t)
	if !gl.framebufferComplete() {
		d.FreeTarget(h)
		return 0, errors.Join(fmt.Errorf("g3n: the driver cannot draw %d by %d pixels with %d samples; lower the size or WithMSAA",
			spec.Size.X, spec.Size.Y, spec.Samples), d.Err())
	}
	return h, nil
}

// FreeTarget implements [device.Device].
func (d *Device) FreeTarget(h device.Target) {
	if t := d.targets.Get(h); t != nil {
		d.gl.deleteFramebuffer(t.framebuffer)
		d.gl.deleteRenderbuffer(t.color)
		d.gl.deleteRenderbuffer(t.depth)
		d.targets.Remove(h)
	}
}

func (d *Device) bindTarget(role uint32, h device.Target) {
	var framebuffer uint32
	if h != device.Screen {
		framebuffer = d.targets.Get(h).framebuffer
	}
	d.gl.bindFramebuffer(role, framebuffer)
}

// DrawTo implements [device.Device].
func (d *Device) DrawTo(h device.Target, size image.Point) {
	d.bindTarget(gls.FRAMEBUFFER, h)
	d.gl.Viewport(0, 0, int32(size.X), int32(size.Y))
}

// Clear implements [device.Device].
func (d *Device) Clear(color mgl32.Vec3) {
	d.gl.ClearColor(color[0], color[1], color[2], 1)
	d.gl.DepthMask(true)
	d.bound.state.DepthWrite = true
	d.gl.Clear(gls.COLOR_BUFFER_BIT | gls.DEPTH_BUFFER_BIT)
}

// Copy implements [device.Device].
func (d *Device) Copy(from, to device.Target, size image.Point) {
	d.bindTarget(gls.READ_FRAMEBUFFER, from)
	d.bindTarget(gls.DRAW_FRAMEBUFFER, to)
	d.gl.blitColor(size)
}

// Read implements [device.Device].
func (d *Device) Read(from device.Target, size image.Point) []byte {
	d.bindTarget(gls.READ_FRAMEBUFFER, from)
	return d.gl.ReadPixels(0, 0, size.X, size.Y, gls.RGBA, gls.UNSIGNED_BYTE)
}
