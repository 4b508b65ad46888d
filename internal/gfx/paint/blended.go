package paint

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/orrery-ecs/orrery/internal/gfx/affine"
	"github.com/orrery-ecs/orrery/internal/gfx/device"
	"github.com/orrery-ecs/orrery/internal/gfx/stage"
)

// coreAlpha is the alpha from which a blended surface hides the blended ones behind
// it, however they were sorted. It is the core of a leaf with a soft edge.
const coreAlpha = 0.94

// blendPass draws the blended meshes and quads, far to near.
type blendPass struct {
	meshes *meshPass
	quads  quadPass
	// quadsBehind is that of the portions which are being planned.
	quadsBehind int

	order    []blended
	tangles  tangles
	portions []portion
	poses    stream[stage.Pose]
	looks    stream[stage.Look]
}

// blended is one mesh of a batch.
type blended struct {
	batch *stage.Batch
	index int32
	depth float32 // of the middle of its bounds
	// girth is its radius, or 0 if it is flat. Of two around one middle, the inner goes first.
	girth float32
	birth uint32
	// apart says that it is drawn as runs of triangles, and not in its own turn.
	apart bool
}

func (m *blended) pose() *stage.Pose { return &m.batch.Poses[m.index] }

func (p *blendPass) init(dev device.Device, meshes *meshPass) {
	*p = blendPass{
		meshes: meshes, quads: quadPass{meshes: meshes}, tangles: newTangles(dev),
		poses: newStream[stage.Pose](dev, device.Vertices), looks: newStream[stage.Look](dev, device.Vertices),
	}
}

func (p *blendPass) free() {
	p.poses.free()
	p.looks.free()
	p.tangles.free()
	p.quads.free()
}

func (p *blendPass) draw(scene *stage.Stage) {
	batches := scene.BatchesIn(&p.meshes.frame.volume)
	_, quads := scene.QuadLists()
	// A sum is the same in any order.
	ordered := slices.ContainsFunc(batches, func(b *stage.Batch) bool { return b.Blended() && !b.Additive }) ||
		slices.ContainsFunc(quads.Groups, func(g stage.QuadGroup) bool { return !g.Style.Additive })
	p.sort(scene, batches, ordered)
	p.quads.send(quads, scene.View(), ordered)
	defer p.quads.drawRest()
	if p.plan(p.tangles.comb(p.order, scene.View())); len(p.portions) == 0 {
		return
	}
	for _, b := range batches {
		if p.hasCores(scene, b) {
			p.meshes.drawWithin(&p.meshes.frame.volume, portion{batch: b, features: cores})
		}
	}
	p.poses.send()
	p.looks.send()
	for i := range p.portions {
		p.quads.drawUntil(p.portions[i].quadsBehind)
		p.meshes.draw(&p.portions[i])
	}
}

func (p *blendPass) hasCores(scene *stage.Stage, b *stage.Batch) bool {
	if !b.Blended() || b.Additive || b.Glass {
		return false
	}
	most := b.MostAlpha()
	for i := range scene.EachSeen(b, &p.meshes.frame.volume) {
		if b.Looks[i].Opacity*most >= coreAlpha {
			return true
		}
	}
	return false
}

func (p *blendPass) sort(scene *stage.Stage, batches []*stage.Batch, ordered bool) {
	forward := affine.Narrow(scene.View().Forward)
	clear(p.order) // It would keep released batches alive.
	p.order = p.order[:0]
	for _, b := range batches {
		if !b.Blended() {
			continue
		}
		middle, half := bounds(b.Geometry)
		thick := flag(ordered && !b.Geometry.Flat())
		for i := range scene.EachSeen(b, &p.meshes.frame.volume) {
			if b.Looks[i].Opacity <= 0 {
				continue
			}
			m := blended{batch: b, index: int32(i)}
			if pose := &b.Poses[i]; ordered {
				m.depth, m.girth, m.birth = place(pose, middle).Dot(forward), thick*radius(pose, half), scene.Birth(b, i)
			}
			p.order = append(p.order, m)
		}
	}
	if ordered {
		slices.SortFunc(p.order, farToNear)
	}
}

func farToNear(a, b blended) int {
	if order := cmp.Compare(b.depth, a.depth); order != 0 {
		return order
	}
	// Girths that differ only by the rounding of a turn must not take turns on top.
	rough := func(girth float32) uint32 { return (math.Float32bits(girth) + 1<<12) >> 13 }
	return cmp.Or(cmp.Compare(rough(a.girth), rough(b.girth)), cmp.Compare(a.birth, b.birth))
}

// plan turns the order, and the runs of the meshes that are drawn apart, into calls.
func (p *blendPass) plan(runs []run) {
	p.poses.restart()
	p.looks.restart()
	clear(p.portions)
	p.portions = p.portions[:0]
	for i := range p.order {
		p.quadsBehind = p.quads.order.behind(p.order[i].depth)
		if !p.order[i].apart {
			p.addWhole(&p.order[i])
		}
		for ; len(runs) > 0 && runs[0].turn == i; runs = runs[1:] {
			r, m := &runs[0], &p.order[runs[0].mesh]
			if r.whole {
				p.addWhole(m)
				continue
			}
			part := p.begin(m.batch)
			part.indices, part.firstIndex, part.indexCount = p.tangles.indices.buffer, r.first, r.count
			if r.cut {
				part.vertices = p.tangles.vertices.buffer
			}
			p.addInstance(part, m)
		}
	}
}

// addWhole lets neighbours from one batch share a call.
func (p *blendPass) addWhole(m *blended) {
	b, last := m.batch, len(p.portions)-1
	if last < 0 || p.portions[last].batch != b || p.portions[last].indices != 0 || p.portions[last].quadsBehind != p.quadsBehind {
		p.begin(b).features = twice.when(b.DoubleSided && !b.Additive && b.Geometry.Faced() && !b.Geometry.Flat())
	}
	part := &p.portions[len(p.portions)-1]
	if p.addInstance(part, m); part.features&twice != 0 {
		p.addInstance(part, m)
	}
}

func (p *blendPass) begin(b *stage.Batch) *portion {
	p.portions = append(p.portions, portion{
		batch: b, span: span{instanceBuffers{p.poses.buffer, p.looks.buffer}, p.poses.count, 0}, quadsBehind: p.quadsBehind,
	})
	return &p.portions[len(p.portions)-1]
}

func (p *blendPass) addInstance(part *portion, m *blended) {
	p.poses.add(m.pose())
	p.looks.add(&m.batch.Looks[m.index])
	part.count++
}

// bounds returns the middle of a geometry's box, and half its size.
func bounds(g *stage.Geometry) (middle, half mgl32.Vec3) {
	t := g.Triangles()
	if half = t.Max.Sub(t.Min).Mul(0.5); g.BuiltIn() { // With few segments its box is lopsided.
		return middle, half
	}
	return t.Min.Add(half), half
}

func place(pose *stage.Pose, p mgl32.Vec3) mgl32.Vec3 {
	point := p.Vec4(1)
	return mgl32.Vec3{pose[0].Dot(point), pose[1].Dot(point), pose[2].Dot(point)}
}

// radius returns the distance from the middle of a posed box to its corners.
func radius(pose *stage.Pose, half mgl32.Vec3) float32 {
	var squared float32
	for i := range pose {
		x, y, z := pose[i][0]*half[0], pose[i][1]*half[1], pose[i][2]*half[2]
		squared += x*x + y*y + z*z
	}
	return float32(math.Sqrt(float64(squared)))
}
