package paint

import (
	"cmp"

	"github.com/orrery-ecs/orrery/internal/gfx/device"
	"github.com/orrery-ecs/orrery/internal/gfx/stage"
	"github.com/orrery-ecs/orrery/renderer"
)

// meshPass draws the batches of a stage, each with one instanced call.
type meshPass struct {
	device    device.Device
	frame     *frame
	air       *air
	shadows   *shadows
	programs  *programs
	resident  *resident
	instances instances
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
	// shadowMap is the one that it is cast into.
	shadowMap int
	// quadsBehind is how many of the blended quads are drawn before it.
	quadsBehind int
}

func (m *meshPass) drawSolid(scene *stage.Stage) {
	for _, b := range scene.BatchesIn(&m.frame.volume) {
		if !b.Blended() {
			m.drawWithin(&m.frame.volume, portion{batch: b, features: stippled.when(b.CutOut())})
		}
	}
}

func (m *meshPass) drawWithin(volume *stage.Volume, p portion) {
	for _, p.span = range m.instances.within(p.batch, volume) {
		m.draw(&p)
	}
}

func (m *meshPass) draw(p *portion) {
	if p.batch.Glass {
		m.drawWith(p, p.features|glass|tinting)
	}
	m.drawWith(p, p.features|glass.when(p.batch.Glass))
}

var topologies = [...]device.Topology{renderer.Triangles: device.Triangles, renderer.Lines: device.Lines, renderer.Points: device.Points}

// drawWith draws without a game's shader if the driver refuses that.
func (m *meshPass) drawWith(p *portion, f features) {
	call, b := &m.call, p.batch
	r := m.dress(p, f)
	if call.Program = m.programs.get(r); call.Program == 0 {
		if r.code != nil && !b.Shader.Runs() {
			m.drawWith(p, f)
		}
		return
	}
	m.setState(p, f)
	geometry, triangles := m.resident.geometry(b.Geometry), b.Geometry.Triangles()
	call.Inputs = append(call.Inputs[:0], cmp.Or(p.vertices, geometry.vertices), p.poses, p.looks)
	if r.features.has(extras) {
		call.Inputs = append(call.Inputs, geometry.extras)
	}
	if b.Skin != nil {
		pulls, _ := m.resident.skins.of(b)
		call.Inputs = append(call.Inputs, pulls)
	}
	call.Topology, call.Indices, call.FirstIndex, call.Count = topologies[triangles.Topology], p.indices, p.firstIndex, p.indexCount
	if p.indices == 0 {
		call.Indices, call.Count = geometry.indices, len(triangles.Indices)
	}
	call.FirstInstance, call.Instances = p.first, p.count
	m.device.Draw(call)
}

func (m *meshPass) setState(p *portion, f features) {
	call, b, blend := &m.call, p.batch, p.batch.Blended()
	call.State = device.State{
		DepthTest: true, DepthWrite: !blend, DepthBias: m.frame.depthBias,
		Blend: blend, Multiply: f.has(tinting), CullBack: !b.DoubleSided, Clockwise: b.Mirrored,
	}
	call.Params[0][0], call.Params[0][1], call.Params[0][2] = flag(blend), flag(b.Additive), 1-2*flag(b.Mirrored)
	switch {
	case f.has(cores): // They are set back, so that they hide nothing that lies in their own plane.
		call.DepthWrite, call.DepthBias = true, call.DepthBias+1
	case f.has(casting):
		call.DepthWrite, call.DepthBias, call.Blend = true, 0, false
		call.CullBack, call.Params[0][1] = m.shadows.cullsBack(b, p.shadowMap), float32(p.shadowMap)
	}
}
