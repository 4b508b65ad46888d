//go:build cgo

package opengl

import (
	"errors"
	"fmt"
	"strings"

	"github.com/g3n/engine/gls"

	"github.com/orrery-ecs/orrery/internal/gfx/device"
)

const header = `#version 330 core
#ifdef GL_ARB_sample_shading
#extension GL_ARB_sample_shading : enable
#define SAMPLE_MASK
#endif
`

// program has a vertex array of its own. No other code changes that or the
// program's uniforms, so what is known of them outlasts Forget.
type program struct {
	name, array uint32
	inputs      []input
	indices     device.Buffer
	paramsAt    int32 // negative if the shader reads none
	params      device.Params
}

// input is one vertex buffer of a program, and what now feeds it.
type input struct {
	device.Layout
	location uint32 // of the first attribute
	stride   int

	buffer device.Buffer
	offset int
}

// NewProgram implements [device.Device].
func (d *Device) NewProgram(spec device.ProgramSpec) (device.Program, error) {
	gl := d.gl
	name := gl.CreateProgram()
	if err := d.build(name, &spec); err != nil {
		gl.DeleteProgram(name)
		return 0, fmt.Errorf("g3n: the graphics driver %q refused a shader: %w", gl.GetString(gls.RENDERER), err)
	}
	h := d.programs.Add(program{name: name, array: gl.GenVertexArray(), paramsAt: gl.GetUniformLocation(name, device.ParamsName)})
	p := d.use(h)
	for slot, block := range spec.Blocks {
		gl.connectBlock(name, block, slot)
	}
	for unit, sampler := range spec.Samplers {
		gl.Uniform1i(gl.GetUniformLocation(name, sampler), int32(unit))
	}
	var location uint32
	for _, layout := range spec.Inputs {
		p.inputs = append(p.inputs, input{Layout: layout, location: location, stride: layout.Stride()})
		for range layout.Floats {
			gl.EnableVertexAttribArray(location)
			if layout.PerInstance {
				gl.advancePerInstance(location)
			}
			location++
		}
	}
	return h, nil
}

// build stands in for gls.Program, which never deletes its shaders.
func (d *Device) build(program uint32, spec *device.ProgramSpec) error {
	vertex, fragment := spec.Shaders(header)
	if err := d.compile(program, gls.VERTEX_SHADER, vertex); err != nil {
		return fmt.Errorf("error compiling Vertex Shader: %w", err)
	}
	if err := d.compile(program, gls.FRAGMENT_SHADER, fragment); err != nil {
		return fmt.Errorf("error compiling Fragment Shader: %w", err)
	}
	var linked int32
	d.gl.LinkProgram(program)
	if d.gl.GetProgramiv(program, gls.LINK_STATUS, &linked); linked == gls.FALSE {
		return fmt.Errorf("error linking program: %w", driverLog(d.gl.GetProgramInfoLog(program)))
	}
	return nil
}

func (d *Device) compile(program, kind uint32, source string) error {
	gl := d.gl
	shader := gl.CreateShader(kind)
	defer gl.DeleteShader(shader) // Once attached, it lasts as long as the program.
	gl.ShaderSource(shader, source)
	gl.CompileShader(shader)
	var compiled int32
	if gl.GetShaderiv(shader, gls.COMPILE_STATUS, &compiled); compiled == gls.FALSE {
		return driverLog(gl.GetShaderInfoLog(shader))
	}
	gl.AttachShader(program, shader)
	return nil
}

func driverLog(text string) error { return errors.New(strings.TrimRight(text, "\x00\n")) }

// FreeProgram implements [device.Device].
func (d *Device) FreeProgram(h device.Program) {
	if p := d.programs.Get(h); p != nil {
		d.gl.DeleteProgram(p.name)
		d.gl.DeleteVertexArrays(p.array)
		d.programs.Remove(h)
	}
}

func (d *Device) use(h device.Program) *program {
	p := d.programs.Get(h)
	if d.bound.program != h {
		d.gl.useProgram(p.name)
		d.gl.BindVertexArray(p.array)
		d.bound.program = h
	}
	return p
}
