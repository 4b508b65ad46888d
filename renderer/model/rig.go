package model

import (
	"math"
	"sync"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/internal/gfx/affine"
	"github.com/orrery-ecs/orrery/internal/gfx/stage"
	"github.com/orrery-ecs/orrery/renderer"
)

// rig is a primitive's influences as a graphics card takes them. It is made on first use.
type rig struct {
	once    sync.Once
	skin    *stage.Skin // nil if a vertex has more than four joints
	joints  []uint16    // by the rig's own number: those of the file's skin that pull at all
	reaches []reach     // likewise, in the primitive's own geometry
}

// reach is a box around the vertices that a joint pulls.
type reach struct{ low, high mgl32.Vec3 }

var unbounded = float32(math.Inf(1))

func emptyReach() reach {
	return reach{mgl32.Vec3{unbounded, unbounded, unbounded}, mgl32.Vec3{-unbounded, -unbounded, -unbounded}}
}

func (r *rig) build(p *primitive) {
	g := p.geometry[classic]
	width, numbers := len(p.influences)/len(g.Positions), map[uint16]int{}
	pulls := make([]stage.Pull, len(g.Positions))
	for i := range pulls {
		n := 0
		for _, pull := range p.influences[i*width:][:width] {
			if pull.weight == 0 {
				continue
			}
			if n == len(pulls[i].Joints) {
				return
			}
			number, known := numbers[pull.joint]
			if !known {
				number, r.joints = len(r.joints), append(r.joints, pull.joint)
				numbers[pull.joint] = number
			}
			pulls[i].Joints[n], pulls[i].Weights[n] = float32(number), pull.weight
			n++
		}
	}
	r.skin = &stage.Skin{Pulls: pulls, Joints: len(r.joints)}
	r.reaches = r.measure(nil, g)
}

// measure returns the reaches in a shape of the primitive, and reuses their memory.
func (r *rig) measure(reaches []reach, g *renderer.Geometry) []reach {
	reaches = reaches[:0]
	for range r.joints {
		reaches = append(reaches, emptyReach())
	}
	for i := range r.skin.Pulls {
		pull := &r.skin.Pulls[i]
		for k := 0; k < len(pull.Weights) && pull.Weights[k] != 0; k++ {
			box := &reaches[int(pull.Joints[k])]
			for axis, x := range g.Positions[i] {
				box.low[axis], box.high[axis] = min(box.low[axis], x), max(box.high[axis], x)
			}
		}
	}
	return reaches
}

// figure is a mesh that its stage bends.
type figure struct {
	stage.Figure
	from    *renderer.Geometry // the shape that is bent
	reaches []reach            // in from, unless that is the primitive's own
	sorted  [looks]bool        // the stage has refused it
}

// pose takes a shape of the part, which may have been edited, and the places of its joints.
// It reports false if a graphics card would not draw what the CPU's way does.
func (f *figure) pose(p *part, from *renderer.Geometry, edited bool, nodes []mgl64.Mat4) bool {
	reaches := p.rig.reaches
	if from != p.geometry[classic] && from != p.geometry[physical] {
		if edited || from != f.from {
			f.reaches = p.rig.measure(f.reaches, from)
		}
		reaches = f.reaches
	}
	f.from = from
	// A bent vertex is a mean of points, of which each lies in the reach of a joint.
	all := emptyReach()
	for i, joint := range p.rig.joints {
		m := p.skin.inverse[joint]
		if affine.Prepend(&m, &nodes[p.skin.joints[joint]]); mirrors(&m) {
			return false
		}
		rows, box := &f.Joints[i], &reaches[i]
		for r := range rows {
			rows[r] = mgl32.Vec4{float32(m[r]), float32(m[4+r]), float32(m[8+r]), float32(m[12+r])}
			low, high := rows[r][3], rows[r][3]
			for axis := range 3 {
				a, b := rows[r][axis]*box.low[axis], rows[r][axis]*box.high[axis]
				low, high = low+min(a, b), high+max(a, b)
			}
			all.low[r], all.high[r] = min(all.low[r], low), max(all.high[r], high)
		}
	}
	const rounding = 1e-4
	margin := rounding * (all.low.Len() + all.high.Len())
	room := mgl32.Vec3{margin, margin, margin}
	f.Min, f.Max = all.low.Sub(room), all.high.Add(room)
	return margin < unbounded
}

func mirrors(m *mgl64.Mat4) bool {
	return m[0]*(m[5]*m[10]-m[6]*m[9])+m[1]*(m[6]*m[8]-m[4]*m[10])+m[2]*(m[4]*m[9]-m[5]*m[8]) < 0
}

// rigged returns m's figure, or nil if the part is not one for the stage to bend.
func (in *Instance) rigged(m *mesh, p *part) *figure {
	if in.stage == nil || p.skin == nil || !in.pose.animated {
		return nil
	}
	if m.figure == nil {
		if p.rig.once.Do(func() { p.rig.build(p.primitive) }); p.rig.skin == nil {
			return nil
		}
		m.figure = &figure{Figure: stage.Figure{
			Skin: p.rig.skin, Joints: make([]stage.Pose, len(p.rig.joints)),
			Bent: func() *renderer.Geometry { return in.posed(m, p) },
		}}
	}
	if m.figure.sorted[in.look] {
		return nil
	}
	return m.figure
}
