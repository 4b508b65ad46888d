package paint

import (
	"fmt"
	"slices"
	"sort"

	"github.com/orrery-ecs/orrery/internal/gfx/device"
	"github.com/orrery-ecs/orrery/internal/gfx/stage"
)

// quadSlots is how many textures one call reads, so that quads whose styles alternate in
// depth still share it. shaders/quad.glsl names each.
const quadSlots = 8

// The parts of a quad's mode, a whole number that holds its style. Its facing is in the lowest bits.
const (
	modeAdditive = 1 << 2
	modeSlot     = 1 << 3 // times the slot of its texture, counted from 1; 0 is none
	modeSquare   = 1 << 7 // Its tail holds anything.
	modeCutoff   = 1 << 8 // times the cut-off
)

var quadInputs = []device.Layout{
	{Floats: []int{3, 2, 4}, PerInstance: true}, // stage.QuadHead
	{Floats: []int{1}, PerInstance: true},       // its mode
	{Floats: []int{4, 4}, PerInstance: true},    // stage.QuadTail
}

// quadPass draws one list of a stage's quads, in as few calls as their textures allow.
type quadPass struct {
	meshes *meshPass
	// solid says that the list is the one that records depths.
	solid bool

	pages []quadPage // made when first needed
	runs  []quadRun
	// count is how many quads this frame has, drawn how many it is done with, and ran how many runs.
	count, drawn, ran int

	order quadOrder
	// heads, modes and tails are those of the page that is being sent. tailed says that some tails count.
	heads  []stage.QuadHead
	modes  []float32
	tails  []stage.QuadTail
	tailed bool
	call   device.Draw
}

// pageQuads is how many quads share a buffer. A page is sorted and sent while it is in the processor's
// cache, and a driver need not find new memory for a full one, whose size stays the same.
const pageQuads = 4096

type quadPage struct {
	heads, modes, tails device.Buffer
	// room is how many tails its buffer has. Squares do not use theirs, but a device wants them there.
	room int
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
	for _, page := range p.pages {
		p.meshes.device.FreeBuffer(page.heads)
		p.meshes.device.FreeBuffer(page.tails)
		p.meshes.device.FreeBuffer(page.modes)
	}
	*p = quadPass{meshes: p.meshes, solid: p.solid}
}

// send gives the device a list: far to near if ordered, and otherwise as it is.
func (p *quadPass) send(list *stage.QuadList, view *stage.View, ordered bool) {
	clear(p.runs)
	p.runs, p.count, p.drawn, p.ran = p.runs[:0], len(list.Heads), 0, 0
	if p.order.indices = p.order.indices[:0]; p.count == 0 {
		return
	}
	if ordered {
		p.order.sort(list, view)
	}
	for first := 0; first < p.count; first += pageQuads {
		heads := list.Heads[first:min(first+pageQuads, p.count)]
		p.modes, p.tails, p.tailed = resized(p.modes, len(heads)), resized(p.tails, len(heads)), false
		if ordered {
			heads = p.gather(list, first)
		} else {
			p.keepOrder(list, first)
		}
		p.sendPage(first/pageQuads, heads)
	}
	p.runs[len(p.runs)-1].end = p.count
}

func (p *quadPass) sendPage(index int, heads []stage.QuadHead) {
	dev := p.meshes.device
	if index == len(p.pages) {
		p.pages = append(p.pages, quadPage{
			heads: dev.NewBuffer(device.Vertices), modes: dev.NewBuffer(device.Vertices), tails: dev.NewBuffer(device.Vertices),
		})
	}
	page := &p.pages[index]
	dev.WriteBuffer(page.heads, bytesOf(heads))
	dev.WriteBuffer(page.modes, bytesOf(p.modes))
	if p.tailed || page.room < len(p.tails) {
		dev.WriteBuffer(page.tails, bytesOf(p.tails))
		page.room = len(p.tails)
	}
}

// keepOrder fills the modes and tails of the page that starts at the quad first.
func (p *quadPass) keepOrder(list *stage.QuadList, first int) {
	g := sort.Search(len(list.Groups), func(g int) bool { return list.Groups[g].End > first })
	for from := 0; from < len(p.modes); g++ {
		group := &list.Groups[g]
		to := min(group.End-first, len(p.modes))
		fill(p.modes[from:to], p.admit(group, first+from))
		copy(p.tails[from:], list.TailsOf(group, first+from, first+to))
		p.tailed, from = p.tailed || !group.Squares, to
	}
}

// gather is keepOrder for sorted quads, and also returns the heads of the page.
func (p *quadPass) gather(list *stage.QuadList, first int) []stage.QuadHead {
	indices := p.order.indices[first:][:len(p.modes)]
	p.heads = resized(p.heads, len(indices))
	pick(p.heads, list.Heads, indices)
	if len(list.Groups) == 1 {
		fill(p.modes, p.admit(&list.Groups[0], first))
		if p.tailed = !list.Groups[0].Squares; p.tailed {
			pick(p.tails, list.Tails, indices)
		}
		return p.heads
	}
	var last *stage.QuadGroup
	var mode float32
	for i, index := range indices {
		group := &list.Groups[p.order.groups[index]]
		if group != last {
			last, mode = group, p.admit(group, first+i)
		}
		if p.modes[i] = mode; !group.Squares {
			p.tails[i], p.tailed = list.Tails[int(index)-group.Tailless], true
		}
	}
	return p.heads
}

// pick copies the items at some indices.
func pick[T any](to, items []T, indices []uint32) {
	to = to[:len(indices)]
	for i, index := range indices {
		to[i] = items[index]
	}
}

// admit finds a group's texture a slot in the last run, or starts a run at the quad first. It
// returns the group's mode there.
func (p *quadPass) admit(group *stage.QuadGroup, first int) float32 {
	if len(p.runs) == 0 {
		p.runs = append(p.runs, quadRun{})
	}
	mode := int(group.Style.Facing) + modeAdditive*int(flag(group.Style.Additive)) +
		modeSquare*int(flag(group.Squares)) + modeCutoff*int(group.Cutoff)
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
func (p *quadPass) drawRest() { p.drawUntil(p.count) }

// drawUntil goes on drawing up to the quad end.
func (p *quadPass) drawUntil(end int) {
	for p.drawn < end {
		run := &p.runs[p.ran]
		count := min(min(end, run.end)-p.drawn, pageQuads-p.drawn%pageQuads)
		p.draw(run, p.pages[p.drawn/pageQuads], p.drawn%pageQuads, count)
		if p.drawn += count; p.drawn == run.end {
			p.ran++
		}
	}
}

func (p *quadPass) draw(run *quadRun, page quadPage, first, count int) {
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
	call.Inputs, call.Blocks, call.Params[0][0] = append(call.Inputs[:0], page.heads, page.modes, page.tails), m.frame.blocks, flag(m.air.surrounds)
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
