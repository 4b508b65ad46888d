package paint

import (
	"cmp"
	_ "embed"
	"errors"
	"slices"

	"github.com/orrery-ecs/orrery/internal/gfx/device"
	"github.com/orrery-ecs/orrery/internal/gfx/stage"
)

//go:embed shaders/mesh.glsl
var meshShader string

var meshInputs = []device.Layout{
	{Floats: []int{3, 3, 2, 4}},                 // shape.Vertex
	{Floats: []int{4, 4, 4}, PerInstance: true}, // stage.Pose
	{Floats: []int{4, 4, 4}, PerInstance: true}, // stage.Look
}

// meshPass draws the batches of a stage, each with one instanced call.
type meshPass struct {
	device   device.Device
	frame    *frame
	resident resident
	// Most scenes have one directional light, and shade faster without the loop.
	oneSun, anyLamps meshPrograms

	// The blended meshes of a frame, far to near.
	order []blended
	poses stream[stage.Pose]
	looks stream[stage.Look]

	// call is kept here so that a draw allocates nothing.
	call device.Draw
}

type meshPrograms struct{ plain, textured device.Program }

type blended struct {
	depth float32
	batch int32
	index int32
}

func (m *meshPass) init(dev device.Device, f *frame) error {
	*m = meshPass{
		device: dev, frame: f, resident: newResident(dev), call: device.Draw{Blocks: f.blocks},
		poses: newStream[stage.Pose](dev, device.Vertices), looks: newStream[stage.Look](dev, device.Vertices),
	}
	return errors.Join(m.oneSun.build(dev, "#define ONE_SUN\n"), m.anyLamps.build(dev, ""))
}

func (p *meshPrograms) build(dev device.Device, defines string) error {
	var plainErr, texturedErr error
	p.plain, plainErr = dev.NewProgram(programSpec(defines+meshShader, meshInputs))
	p.textured, texturedErr = dev.NewProgram(programSpec(defines+"#define TEXTURED\n"+meshShader, meshInputs, "picture"))
	return errors.Join(plainErr, texturedErr)
}

func (m *meshPass) free() {
	for _, programs := range [...]meshPrograms{m.oneSun, m.anyLamps} {
		m.device.FreeProgram(programs.plain)
		m.device.FreeProgram(programs.textured)
	}
	m.resident.free()
	m.poses.free()
	m.looks.free()
}

func (m *meshPass) drawSolid(scene *stage.Stage) {
	for _, b := range scene.Batches() {
		if !b.Hidden && len(b.Poses) > 0 && !b.Blended() {
			m.draw(b, m.resident.instances(b), 0, len(b.Poses))
		}
	}
}

func (m *meshPass) drawBlended(scene *stage.Stage) {
	batches := scene.Batches()
	if m.sort(batches, scene.View()); len(m.order) == 0 {
		return
	}
	m.poses.restart()
	m.looks.restart()
	for _, item := range m.order {
		b := batches[item.batch]
		m.poses.add(&b.Poses[item.index])
		m.looks.add(&b.Looks[item.index])
	}
	m.poses.send()
	m.looks.send()
	start := 0
	for i, item := range m.order { // Neighbours from one batch share a call.
		if i+1 == len(m.order) || m.order[i+1].batch != item.batch {
			m.draw(batches[item.batch], instanceBuffers{m.poses.buffer, m.looks.buffer}, start, i+1-start)
			start = i + 1
		}
	}
}

func (m *meshPass) sort(batches []*stage.Batch, view *stage.View) {
	x, y, z := float32(view.Forward[0]), float32(view.Forward[1]), float32(view.Forward[2])
	m.order = m.order[:0]
	additive := true
	for n, b := range batches {
		if b.Hidden || len(b.Poses) == 0 || !b.Blended() {
			continue
		}
		additive = additive && b.Additive
		for i := range b.Poses {
			if pose := &b.Poses[i]; b.Looks[i].Opacity > 0 {
				m.order = append(m.order, blended{pose[0][3]*x + pose[1][3]*y + pose[2][3]*z, int32(n), int32(i)})
			}
		}
	}
	if additive { // A sum is the same in any order.
		return
	}
	slices.SortFunc(m.order, func(a, b blended) int {
		if order := cmp.Compare(b.depth, a.depth); order != 0 {
			return order
		}
		return cmp.Or(cmp.Compare(a.batch, b.batch), cmp.Compare(a.index, b.index))
	})
}

// draw draws count instances from start on, with the geometry and texture of b.
func (m *meshPass) draw(b *stage.Batch, instances instanceBuffers, start, count int) {
	call, programs, blend := &m.call, m.anyLamps, b.Blended()
	if m.frame.oneSun {
		programs = m.oneSun
	}
	call.Program, call.Textures = programs.plain, call.Textures[:0]
	if b.Texture != nil {
		call.Program, call.Textures = programs.textured, append(call.Textures, m.resident.texture(b.Texture))
	}
	call.State = device.State{
		DepthTest: true, DepthWrite: !blend, DepthBias: m.frame.depthBias,
		Blend: blend, CullBack: !b.DoubleSided, Clockwise: b.Mirrored,
	}
	call.Params = device.Params{{flag(blend), flag(b.Additive), 1 - 2*flag(b.Mirrored)}, b.TextureRepeat.Vec4(0, 0)}
	geometry := m.resident.geometry(b.Geometry)
	call.Inputs = append(call.Inputs[:0], geometry.vertices, instances.poses, instances.looks)
	call.Indices, call.Count = geometry.indices, len(b.Geometry.Triangles().Indices)
	call.FirstInstance, call.Instances = start, count
	m.device.Draw(call)
}
