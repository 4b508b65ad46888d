package webgl

import (
	"fmt"
	"strings"
	"syscall/js"

	"github.com/orrery-ecs/orrery/internal/gfx/device"
)

// shaderHeader also turns on the extension that it names.
func shaderHeader(gl js.Value) string {
	header := "#version 300 es\n"
	if gl.Call("getExtension", "OES_sample_variables").Truthy() {
		header += "#ifdef GL_OES_sample_variables\n#extension GL_OES_sample_variables : enable\n#define SAMPLE_MASK\n#endif\n"
	}
	return header + "precision highp float;\nprecision highp int;\nprecision highp sampler2D;\nprecision highp sampler2DShadow;\n"
}

// program has a vertex array of its own. No other code changes that or the
// program's uniforms, so what is known of them outlasts Forget.
type program struct {
	object, array js.Value
	inputs        []input
	indices       device.Buffer
	paramsAt      [len(device.Params{})]js.Value // null for one that the shader does not read
	params        device.Params
}

// input is one vertex buffer of a program, and what now feeds it.
type input struct {
	device.Layout
	location int // of the first attribute
	stride   int

	buffer device.Buffer
	offset int
}

// NewProgram implements [device.Device].
func (d *Device) NewProgram(spec device.ProgramSpec) (device.Program, error) {
	gl := &d.gl
	object, err := d.build(&spec)
	if err != nil {
		return 0, err
	}
	h := d.programs.Add(program{object: object, array: gl.Call("createVertexArray")})
	p := d.use(h)
	for i := range p.paramsAt {
		p.paramsAt[i] = gl.Call("getUniformLocation", object, fmt.Sprintf("%s[%d]", device.ParamsName, i))
	}
	for slot, block := range spec.Blocks {
		if index := gl.Call("getUniformBlockIndex", object, block); index.Float() != glInvalidIndex {
			gl.Call("uniformBlockBinding", object, index, slot)
		}
	}
	for unit, sampler := range spec.Samplers {
		gl.Call("uniform1i", gl.Call("getUniformLocation", object, sampler), unit)
	}
	location := 0
	for _, layout := range spec.Inputs {
		p.inputs = append(p.inputs, input{Layout: layout, location: location, stride: layout.Stride()})
		for range layout.Floats {
			gl.Call("enableVertexAttribArray", location)
			if layout.PerInstance {
				gl.Call("vertexAttribDivisor", location, 1)
			}
			location++
		}
	}
	return h, nil
}

// build asks only whether the link succeeded, since each question waits for the compiler.
func (d *Device) build(spec *device.ProgramSpec) (js.Value, error) {
	gl := &d.gl
	object := gl.Call("createProgram")
	vertex, fragment := gl.Call("createShader", glVertexShader), gl.Call("createShader", glFragmentShader)
	if object.IsNull() || vertex.IsNull() || fragment.IsNull() {
		return js.Null(), errLost
	}
	vertexSource, fragmentSource := spec.Shaders(d.header)
	gl.Call("shaderSource", vertex, vertexSource)
	gl.Call("shaderSource", fragment, fragmentSource)
	for _, shader := range []js.Value{vertex, fragment} {
		gl.Call("compileShader", shader)
		gl.Call("attachShader", object, shader)
		defer gl.Call("deleteShader", shader) // Once attached, it lasts as long as the program.
	}
	if gl.Call("linkProgram", object); gl.Call("getProgramParameter", object, glLinkStatus).Truthy() {
		return object, nil
	}
	var words strings.Builder
	for _, log := range []js.Value{
		gl.Call("getShaderInfoLog", vertex), gl.Call("getShaderInfoLog", fragment), gl.Call("getProgramInfoLog", object),
	} {
		if log.Truthy() {
			words.WriteString(log.String())
		}
	}
	gl.Call("deleteProgram", object)
	return js.Null(), fmt.Errorf("g3n: the browser refused a shader: %s", strings.TrimRight(words.String(), "\x00\n"))
}

// FreeProgram implements [device.Device].
func (d *Device) FreeProgram(h device.Program) {
	if p := d.programs.Get(h); p != nil {
		d.gl.Call("deleteProgram", p.object)
		d.gl.Call("deleteVertexArray", p.array)
		d.programs.Remove(h)
	}
}

func (d *Device) use(h device.Program) *program {
	p := d.programs.Get(h)
	if d.bound.program != h {
		d.gl.useProgram.Invoke(p.object)
		d.gl.bindVertexArray.Invoke(p.array)
		d.bound.program = h
	}
	return p
}
