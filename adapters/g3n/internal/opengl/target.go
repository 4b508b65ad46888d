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

type target struct {
	framebuffer  uint32
	color, depth attachment
}

// attachment has at most one of its fields set.
type attachment struct {
	renderbuffer uint32
	texture      device.Texture
}

var (
	floatColors = format{gls.RGBA16F, gls.RGBA, gls.HALF_FLOAT}
	depths      = format{gls.DEPTH_COMPONENT24, gls.DEPTH_COMPONENT, gls.UNSIGNED_INT}
)

// NewTarget implements [device.Device].
func (d *Device) NewTarget(spec device.TargetSpec) (device.Target, error) {
	gl := d.gl
	t := target{framebuffer: gl.newFramebuffer()}
	gl.bindFramebuffer(gls.FRAMEBUFFER, t.framebuffer)
	switch {
	case spec.Shadow:
		gl.dropColors()
	case spec.Float:
		t.color = d.attach(gls.COLOR_ATTACHMENT0, floatColors, &spec, &device.TextureSpec{})
	default:
		t.color = d.attach(gls.COLOR_ATTACHMENT0, formats[device.RGBA8], &spec, &device.TextureSpec{})
	}
	if spec.Depth {
		t.depth = d.attach(gls.DEPTH_ATTACHMENT, depths, &spec, spec.DepthTexture())
	}
	h := d.targets.Add(t)
	if !gl.framebufferComplete() {
		d.FreeTarget(h)
		return 0, errors.Join(fmt.Errorf("g3n: the driver cannot draw %d by %d pixels with %d samples; lower the size or WithMSAA",
			spec.Size.X, spec.Size.Y, spec.Samples), d.Err())
	}
	return h, nil
}

// attach gives the bound framebuffer its colours or its depths.
func (d *Device) attach(point uint32, f format, spec *device.TargetSpec, readAs *device.TextureSpec) attachment {
	if !spec.Readable {
		return attachment{renderbuffer: d.gl.attach(point, uint32(f.held), spec.Size, spec.Samples)}
	}
	h := d.startTexture(readAs)
	d.gl.TexImage2D(gls.TEXTURE_2D, 0, f.held, int32(spec.Size.X), int32(spec.Size.Y), f.given, f.part, nil)
	if spec.Shadow {
		d.gl.TexParameteri(gls.TEXTURE_2D, gls.TEXTURE_COMPARE_MODE, gls.COMPARE_REF_TO_TEXTURE)
	}
	d.gl.attachTexture(point, d.textures.Get(h).name)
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
		d.gl.deleteFramebuffer(t.framebuffer)
		for _, a := range [...]attachment{t.color, t.depth} {
			d.gl.deleteRenderbuffer(a.renderbuffer)
			d.FreeTexture(a.texture)
		}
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
	d.Narrow(image.Rectangle{Max: size})
}

// Narrow implements [device.Device].
func (d *Device) Narrow(part image.Rectangle) {
	d.gl.Viewport(int32(part.Min.X), int32(part.Min.Y), int32(part.Dx()), int32(part.Dy()))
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
	d.blit(from, to, size, gls.COLOR_BUFFER_BIT)
}

// CopyDepths implements [device.Device].
func (d *Device) CopyDepths(from, to device.Target, size image.Point) {
	d.blit(from, to, size, gls.DEPTH_BUFFER_BIT)
}

func (d *Device) blit(from, to device.Target, size image.Point, mask uint32) {
	d.bindTarget(gls.READ_FRAMEBUFFER, from)
	d.bindTarget(gls.DRAW_FRAMEBUFFER, to)
	d.gl.blit(size, mask)
}

// Read implements [device.Device].
func (d *Device) Read(from device.Target, size image.Point) []byte {
	d.bindTarget(gls.READ_FRAMEBUFFER, from)
	return d.gl.ReadPixels(0, 0, size.X, size.Y, gls.RGBA, gls.UNSIGNED_BYTE)
}
