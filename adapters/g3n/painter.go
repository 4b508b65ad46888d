//go:build cgo

package g3n

import (
	_ "embed"
	"errors"
	"fmt"
	"image"

	"github.com/g3n/engine/gls"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/orrery-ecs/orrery/internal/gfx/stage"
)

// painter draws a stage with the current context. It passes by g3n's scene
// graph and renderer, which allocate for every draw call and light in gamma space.
type painter struct {
	gl     *device
	stage  *stage.Stage
	target *target
	meshes *meshPass
	lines  *linePass
	hud    *hudPass

	worldToClip mgl32.Mat4
}

func newPainter(scene *stage.Stage, samples int) (*painter, error) {
	gl, err := newDevice()
	if err != nil {
		return nil, err
	}
	meshes, meshErr := newMeshPass(gl)
	lines, lineErr := newLinePass(gl)
	hud, hudErr := newHUDPass(gl)
	gl.BlendFunc(gls.ONE, gls.ONE_MINUS_SRC_ALPHA) // Every shader premultiplies.
	p := &painter{gl: gl, stage: scene, target: newTarget(gl, samples), meshes: meshes, lines: lines, hud: hud}
	return p, errors.Join(meshErr, lineErr, hudErr)
}

// paint draws the stage into the target, at a size in pixels.
func (p *painter) paint(size image.Point) error {
	gl := p.gl
	if err := p.target.begin(size); err != nil {
		return err
	}
	for i, x := range p.stage.View().Matrix() {
		p.worldToClip[i] = float32(x)
	}
	background := p.stage.Background()
	gl.ClearColor(background.R, background.G, background.B, 1)
	gl.DepthMask(true)
	gl.Clear(gls.COLOR_BUFFER_BIT | gls.DEPTH_BUFFER_BIT)

	gl.Enable(gls.DEPTH_TEST)
	gl.Disable(gls.BLEND)
	gl.PolygonOffset(0, 0)
	if len(p.stage.Lines()) > 0 {
		gl.PolygonOffset(1, 1) // A line that lies on a surface wins.
	}
	p.meshes.prepare(p.stage, &p.worldToClip)
	p.meshes.drawSolid(p.stage)
	p.lines.draw(p.stage.Lines(), &p.worldToClip)

	gl.Enable(gls.BLEND)
	gl.DepthMask(false)
	p.meshes.drawBlended(p.stage)

	p.target.flatten()
	gl.Disable(gls.DEPTH_TEST)
	gl.Disable(gls.CULL_FACE)
	return errors.Join(p.hud.draw(p.stage, size), gl.err())
}

var (
	//go:embed shaders/mesh.glsl
	meshShader string
	//go:embed shaders/line.glsl
	lineShader string
	//go:embed shaders/hud.glsl
	hudShader string
)

// newProgram compiles a source that holds both stages, told apart by VERTEX.
func newProgram(gl *device, source string) (*gls.Program, error) {
	const version = "#version 330 core\n"
	program := gl.NewProgram()
	program.ShowSource = false
	program.AddShader(gls.VERTEX_SHADER, version+"#define VERTEX\n#define VARYING out\n"+source)
	program.AddShader(gls.FRAGMENT_SHADER, version+"#define VARYING in\n"+source)
	if err := program.Build(); err != nil {
		return nil, fmt.Errorf("g3n: the graphics driver %q refused a shader: %w", gl.GetString(gls.RENDERER), err)
	}
	return program, nil
}

// gl32 narrows a size or a count for OpenGL.
func gl32(n int) int32 { return int32(n) }
