package paint

import (
	"errors"
	"fmt"
	"slices"

	"github.com/orrery-ecs/orrery/internal/gfx/device"
	"github.com/orrery-ecs/orrery/internal/gfx/glsl"
	"github.com/orrery-ecs/orrery/internal/gfx/paint/internal/shadowmap"
	"github.com/orrery-ecs/orrery/internal/gfx/sky"
	"github.com/orrery-ecs/orrery/internal/gfx/stage"
)

// recipe is all that a program is built from.
type recipe struct {
	pass     pass
	features features
	code     *stage.Code // a game's own, or nil
}

// pass is what a program draws.
type pass uint8

const (
	ofMeshes pass = iota
	ofSky
	ofBloom
	ofDeveloping
	ofEffect
	ofQuads
)

// programs builds each program when it is first asked for.
type programs struct {
	device device.Device
	built  map[recipe]device.Program // 0 for one that was refused
	err    error
}

// common is built at once, so that a driver which cannot draw fails early.
var common = []recipe{{}, {features: oneSun}, {features: mapped | textured}, {features: oneSun | mapped | textured}}

func (p *programs) init(dev device.Device) error {
	*p = programs{device: dev, built: map[recipe]device.Program{}}
	for _, r := range common {
		p.get(r)
	}
	return p.takeErr()
}

func (p *programs) free() { p.evict(func(recipe) bool { return true }) }

// sweep frees the programs of a game's code that is gone. Programs are slow to build, so
// the others stay while there is any mesh.
func (p *programs) sweep(scene *stage.Stage) {
	empty := len(scene.Batches()) == 0
	p.evict(func(r recipe) bool {
		return r.code != nil && r.code.Released || empty && r.pass == ofMeshes && !slices.Contains(common, r)
	})
}

func (p *programs) evict(unwanted func(recipe) bool) {
	for r, program := range p.built {
		if unwanted(r) {
			p.device.FreeProgram(program)
			delete(p.built, r)
		}
	}
}

// get returns 0 for a program that the driver refuses. If it has a game's code, that gets
// the blame. Otherwise takeErr tells, once.
func (p *programs) get(r recipe) device.Program {
	program, known := p.built[r]
	if known {
		return program
	}
	program, err := p.device.NewProgram(r.spec())
	if p.built[r] = program; err != nil && r.code != nil {
		r.code.Refusal = r.code.Explain(err)
	} else {
		p.fail(err)
	}
	return program
}

func (p *programs) fail(err error) { p.err = errors.Join(p.err, err) }

func (p *programs) takeErr() (err error) {
	err, p.err = p.err, nil
	return err
}

// spec lists the blocks and samplers in the order in which a draw must give them. A game's come last.
func (r recipe) spec() (spec device.ProgramSpec) {
	switch r.pass {
	case ofMeshes:
		spec = meshSpec(r.features)
	case ofQuads:
		spec = quadSpec(r.features)
	case ofSky:
		spec = programSpec(shader("screen", "sky"), nil, "backdrop")
	case ofBloom:
		spec = programSpec(shader("screen", "bloom"), nil, "frame")
	case ofDeveloping:
		spec = programSpec(shader("screen", "develop"), nil, "frame", "glare")
	case ofEffect:
		spec = programSpec(shader("screen", "effect"), nil, "frame", "frameDepths")
	}
	start := r.features.macros()
	if r.features.has(physical | gameEffect) {
		start += shader("game")
	}
	if r.code != nil {
		start += r.code.Text()
		spec.Blocks = append(spec.Blocks, glsl.Block)
		for _, name := range r.code.Samplers {
			spec.Samplers = append(spec.Samplers, name+glsl.Suffix)
		}
	}
	spec.Source = start + spec.Source
	return spec
}

var (
	meshInputs = []device.Layout{
		{Floats: []int{3, 3, 2, 4}},                 // shape.Vertex
		{Floats: []int{4, 4, 4}, PerInstance: true}, // stage.Pose
		{Floats: []int{4, 4, 4}, PerInstance: true}, // stage.Look
	}
	extraInputs = device.Layout{Floats: []int{4, 2}} // shape.Extra
	pullInputs  = device.Layout{Floats: []int{4, 4}} // stage.Pull
)

func meshSpec(f features) device.ProgramSpec {
	source := fmt.Sprintf("#define CORE_ALPHA %v\n#define MAX_MAPS %d\n#define CASCADE_CORE %v\n#define GLOSS_SIDE %d.0\n",
		coreAlpha, shadowmap.MaxMaps, shadowmap.Core, sky.GlossSide)
	if f.has(shadowed | casting) {
		source += shader("shadow")
	}
	if f.has(skinned) {
		source += shader("skin")
	}
	if source += shader("picture", "vertex", "lamps"); f.has(physical) {
		source += shader("material", "physical")
	} else {
		source += shader("classic")
	}
	spec := programSpec(source+shader("mesh"), slices.Clone(meshInputs))
	if f.has(extras) {
		spec.Inputs = append(spec.Inputs, extraInputs)
	}
	if f.has(skinned) {
		spec.Inputs = append(spec.Inputs, pullInputs)
	}
	if f.has(shadowed | casting) {
		spec.Blocks = append(spec.Blocks, "Shadows")
	}
	read := func(sampler string, on bool) {
		if on {
			spec.Samplers = append(spec.Samplers, sampler)
		}
	}
	read("jointRows", f.has(skinned))
	read("glossTable", f.has(physical) && !f.has(casting))
	read("skyLevels", f.has(skyLit))
	read("shadowMaps", f.has(shadowed))
	read("picture", f.has(textured))
	for kind, name := range mapNames {
		read(name.sampler, f.has(hasMap(kind)))
	}
	return spec
}
