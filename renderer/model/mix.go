package model

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/renderer"
)

// Mix is a pose that is made of several animations. It has no clock; a game usually
// gives an entity a render.Animator, which has.
type Mix struct {
	// Layers lie over [State.Animation], the last on top.
	Layers []Layer
	// Turns then rotates nodes, by name, each about its own origin and the model's axes.
	// Their descendants follow. The zero Quat is no rotation.
	Turns map[string]mgl64.Quat
}

// Layer is a weighted mean of moments of animations.
type Layer struct {
	// Bone limits it to a node and its descendants, and to their morph targets. "" is all nodes.
	Bone string
	// Samples share the pose by their weights. What those lack of 1, and the share of an
	// animation in what it does not move, goes to the pose beneath the layer.
	Samples []Sample
}

// Sample is a moment of an animation, in seconds, and how much it counts, from 0 up.
type Sample struct {
	Animation    string
	Time, Weight float64
}

// Node is [Instance.Node] for an instance that would have a state. It poses only the node
// and its ancestors, and needs no renderer. It refuses what [Instance.Set] does.
func (m *Model) Node(name string, state State) (transform mgl64.Mat4, err error) {
	state.Transform = cmp.Or(state.Transform, mgl64.Ident4())
	node, err := m.node(name)
	if err != nil {
		return transform, err
	}
	c, err := m.check(&state, &refusal{})
	if err != nil {
		return transform, err
	}
	b, err := m.resolve(blend{make([]pick, 0, 16), make([]turn, 0, 8)}, c, &state)
	if err != nil {
		return transform, err
	}
	chain := make([]int, 0, 64)
	for ; node != noParent; node = m.nodes[node].parent {
		chain = append(chain, node)
	}
	transform = mgl64.Ident4()
	for _, i := range slices.Backward(chain) {
		above := transform
		b.place(&transform, m, i, &above)
	}
	return state.Transform.Mul4(transform), nil
}

func (m *Model) node(name string) (int, error) {
	if i, ok := m.nodeNamed[name]; ok {
		return i, nil
	}
	return 0, fmt.Errorf("model: there is no node %q; Nodes lists those that there are", name)
}

// resolve looks up the names of a state, whose own clip is c, and reuses b's memory.
func (m *Model) resolve(b blend, c *clip, state *State) (_ blend, err error) {
	b = blend{b.picks[:0], b.turns[:0]}
	if c != nil {
		b.picks = append(b.picks, pick{clip: c, time: state.Time, weight: 1, mask: span{0, len(m.nodes)}, last: true})
	}
	if state.Mix == nil {
		return b, nil
	}
	for i := range state.Mix.Layers {
		if b.picks, err = m.appendLayer(b.picks, &state.Mix.Layers[i]); err != nil {
			return b, err
		}
	}
	bad, found := "", false // the same each time, whatever the order of the map
	for name, q := range state.Mix.Turns {
		if node, known := m.nodeNamed[name]; known && q.Len()*0 == 0 {
			b.turns = append(b.turns, turn{node, q.Normalize()})
			for i := len(b.turns) - 1; i > 0 && b.turns[i-1].node > node; i-- { // in order, to be compared
				b.turns[i-1], b.turns[i] = b.turns[i], b.turns[i-1]
			}
		} else if !found || name < bad {
			bad, found = name, true
		}
	}
	if found {
		_, err = m.node(bad)
		return b, cmp.Or(err, fmt.Errorf("%w: the turn of %q holds a NaN or an infinity", renderer.ErrInvalidSpec, bad))
	}
	return b, nil
}

func (m *Model) appendLayer(picks []pick, layer *Layer) ([]pick, error) {
	mask, first, sum := span{0, len(m.nodes)}, len(picks), 0.0
	if layer.Bone != "" {
		node, err := m.node(layer.Bone)
		if err != nil {
			return picks, err
		}
		mask = m.nodes[node].family
	}
	for _, s := range layer.Samples {
		c, err := m.clip(s.Animation)
		if err != nil {
			return picks, err
		}
		if sum += s.Weight; s.Time*0 != 0 || sum*0 != 0 || s.Weight < 0 {
			return picks, fmt.Errorf("%w: the sample of %q has the time %v and the weight %v", renderer.ErrInvalidSpec, s.Animation, s.Time, s.Weight)
		}
		if s.Weight > 0 {
			picks = append(picks, pick{clip: c, time: s.Time, weight: s.Weight, mask: mask})
		}
	}
	for i := first; i < len(picks); i++ {
		picks[i].weight, picks[i].last = picks[i].weight/max(sum, 1), i == len(picks)-1
	}
	return picks, nil
}
