package model

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/qmuntal/gltf"

	"github.com/orrery-ecs/orrery/internal/gfx/affine"
	"github.com/orrery-ecs/orrery/renderer"
)

// MorphTargets returns the names of the morph targets, which Blender calls shape keys, for
// [Morphs]. One that the file leaves unnamed is called by its number in its mesh, "0" for the
// first. Meshes may share a name.
func (m *Model) MorphTargets() []string { return slices.Clone(m.targets) }

// target is a morph target of a primitive. It lists only the vertices that it changes.
type target struct{ positions, normals, tangents []shift }

type shift struct {
	vertex uint32
	by     [3]float32
}

// span is a part of a list of weights.
type span struct{ start, count int }

func (s span) of(weights []float32) []float32 { return weights[s.start:][:s.count] }

// morphTrack is how a clip changes the weights of one node.
type morphTrack struct {
	node int
	keys curve
}

// morph writes from, with the targets added by their weights, to out, which is deformable(from).
func (p *primitive) morph(out, from *renderer.Geometry, weights []float32) {
	copy(out.Positions, from.Positions)
	copy(out.Normals, from.Normals)
	copy(out.Tangents, from.Tangents)
	var turned bool
	for i, t := range p.targets {
		w := weights[i]
		if w == 0 {
			continue
		}
		for _, s := range t.positions {
			s.addTo(&out.Positions[s.vertex], w)
		}
		for _, s := range t.normals {
			s.addTo(&out.Normals[s.vertex], w)
		}
		for j := 0; j < len(t.tangents) && len(out.Tangents) > 0; j++ {
			t.tangents[j].addTo((*[3]float32)(out.Tangents[t.tangents[j].vertex][:]), w)
		}
		turned = turned || len(t.normals)+len(t.tangents) > 0
	}
	if p.flat && p.isTriangles() {
		flatten(out)
	}
	if !turned {
		return
	}
	for i, n := range out.Normals {
		out.Normals[i] = direction(affine.Widen(n))
	}
	for i := range out.Tangents {
		out.Tangents[i] = tangent(out.Tangents[i][:])
	}
}

// morphedSize is about the bytes that a part takes once it is morphed: for geometry of its own,
// and for the adapter's copy of that.
func (p *primitive) morphedSize() int {
	g := p.geometry[classic]
	return (deformedSize+vertexSize)*len(g.Positions) + 4*len(g.Indices)
}

func (s *shift) addTo(v *[3]float32, weight float32) {
	v[0], v[1], v[2] = v[0]+weight*s.by[0], v[1]+weight*s.by[1], v[2]+weight*s.by[2]
}

// readMorphs reads the targets of primitives, the weights of nodes, and their animations.
func (l *loader) readMorphs() error {
	const lost = "some morph targets are not applied"
	for i := range l.origins {
		targets, err := l.targets(&l.origins[i])
		if l.spare(always, lost, err) {
			l.origins[i].targets = targets
		}
	}
	m := &l.model
	counts := map[int]int{}  // of targets, by node
	sizes := map[int]int64{} // by mesh: what morphing takes, at all its nodes together
	for _, p := range m.parts {
		if len(p.targets) > 0 {
			counts[p.node] = max(counts[p.node], len(p.targets))
			sizes[*l.doc.Nodes[p.node].Mesh] += int64(p.morphedSize())
		}
	}
	var fits map[int]bool   // by mesh
	rigid := map[int]bool{} // the nodes that show, and have no targets
	for _, i := range l.shown {
		if counts[i] == 0 {
			rigid[i] = true
			continue
		}
		mesh := *l.doc.Nodes[i].Mesh
		if ok, _ := cached(&fits, mesh, func() (bool, error) {
			return l.spare(always, lost, within("mesh", mesh, l.take(sizes[mesh], 1))), nil
		}); ok {
			l.spare(always, lost, within("node", i, l.addWeights(i, counts[i])))
		}
	}
	for i, source := range l.doc.Animations {
		for j, channel := range source.Channels {
			l.spare(always, "some weights are not animated", within("animation", i, within("channel", j, l.addMorphTrack(&m.clips[i], source, channel, rigid))))
		}
	}
	return nil
}

