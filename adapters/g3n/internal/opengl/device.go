//go:build cgo

package opengl

import (
	"fmt"

	"github.com/g3n/engine/gls"

	"github.com/orrery-ecs/orrery/internal/gfx/device"
	"github.com/orrery-ecs/orrery/internal/gfx/slotmap"
)

// Device is a [device.Device]. Its context must be current in every call.
type Device struct {
	gl     context
	limits device.Limits

	buffers  slotmap.Map[device.Buffer, buffer]
	textures slotmap.Map[device.Texture, texture]
	programs slotmap.Map[device.Program, program]
	targets  slotmap.Map[device.Target, target]

	bound  bindings
	lender uint32 // the program that g3n believes is bound
}

var _ device.Device = (*Device)(nil)

// bindings is what the device knows of its context; 0 is unknown. It holds handles
// since OpenGL, unlike the device, uses a freed name again.
type bindings struct {
	program  device.Program
	blocks   [device.MaxBlocks]device.Buffer
	textures [device.MaxSamplers]device.Texture

	state      device.State
	stateKnown bool
}

// New returns a device for the current context, whose state is gl. It turns off
// gl's checks, with which any OpenGL error ends the process.
func New(gl *gls.GLS) *Device {
	gl.SetCheckErrors(false)
	d := &Device{gl: newContext(gl)}
	d.limits = device.Limits{TargetSide: d.gl.limit(gls.MAX_RENDERBUFFER_SIZE), Samples: d.gl.limit(gls.MAX_SAMPLES), Float: true}
	d.Forget()
	return d
}

// Limits implements [device.Device].
func (d *Device) Limits() device.Limits { return d.limits }

// Forget implements [device.Device]. The other code must have gone through the
// same gls.GLS for the state which that caches.
func (d *Device) Forget() {
	gl := d.gl
	d.bound = bindings{}
	// gls caches the two forms of each call apart, so either alone may be skipped wrongly.
	gl.BlendEquation(gls.FUNC_ADD)
	gl.BlendEquationSeparate(gls.FUNC_ADD, gls.FUNC_ADD)
	gl.BlendFunc(gls.ONE, gls.ONE_MINUS_SRC_ALPHA)
	gl.BlendFuncSeparate(gls.ONE, gls.ONE_MINUS_SRC_ALPHA, gls.ONE, gls.ONE_MINUS_SRC_ALPHA)
	gl.ClearDepth(1)
	gl.DepthFunc(gls.LEQUAL)
	gl.CullFace(gls.BACK)
	gl.PolygonMode(gls.FRONT_AND_BACK, gls.FILL)
	gl.LineWidth(1)
	gl.Enable(gls.MULTISAMPLE)
	gl.Enable(gls.POLYGON_OFFSET_FILL)
	gl.Disable(gls.SCISSOR_TEST)
	gl.Disable(gls.STENCIL_TEST)
	gl.alignRows(1)
}

// Err implements [device.Device].
func (d *Device) Err() error {
	switch code := d.gl.errorCode(); code {
	case gls.NO_ERROR:
		return nil
	case gls.OUT_OF_MEMORY:
		return fmt.Errorf("g3n: the graphics driver is out of memory (OpenGL error %#x)", code)
	default:
		return fmt.Errorf("g3n: OpenGL error %#x", code)
	}
}
