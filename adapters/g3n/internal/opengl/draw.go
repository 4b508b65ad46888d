//go:build cgo

package opengl

import (
	"github.com/g3n/engine/gls"

	"github.com/orrery-ecs/orrery/internal/gfx/device"
)

var topologies = [...]uint32{
	device.Triangles: gls.TRIANGLES, device.TriangleStrip: gls.TRIANGLE_STRIP, device.Lines: gls.LINES, device.Points: gls.POINTS,
}

// Draw implements [device.Device].
func (d *Device) Draw(call *device.Draw) {
	gl, p := d.gl, d.use(call.Program)
	d.setState(call.State)
	d.setUniforms(p, call)
	d.setInputs(p, call)
	if call.Indices == 0 {
		gl.drawArrays(topologies[call.Topology], call.Count, call.Instances)
		return
	}
	if p.indices != call.Indices {
		gl.BindBuffer(gls.ELEMENT_ARRAY_BUFFER, d.buffers.Get(call.Indices).name)
		p.indices = call.Indices
	}
	gl.drawElements(topologies[call.Topology], call.FirstIndex, call.Count, call.Instances)
}

func (d *Device) setState(s device.State) {
	if d.bound.stateKnown && d.bound.state == s {
		return
	}
	d.bound.state, d.bound.stateKnown = s, true
	d.enable(gls.DEPTH_TEST, s.DepthTest)
	d.enable(gls.BLEND, s.Blend)
	d.enable(gls.CULL_FACE, s.CullBack)
	if s.Multiply {
		d.gl.BlendFuncSeparate(gls.ZERO, gls.SRC_COLOR, gls.ZERO, gls.ONE)
	} else {
		d.gl.BlendFuncSeparate(gls.ONE, gls.ONE_MINUS_SRC_ALPHA, gls.ONE, gls.ONE_MINUS_SRC_ALPHA)
	}
	d.gl.DepthMask(s.DepthWrite)
	d.gl.PolygonOffset(s.DepthBias, s.DepthBias)
	if s.Clockwise {
		d.gl.FrontFace(gls.CW)
	} else {
		d.gl.FrontFace(gls.CCW)
	}
}

func (d *Device) enable(capability int, on bool) {
	if on {
		d.gl.Enable(capability)
	} else {
		d.gl.Disable(capability)
	}
}

func (d *Device) setUniforms(p *program, call *device.Draw) {
	for slot, block := range call.Blocks {
		if d.bound.blocks[slot] != block {
			d.gl.bindBlock(slot, d.buffers.Get(block).name)
			d.bound.blocks[slot] = block
		}
	}
	for unit, sampler := range call.Textures {
		d.bindSampler(unit, sampler)
	}
	if p.paramsAt >= 0 && p.params != call.Params {
		p.params = call.Params
		d.gl.Uniform4fv(p.paramsAt, int32(len(p.params)), &p.params[0][0])
	}
}

func (d *Device) setInputs(p *program, call *device.Draw) {
	for i, buffer := range call.Inputs {
		in, offset := &p.inputs[i], 0
		if in.PerInstance { // Neither OpenGL 3.3 nor WebGL 2 can start a draw at a later instance.
			offset = call.FirstInstance * in.stride
		}
		if in.buffer != buffer || in.offset != offset {
			in.buffer, in.offset = buffer, offset
			d.gl.BindBuffer(gls.ARRAY_BUFFER, d.buffers.Get(buffer).name)
			d.gl.attributes(in.location, in.Floats, in.stride, offset)
		}
	}
}
