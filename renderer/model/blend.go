package model

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"

	"github.com/orrery-ecs/orrery/internal/gfx/affine"
)

// blend is a state's animation and [Mix], checked and with their names looked up.
type blend struct {
	picks []pick
	turns []turn
}

// pick is a [Sample] that counts. The weights of a layer add up to 1 at most.
type pick struct {
	clip         *clip
	time, weight float64
	mask         span // a node's family
	last         bool // of its layer
}

func (p *pick) covers(n *node) bool {
	return n.family.start >= p.mask.start && n.family.start < p.mask.start+p.mask.count
}

type turn struct {
	node int
	by   mgl64.Quat
}

func (b *blend) empty() bool { return len(b.picks)+len(b.turns) == 0 }

func (b *blend) equals(other *blend) bool {
	return slices.Equal(b.picks, other.picks) && slices.Equal(b.turns, other.turns)
}

// place writes the matrix from a node to the model's space, given that of its parent.
func (b *blend) place(out *mgl64.Mat4, m *Model, node int, above *mgl64.Mat4) {
	n := &m.nodes[node]
	if local, moved := b.local(n, node); moved {
		*out = local.matrix()
	} else {
		*out = n.local
	}
	if n.parent != noParent {
		affine.Prepend(out, above)
	}
	for _, t := range b.turns {
		if t.node == node {
			origin, rotation := out.Col(3), t.by.Mat4()
			affine.Prepend(out, &rotation)
			out.SetCol(3, origin)
		}
	}
}

// local returns where a node stands in its parent, and whether any animation has a say in that.
func (b *blend) local(n *node, index int) (pose trs, moved bool) {
	pose = n.trs
	var layer [len(pose)]mean
	for i := range b.picks {
		p := &b.picks[i]
		if t, ok := p.clip.trackOf[index]; ok && p.covers(n) {
			for property := range layer {
				if c := &p.clip.tracks[t].curves[property]; len(c.times) > 0 {
					layer[property].add(c.sample(p.time), p.weight, property)
				}
			}
		}
		for property := 0; p.last && property < len(layer); property++ {
			if m := &layer[property]; m.weight > 0 {
				pose[property], moved = m.over(pose[property], property), true
				*m = mean{}
			}
		}
	}
	return pose, moved
}

// mean is a weighted sum of values of one property.
type mean struct {
	sum    mgl64.Vec4
	weight float64
}

func (m *mean) add(v mgl64.Vec4, weight float64, property int) {
	if m.weight += weight; property == int(gltf.TRSRotation) && m.sum.Dot(v) < 0 { // the short way round
		weight = -weight
	}
	for i := range v {
		m.sum[i] += weight * v[i]
	}
}

// over gives the weight that is left to the value beneath, and returns the mean.
func (m *mean) over(beneath mgl64.Vec4, property int) mgl64.Vec4 {
	if m.weight < 1 {
		m.add(beneath, 1-m.weight, property)
	}
	if property != int(gltf.TRSRotation) {
		return m.sum
	}
	q := mgl64.Quat{W: m.sum[3], V: m.sum.Vec3()}.Normalize()
	return q.V.Vec4(q.W)
}

// blendWeights lays the morph tracks of the pose's blend over its weights.
func (p *pose) blendWeights(m *Model) {
	if p.beneath == nil {
		p.beneath, p.sampled = make([]float32, len(p.weights)), make([]float32, len(p.weights))
	}
	copy(p.beneath, p.weights)
	for _, pick := range p.blend.picks {
		for i := range pick.clip.morphs {
			track := &pick.clip.morphs[i]
			if n := &m.nodes[track.node]; pick.covers(n) {
				track.keys.sampleWeights(n.morphs.of(p.sampled), pick.time)
				for k := n.morphs.start; k < n.morphs.start+n.morphs.count; k++ {
					p.weights[k] += float32(pick.weight) * (p.sampled[k] - p.beneath[k])
				}
				p.driven[n.morphs.start] = true
			}
		}
		if pick.last {
			copy(p.beneath, p.weights)
		}
	}
}
