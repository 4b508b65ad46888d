//go:build cgo

package g3n

import (
	"errors"
	"fmt"
	"image"

	"github.com/g3n/engine/gls"
)

// target is the off-screen picture that every frame is drawn into, because the
// pixels of a hidden or covered window are undefined.
type target struct {
	gl      *device
	size    image.Point
	samples int
	maxSide int

	// world takes the meshes and flat the HUD. Without MSAA they are one.
	world, flat                       uint32
	worldColor, worldDepth, flatColor uint32
}

func newTarget(gl *device, samples int) *target {
	t := &target{
		gl: gl, maxSide: gl.limit(gls.MAX_RENDERBUFFER_SIZE),
		world: gl.newFramebuffer(), worldColor: gl.newRenderbuffer(), worldDepth: gl.newRenderbuffer(),
	}
	t.flat = t.world
	if samples = min(samples, gl.limit(gls.MAX_SAMPLES)); samples > 1 {
		t.samples, t.flat, t.flatColor = samples, gl.newFramebuffer(), gl.newRenderbuffer()
	}
	return t
}

// begin directs drawing to the world's picture, at this size.
func (t *target) begin(size image.Point) error {
	if size != t.size {
		if err := t.allocate(size); err != nil {
			return err
		}
	}
	t.gl.bindFramebuffer(gls.FRAMEBUFFER, t.world)
	return nil
}

func (t *target) allocate(size image.Point) error {
	gl := t.gl
	t.size = image.Point{}
	gl.bindFramebuffer(gls.FRAMEBUFFER, t.world)
	gl.attach(gls.COLOR_ATTACHMENT0, t.worldColor, gls.RGBA8, size, t.samples)
	gl.attach(gls.DEPTH_ATTACHMENT, t.worldDepth, gls.DEPTH_COMPONENT24, size, t.samples)
	complete := gl.framebufferComplete()
	if t.flat != t.world {
		gl.bindFramebuffer(gls.FRAMEBUFFER, t.flat)
		gl.attach(gls.COLOR_ATTACHMENT0, t.flatColor, gls.RGBA8, size, 0)
		complete = complete && gl.framebufferComplete()
	}
	if !complete {
		return errors.Join(fmt.Errorf("g3n: the driver cannot draw %d by %d pixels with %d samples; lower the size or WithMSAA",
			size.X, size.Y, t.samples), gl.err())
	}
	t.size = size
	gl.Viewport(0, 0, gl32(size.X), gl32(size.Y))
	return nil
}

// flatten resolves the world's samples, and directs drawing to the result.
func (t *target) flatten() {
	if t.flat != t.world {
		t.gl.copyColor(t.world, t.flat, t.size)
	}
}

// show copies the finished picture to the window.
func (t *target) show() { t.gl.copyColor(t.flat, 0, t.size) }

// read returns a copy of the finished picture.
func (t *target) read() *image.RGBA {
	t.gl.bindFramebuffer(gls.READ_FRAMEBUFFER, t.flat)
	bottomUp := t.gl.ReadPixels(0, 0, t.size.X, t.size.Y, gls.RGBA, gls.UNSIGNED_BYTE)
	img := image.NewRGBA(image.Rectangle{Max: t.size})
	for y := range t.size.Y {
		copy(img.Pix[y*img.Stride:][:img.Stride], bottomUp[(t.size.Y-1-y)*img.Stride:])
	}
	for i := 3; i < len(img.Pix); i += 4 {
		img.Pix[i] = 255
	}
	return img
}
