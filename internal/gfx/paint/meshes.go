package paint

import (
	"cmp"

	"github.com/orrery-ecs/orrery/internal/gfx/device"
	"github.com/orrery-ecs/orrery/internal/gfx/stage"
)

// meshPass draws the batches of a stage, each with one instanced call.
type meshPass struct {
	device    device.Device
	frame     *frame
	resident  resident
	instances instances
	programs  meshPrograms

	// call is kept here so that a draw allocates nothing.
	call device.Draw
}

// portion is what one call draws of a batch.
type portion struct {
	batch *stage.Batch
	// features is those that the batch alone does not tell.
	features features

	span

	// Each is 0 for the geometry's own.
	vertices, indices      device.Buffer
	firstIndex, indexCount int
}

func (m *meshPass) init(dev device.Device, f *frame) error {
	*m = meshPass{device: dev, frame: f, resident: newResident(dev), instances: newInstances(dev), call: device.Draw{Blocks: f.blocks}}
	return m.programs.init(dev)
}

func (m *meshPass) free() {
	m.programs.free()
	m.resident.free()
	m.instances.free()
}

// sweep frees what the stage has released. Programs are slow to build, so they stay
// while there is any mesh.
func (m *meshPass) sweep(scene *stage.Stage) {
	m.instances.begin(scene)
	if m.resident.sweep(scene.Batches()); len(scene.Batches()) == 0 {
		m.programs.trim()
	}
}

func shown(b *stage.Batch) bool { return !b.Hidden && len(b.Poses) > 0 }

func (m *meshPass) drawSolid(scene *stage.Stage) {
	for _, b := range scene.Batches() {
		if shown(b) && !b.Blended() {
			m.drawAll(b, stippled.when(b.CutOut()))
		}
	}
}

func (m *meshPass) drawAll(b *stage.Batch, f features) {
	for _, s := range m.instances.within(b, &m.frame.volume) {
		m.draw(&portion{batch: b, features: f, span: s})
	}
}

func (m *meshPass) draw(p *portion) {
	call, b, blend := &m.call, p.batch, p.batch.Blended()
	f := p.features | oneSun.when(m.frame.oneSun && p.features != cores)
	call.State = device.State{
		DepthTest: true, DepthWrite: !blend, DepthBias: m.frame.depthBias,
		Blend: blend, CullBack: !b.DoubleSided, Clockwise: b.Mirrored,
	}
	if f&cores != 0 { // They are set back, so that they hide nothing that lies in their own plane.
		call.DepthWrite, call.DepthBias = true, call.DepthBias+1
	}
	call.Params = device.Params{{flag(blend), flag(b.Additive), 1 - 2*flag(b.Mirrored)}}
	if call.Textures = call.Textures[:0]; b.Texture != nil {
		f |= m.setTexture(b)
	}
	if call.Program = m.programs.get(f); call.Program == 0 {
		return
	}
	geometry := m.resident.geometry(b.Geometry)
	call.Inputs = append(call.Inputs[:0], cmp.Or(p.vertices, geometry.vertices), p.poses, p.looks)
	call.Indices, call.FirstIndex, call.Count = p.indices, p.firstIndex, p.indexCount
	if p.indices == 0 {
		call.Indices, call.Count = geometry.indices, len(b.Geometry.Triangles().Indices)
	}
	call.FirstInstance, call.Instances = p.first, p.count
	m.device.Draw(call)
}

// setTexture puts the batch's texture in the call, and returns the features that it needs.
func (m *meshPass) setTexture(b *stage.Batch) features {
	call, mapping := &m.call, b.Mapping()
	call.Textures = append(call.Textures, device.Sampler{Texture: m.resident.texture(b), Wrap: mapping.Wrap})
	call.Params[1] = b.TextureRepeat.Vec4(mapping.Shift.Elem())
	f := textured | capped.when(mapping.ClampCaps)
	if !b.CutOut() {
		return f
	}
	call.Params[0][3] = 0.5
	if b.Cutoff != 0 { // Half a step less lets an alpha of just the cut-off pass, however it is rounded.
		call.Params[0][3] = (float32(b.Cutoff) - 0.5) / 255
	}
	return f | cutOut | hasMipmaps.when(mipmapped(b.Texture))
}