func (l *loader) targets(o *origin) ([]target, error) {
	if err := l.take(int64(len(o.source.Targets)), 128); err != nil {
		return nil, err
	}
	var all []target
	for i, attributes := range o.source.Targets {
		for name := range attributes {
			if strings.HasPrefix(name, "COLOR_") || strings.HasPrefix(name, "TEXCOORD_") {
				l.warn(always, "morph targets do not change colours or UVs")
			}
		}
		var t target
		var errs [3]error
		t.positions, errs[0] = l.shifts(o, attributes, gltf.POSITION)
		if !o.flat {
			t.normals, errs[1] = l.shifts(o, attributes, gltf.NORMAL)
		}
		if len(o.geometry[physical].Tangents) > 0 {
			t.tangents, errs[2] = l.shifts(o, attributes, gltf.TANGENT)
		}
		if err := errors.Join(errs[:]...); err != nil {
			return nil, within("target", i, err)
		}
		all = append(all, t)
	}
	return all, nil
}

func (l *loader) shifts(o *origin, target gltf.PrimitiveAttributes, name string) (all []shift, _ error) {
	t, err := l.attribute(&gltf.Primitive{Attributes: target}, name, o.count, gltf.AccessorVec3)
	if err != nil || t.count == 0 {
		return nil, err
	}
	if err := l.take(int64(len(o.used)), 1); err != nil { // This bounds the work of looking.
		return nil, err
	}
	moved := 0
	for _, from := range o.used {
		if [3]float32(t.row(int(from))) != [3]float32{} {
			moved++
		}
	}
	if err := l.take(int64(moved), 16); err != nil {
		return nil, err
	}
	all = make([]shift, 0, moved)
	for i, from := range o.used {
		if by := [3]float32(t.row(int(from))); by != [3]float32{} {
			all = append(all, shift{uint32(i), by})
		}
	}
	return all, nil
}

// addWeights gives a node a span of weights, with their names and defaults.
func (l *loader) addWeights(index, count int) error {
	m, n := &l.model, l.doc.Nodes[index]
	mesh := l.doc.Meshes[*n.Mesh]
	if err := l.take(int64(count), 64); err != nil {
		return err
	}
	defaults := n.Weights
	if len(defaults) == 0 {
		defaults = mesh.Weights
	}
	names, _ := cached(&l.targetNames, *n.Mesh, func() ([]string, error) { return targetNames(mesh), nil })
	if m.named == nil {
		m.named = map[string][]int{}
	}
	m.nodes[index].morphs = span{len(m.weights), count}
	for i := range count {
		name := cmp.Or(orZero(names, i), strconv.Itoa(i))
		if m.named[name] == nil {
			m.targets = append(m.targets, name)
		}
		m.named[name] = append(m.named[name], len(m.weights))
		m.weights = append(m.weights, float32(orZero(defaults, i)))
	}
	return nil
}

// targetNames reads what exporters have agreed on. Extras may hold anything else.
func targetNames(mesh *gltf.Mesh) []string {
	var extras struct{ TargetNames []string }
	if data, err := json.Marshal(mesh.Extras); err != nil || json.Unmarshal(data, &extras) != nil {
		return nil
	}
	return extras.TargetNames
}

func orZero[T any](list []T, i int) (v T) {
	if i < len(list) {
		v = list[i]
	}
	return v
}

func (l *loader) addMorphTrack(c *clip, source *gltf.Animation, channel *gltf.AnimationChannel, rigid map[int]bool) error {
	if channel.Target.Node == nil || channel.Target.Path != gltf.TRSWeights {
		return nil
	}
	node := *channel.Target.Node
	if _, err := item(l.doc.Nodes, node, "node"); err != nil {
		return err
	}
	if rigid[node] {
		return fmt.Errorf("node %d has no morph targets", node)
	}
	count := l.model.nodes[node].morphs.count
	if count == 0 { // It does not show, or its targets are left out.
		return nil
	}
	keys, err := l.curve(source, channel, count)
	if err == nil {
		c.morphs = append(c.morphs, morphTrack{node, keys})
		c.Duration = max(c.Duration, float64(keys.times[len(keys.times)-1]))
	}
	return err
}
