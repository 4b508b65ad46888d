package paint

import (
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/orrery-ecs/orrery/internal/gfx/device"
)

var (
	//go:embed shaders/surface.glsl
	surfaceShader string
	//go:embed shaders/mesh.glsl
	meshShader string
)

var meshInputs = []device.Layout{
	{Floats: []int{3, 3, 2, 4}},                 // shape.Vertex
	{Floats: []int{4, 4, 4}, PerInstance: true}, // stage.Pose
	{Floats: []int{4, 4, 4}, PerInstance: true}, // stage.Look
}

// features is a set of the parts of the mesh shader. A draw pays only for its own.
type features uint16

const (
	oneSun     features = 1 << iota // the only lamp is directional, so there is no loop
	textured                        // there is a picture
	capped                          // the picture goes round a side, but must not wrap on the caps
	cutOut                          // the picture's alpha is a hole or solid
	hasMipmaps                      // a cut-out has mipmaps
	stippled                        // a cut-out is not blended, and leaves out samples instead
	twice                           // instances come in pairs: the backs, then the fronts
	cores                           // only the depths of what is nearly opaque
)

// featureNames has the macro of each feature, in their order.
var featureNames = [...]string{"ONE_SUN", "TEXTURED", "CAPPED", "CUT_OUT", "MIPMAPPED", "STIPPLED", "TWICE", "CORES"}

func (f features) when(on bool) features {
	if on {
		return f
	}
	return 0
}

// meshPrograms builds the mesh shader for each set of features that is asked for.
type meshPrograms struct {
	device device.Device
	built  map[features]device.Program // 0 for one that was refused
	err    error
}

// common is built at once, so that a driver which cannot draw fails early.
var common = []features{0, oneSun, textured, oneSun | textured}

func (p *meshPrograms) init(dev device.Device) error {
	*p = meshPrograms{device: dev, built: map[features]device.Program{}}
	for _, f := range common {
		p.get(f)
	}
	return p.takeErr()
}

func (p *meshPrograms) free() {
	for _, program := range p.built {
		p.device.FreeProgram(program)
	}
	clear(p.built)
}

// trim frees all but the common programs.
func (p *meshPrograms) trim() {
	for f, program := range p.built {
		if !slices.Contains(common, f) {
			p.device.FreeProgram(program)
			delete(p.built, f)
		}
	}
}

// get returns 0 for a program that the driver refuses, which takeErr tells once.
func (p *meshPrograms) get(f features) device.Program {
	program, known := p.built[f]
	if !known {
		var err error
		program, err = p.device.NewProgram(f.spec())
		p.built[f], p.err = program, errors.Join(p.err, err)
	}
	return program
}

func (p *meshPrograms) takeErr() (err error) {
	err, p.err = p.err, nil
	return err
}

func (f features) spec() device.ProgramSpec {
	var source strings.Builder
	fmt.Fprintf(&source, "#define CORE_ALPHA %v\n", coreAlpha)
	for i, name := range featureNames {
		if f&(1<<i) != 0 {
			fmt.Fprintf(&source, "#define %s\n", name)
		}
	}
	source.WriteString(surfaceShader + meshShader)
	if f&textured == 0 {
		return programSpec(source.String(), meshInputs)
	}
	return programSpec(source.String(), meshInputs, "picture")
}
