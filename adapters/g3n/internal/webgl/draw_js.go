package webgl

import "github.com/orrery-ecs/orrery/internal/gfx/device"

var topologies = [...]int{
	device.Triangles: glTriangles, device.TriangleStrip: glTriangleStrip, device.Lines: glLines, device.Points: glPoints,
}

// Draw implements [device.Device].
func (d *Device) Draw(call *device.Draw) {
	gl, p := &d.gl, d.use(call.Program)
	d.setState(call.State)
	d.setUniforms(p, call)
	d.setInputs(p, call)
	if call.Indices == 0 {
		gl.drawArraysInstanced.Invoke(topologies[call.Topology], 0, call.Count, call.Instances)
		return
	}
	if p.indices != call.Indices {
		gl.bindBuffer.Invoke(glElementArrayBuffer, d.buffers.Get(call.Indices).object)
		p.indices = call.Indices
	}
	gl.drawElementsInstanced.Invoke(topologies[call.Topology], call.Count, glUnsignedInt, 4*call.FirstIndex, call.Instances)
}

func (d *Device) setState(s device.State) {
	old, all := d.bound.state, !d.bound.stateKnown
	d.bound.state, d.bound.stateKnown = s, true
	if all || s.DepthTest != old.DepthTest {
		d.enable(glDepthTest, s.DepthTest)
	}
	if all || s.Blend != old.Blend {
		d.enable(glBlend, s.Blend)
	}
	if all || s.Multiply != old.Multiply {
		source, destination := glOne, glOneMinusSrcAlpha
		if s.Multiply {
			source, destination = glZero, glSrcColor
		}
		d.gl.blendFunc.Invoke(source, destination)
	}
	if all || s.CullBack != old.CullBack {
		d.enable(glCullFace, s.CullBack)
	}
	if all || s.DepthWrite != old.DepthWrite {
		d.gl.depthMask.Invoke(s.DepthWrite)
	}
	if all || s.DepthBias != old.DepthBias {
		d.gl.polygonOffset.Invoke(s.DepthBias, s.DepthBias)
	}
	if all || s.Clockwise != old.Clockwise {
		front := glCounterClockwise
		if s.Clockwise {
			front = glClockwise
		}
		d.gl.frontFace.Invoke(front)
	}
}

func (d *Device) enable(capability int, on bool) {
	if on {
		d.gl.enable.Invoke(capability)
	} else {
		d.gl.disable.Invoke(capability)
	}
}

func (d *Device) setUniforms(p *program, call *device.Draw) {
	for slot, block := range call.Blocks {
		if d.bound.blocks[slot] != block {
			d.gl.bindBufferBase.Invoke(glUniformBuffer, slot, d.buffers.Get(block).object)
			d.bound.blocks[slot] = block
		}
	}
	for unit, sampler := range call.Textures {
		d.bindSampler(unit, sampler)
	}
	for i, v := range call.Params {
		if v != p.params[i] && !p.paramsAt[i].IsNull() {
			p.params[i] = v
			d.gl.uniform4f.Invoke(p.paramsAt[i], v[0], v[1], v[2], v[3])
		}
	}
}

func (d *Device) setInputs(p *program, call *device.Draw) {
	for i, buffer := range call.Inputs {
		in, offset := &p.inputs[i], 0
		if in.PerInstance { // WebGL 2 cannot start a draw at a later instance.
			offset = call.FirstInstance * in.stride
		}
		if in.buffer == buffer && in.offset == offset {
			continue
		}
		in.buffer, in.offset = buffer, offset
		d.gl.bindBuffer.Invoke(glArrayBuffer, d.buffers.Get(buffer).object)
		for j, floats := range in.Floats {
			d.gl.vertexAttribPointer.Invoke(in.location+j, floats, glFloat, false, in.stride, offset)
			offset += 4 * floats
		}
	}
}
