package model

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/renderer"
)

// Morphs is a game's own weights for morph targets.
type Morphs struct {
	// Weights has them by the names of [Model.MorphTargets]: 0 for none of a target and 1 for
	// all of it. Each overrules the file's default and the animation, in every mesh that has the name.
	Weights map[string]float64
}

// pose is where an instance's nodes stand, and how its meshes are morphed. It is worked out
// from a State alone, and knows nothing of the renderer.
type pose struct {
	nodes    []mgl64.Mat4 // to the model's space: the model's rest, or own
	own      []mgl64.Mat4 // made when first animated
	animated bool
	// blend is that of a State with a Mix, and otherwise empty. spare is memory for the next.
	blend, spare blend

	weights          []float32 // laid out as the model's
	driven           []bool    // by weight: whether something other than the default sets it
	beneath, sampled []float32 // memory for blending them
}

// mix takes the blend of a state whose own clip is c, and reports whether that is news.
// If it fails, the pose stays.
func (p *pose) mix(m *Model, c *clip, state *State) (changed bool, err error) {
	if state.Mix == nil {
		c = nil
	}
	if p.spare, err = m.resolve(p.spare, c, state); err != nil || p.spare.equals(&p.blend) {
		return false, err
	}
	p.blend, p.spare = p.spare, p.blend
	return true, nil
}

// place poses the nodes. A nil clip is the rest pose.
func (p *pose) place(m *Model, c *clip, time float64) {
	if p.nodes, p.animated = m.rest, c != nil || !p.blend.empty(); !p.animated {
		return
	}
	if p.own == nil {
		p.own = make([]mgl64.Mat4, len(m.nodes))
	}
	if p.nodes = p.own; p.blend.empty() {
		m.pose(p.own, c, time)
		return
	}
	for _, i := range m.order {
		p.blend.place(&p.own[i], m, i, &p.own[max(m.nodes[i].parent, 0)])
	}
}

// weigh works out the weights. The clip and the morphs may be nil.
func (p *pose) weigh(m *Model, c *clip, time float64, morphs *Morphs) {
	if len(m.weights) == 0 {
		return
	}
	if p.weights == nil {
		p.weights, p.driven = make([]float32, len(m.weights)), make([]bool, len(m.weights))
	}
	copy(p.weights, m.weights)
	clear(p.driven)
	if !p.blend.empty() {
		p.blendWeights(m)
	} else if c != nil {
		for i := range c.morphs {
			at := m.nodes[c.morphs[i].node].morphs
			c.morphs[i].keys.sampleWeights(at.of(p.weights), time)
			p.driven[at.start] = true
		}
	}
	if morphs != nil {
		for name, weight := range morphs.Weights {
			for _, i := range m.named[name] {
				p.weights[i], p.driven[i] = float32(weight), true
			}
		}
	}
}

// checkMorphs names the same fault each time, whatever the order of the map.
func (m *Model) checkMorphs(morphs *Morphs, last *refusal) error {
	if morphs == nil {
		return nil
	}
	first, found := "", false
	for name, weight := range morphs.Weights {
		if good := m.named[name] != nil && math.Abs(weight) <= math.MaxFloat32; !good && (!found || name < first) {
			first, found = name, true
		}
	}
	switch {
	case !found:
		return nil
	case m.named[first] == nil:
		return last.of(first, 0, func() error {
			return fmt.Errorf("model: there is no morph target %q; the model has %s", first, quoted(m.targets))
		})
	}
	return last.of(first, morphs.Weights[first], func() error {
		return fmt.Errorf("%w: the weight of morph target %q is %v", renderer.ErrInvalidSpec, first, morphs.Weights[first])
	})
}
