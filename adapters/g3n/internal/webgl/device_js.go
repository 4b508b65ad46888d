package webgl

import (
	"errors"
	"fmt"
	"image"
	"syscall/js"

	"github.com/orrery-ecs/orrery/internal/gfx/device"
	"github.com/orrery-ecs/orrery/internal/gfx/slotmap"
)

// Device is a [device.Device]. Once its context is lost, its calls do nothing or fail.
type Device struct {
	gl     context
	limits device.Limits
	header string // of every shader

	buffers  slotmap.Map[device.Buffer, buffer]
	textures slotmap.Map[device.Texture, texture]
	programs slotmap.Map[device.Program, program]
	targets  slotmap.Map[device.Target, target]

	bound bindings
	// mayHaveFailed says that the driver was asked for memory or pixels since the last Err.
	mayHaveFailed bool
	pixels        []byte // what Read returned
}

var _ device.Device = (*Device)(nil)

var errLost = errors.New("g3n: the browser has taken the WebGL context away")

// bindings is what the device knows of its context; 0 is unknown.
type bindings struct {
	program  device.Program
	blocks   [device.MaxBlocks]device.Buffer
	textures [device.MaxSamplers]device.Texture
	unit     int // the active one, as WebGL numbers it
	viewport image.Rectangle

	target      device.Target // for reading and drawing
	targetKnown bool
	state       device.State
	stateKnown  bool
}

// New returns a device for a WebGL2RenderingContext.
func New(gl js.Value) *Device {
	d := &Device{gl: newContext(gl), header: shaderHeader(gl)}
	d.limits = device.Limits{
		TargetSide: d.gl.limit(glMaxRenderbufferSize), Samples: d.gl.limit(glMaxSamples),
		Float: d.gl.offers("EXT_color_buffer_float") || d.gl.offers("EXT_color_buffer_half_float"),
	}
	d.Forget()
	return d
}

// Limits implements [device.Device].
func (d *Device) Limits() device.Limits { return d.limits }

// Forget implements [device.Device].
func (d *Device) Forget() {
	const scissorTest, stencilTest, funcAdd, back = 0xC11, 0xB90, 0x8006, 0x405
	gl := &d.gl
	d.bound = bindings{}
	gl.Call("blendEquation", funcAdd)
	gl.Call("clearDepth", 1)
	gl.Call("depthFunc", glLessOrEqual)
	gl.Call("cullFace", back)
	gl.Call("pixelStorei", glUnpackAlignment, 1)
	gl.enable.Invoke(glPolygonOffsetFill)
	gl.disable.Invoke(scissorTest)
	gl.disable.Invoke(stencilTest)
}

// Err implements [device.Device]. Asking stops the page until the browser's graphics
// process has caught up, so it asks only after a call that takes memory or reads pixels.
// Any other fault shows then, and at once in the browser's console.
func (d *Device) Err() error {
	if !d.mayHaveFailed {
		return nil
	}
	d.mayHaveFailed = false
	switch code := d.gl.Call("getError").Int(); code {
	case 0:
		return nil
	case glOutOfMemory:
		return fmt.Errorf("g3n: the graphics driver is out of memory (WebGL error %#x)", code)
	default:
		return fmt.Errorf("g3n: WebGL error %#x; the browser's console has the reason", code)
	}
}
