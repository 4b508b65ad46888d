package paint

import (
	"fmt"
	"slices"

	"github.com/orrery-ecs/orrery/internal/gfx/device"
	"github.com/orrery-ecs/orrery/internal/gfx/stage"
	"github.com/orrery-ecs/orrery/renderer"
)

// quadSlots is how many textures one call reads, so that quads whose styles alternate in
// depth still share it. shaders/quad.glsl names each.
const quadSlots = 8

// The parts of a quad's mode, a whole number that holds its style. Its facing is in the lowest bits.
const (
	modeAdditive = 1 << 2
	modeSlot     = 1 << 3 // times the slot of its texture, counted from 1; 0 is none
	modeCutoff   = 1 << 8 // times the cut-off
)

var quadInputs = []device.Layout{
	{Floats: []int{3, 3, 3, 4, 4}, PerInstance: true}, // renderer.Quad
	{Floats: []int{1}, PerInstance: true},             // its mode
}

// quadPass draws one list of a stage's quads, in as few calls as their textures allow.
type quadPass struct {
	meshes *meshPass
	// solid says that the list is the one that records depths.
	solid bool

	quads, modes device.Buffer // made when first needed
	modeList     []float32
	runs         []quadRun
	// drawn is how many quads, and ran how many runs, this frame is done with.
	drawn, ran int

	order  quadOrder
	sorted []renderer.Quad
	call   device.Draw
}

// quadRun is neighbouring quads that one call can draw.
type quadRun struct {
	end      int
	textures [quadSlots]textureKey
	used     int
}

// quadSpec reads no texture, one, or with manyPictures as many as there are slots.
func quadSpec(f features) device.ProgramSpec {
	spec := programSpec(shader("quad"), quadInputs)
	for slot := range slotsOf(f) {
		spec.Samplers = append(spec.Samplers, fmt.Sprint("picture", slot+1))
	}
	return spec
}

func slotsOf(f features) int {
	switch {
	case f.has(manyPictures):
		return quadSlots
	case f.has(textured):
		return 1
	}
	return 0
}

func (p *quadPass) free() {
	p.meshes.device.FreeBuffer(p.quads)
	p.meshes.device.FreeBuffer(p.modes)
	*p = quadPass{meshes: p.meshes, solid: p.solid}
}

// send gives the device a list: far to near if ordered, and otherwise as it is.
func (p *quadPass) send(list *stage.QuadList, view *stage.View, ordered bool) {
	clear(p.runs)
	p.runs, p.modeList, p.drawn, p.ran = p.runs[:0], resized(p.modeList, len(list.Quads)), 0, 0
	p.order.places = p.order.places[:0]
	if len(list.Quads) == 0 {
		return
	}
	quads := list.Quads
	if ordered {
		quads = p.sort(list, view)
	} else {
		p.keepOrder(list)
	}
	p.runs[len(p.runs)-1].end = len(quads)
	dev := p.meshes.device
	if p.quads == 0 {
		p.quads, p.modes = dev.NewBuffer(device.Vertices), dev.NewBuffer(device.Vertices)
	}
	dev.WriteBuffer(p.quads, bytesOf(quads))
	dev.WriteBuffer(p.modes, bytesOf(p.modeList))
}

func (p *quadPass) keepOrder(list *stage.QuadList) {
	first := 0
	for i := range list.Groups {
		group := &list.Groups[i]
		fill(p.modeList[first:group.End], p.admit(group, first))
		first = group.End
	}
}

func (p *quadPass) sort(list *stage.QuadList, view *stage.View) []renderer.Quad {
	p.order.sort(list, view)
	p.sorted = resized(p.sorted, len(list.Quads))
	last, mode := int32(-1), float32(0)
	for i, place := range p.order.places {
		p.sorted[i] = list.Quads[place.index]
		if group := p.order.groups[place.index]; group != last {
			last, mode = group, p.admit(&list.Groups[group], i)
		}
		p.modeList[i] = mode
	}
	return p.sorted
}

// admit finds a group's texture a slot in the last run, or starts a run at the quad first. It
// returns the group's mode there.
func (p *quadPass) admit(group *stage.QuadGroup, first int) float32 {
	if len(p.runs) == 0 {
		p.runs = append(p.runs, quadRun{})
	}
	mode := int(group.Style.Facing) + modeAdditive*int(flag(group.Style.Additive)) + modeCutoff*int(group.Cutoff)
	if group.Texture == nil {
		return float32(mode)
	}
	run, key := &p.runs[len(p.runs)-1], textureKey{texture: group.Texture, pixelated: group.Style.Pixelated}
	slot := slices.Index(run.textures[:run.used], key)
	if slot < 0 {
		if run.used == quadSlots {
			run.end = first
			p.runs = append(p.runs, quadRun{})
			run = &p.runs[len(p.runs)-1]
		}
		slot = run.used
		run.textures[slot], run.used = key, slot+1
	}
	return float32(mode + modeSlot*(slot+1))
}

// drawRest draws all that this frame has not.
func (p *quadPass) drawRest() { p.drawUntil(len(p.modeList)) }

// drawUntil goes on drawing up to the quad end.
func (p *quadPass) drawUntil(end int) {
	for p.drawn < end {
		run := &p.runs[p.ran]
		count := min(end, run.end) - p.drawn
		p.draw(run, p.drawn, count)
		if p.drawn += count; p.drawn == run.end {
			p.ran++
		}
	}
}

func (p *quadPass) draw(run *quadRun, first, count int) {
	m, call := p.meshes, &p.call
	f := m.air.features&(linear|fogged) | cutOut.when(p.solid) | textured.when(run.used > 0) | manyPictures.when(run.used > 1)
	if call.Program = m.programs.get(recipe{pass: ofQuads, features: f}); call.Program == 0 {
		return
	}
	call.Textures = call.Textures[:0]
	for slot := range slotsOf(f) {
		call.Textures = append(call.Textures, device.Sampler{Texture: m.resident.texture(run.textures[min(slot, run.used-1)]), Wrap: clamped})
	}
	call.State = device.State{DepthTest: true, DepthWrite: p.solid, Blend: !p.solid, DepthBias: m.frame.depthBias}
	call.Inputs, call.Blocks, call.Params[0][0] = append(call.Inputs[:0], p.quads, p.modes), m.frame.blocks, flag(m.air.surrounds)
	call.Topology, call.Count, call.FirstInstance, call.Instances = device.TriangleStrip, 4, first, count
	m.device.Draw(call)
}

// resized returns n items, whatever their values, in the memory of items if they fit.
func resized[T any](items []T, n int) []T { return slices.Grow(items[:0], n)[:n] }

func fill[T any](items []T, v T) {
	for i := range items {
		items[i] = v
	}
}
