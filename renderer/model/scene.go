package model

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"

	"github.com/orrery-ecs/orrery/internal/gfx/affine"
	"github.com/orrery-ecs/orrery/renderer"
)

// sceneRoots returns the roots of the default scene, of the first, or of all nodes.
func (l *loader) sceneRoots() ([]int, error) {
	index := 0
	if l.doc.Scene != nil {
		index = *l.doc.Scene
	} else if len(l.doc.Scenes) == 0 {
		return l.model.order, nil
	}
	scene, err := item(l.doc.Scenes, index, "scene")
	if err != nil {
		return nil, err
	}
	for _, root := range scene.Nodes {
		if _, err := item(l.doc.Nodes, root, "node"); err != nil {
			return nil, within("scene", index, err)
		}
	}
	return scene.Nodes, nil
}

// readScene finds the nodes that show, and adds their triangles.
func (l *loader) readScene() error {
	roots, err := l.sceneRoots()
	if err != nil {
		return err
	}
	m, shown := &l.model, make([]bool, len(l.doc.Nodes))
	for _, root := range roots {
		shown[root] = true
	}
	for _, i := range m.order {
		if parent := m.nodes[i].parent; shown[i] || parent != noParent && shown[parent] {
			shown[i], l.shown = true, append(l.shown, i)
			if err := l.addParts(i, true); err != nil {
				return within("node", i, err)
			}
		}
	}
	return nil
}

func (l *loader) readLines() error {
	triangles := len(l.model.parts)
	for _, i := range l.shown {
		if !l.spare(always, "some points or lines are not drawn", within("node", i, l.addParts(i, false))) {
			l.meshes[meshKey{index: *l.doc.Nodes[i].Mesh}] = nil // so that its other nodes do not try again
		}
	}
	if l.model.onlyLines = triangles == 0; len(l.model.parts) > triangles {
		l.warn(withoutLines, "points and lines are not drawn")
	}
	return nil
}

func (l *loader) needContent() error {
	switch m := &l.model; {
	case len(m.parts)+len(m.lights)+len(m.cameras) > 0:
		return nil
	case len(m.warnings) > 0:
		return errors.New("its scene has no triangles to show: " + m.warnings[0].text)
	default:
		return errors.New("its scene has no triangles to show")
	}
}

// partSize is about what a mesh costs an adapter, in bytes.
const partSize = 1024

// addParts adds a node's triangles, or its lines and points.
func (l *loader) addParts(index int, triangles bool) error {
	n := l.doc.Nodes[index]
	if n.Mesh == nil {
		return nil
	}
	primitives, err := l.mesh(meshKey{*n.Mesh, triangles})
	if err != nil {
		return err
	}
	if err := l.take(int64(len(primitives)), partSize); err != nil {
		return err
	}
	for _, p := range primitives {
		next := part{primitive: p, node: index, shaped: p.geometry, rest: p.geometry}
		if n.Skin != nil && len(p.influences) > 0 {
			if err := l.bind(&next, *n.Skin); err != nil {
				return err
			}
		}
		l.model.parts = append(l.model.parts, next)
	}
	return nil
}

// settleParts works out how each part stands in each look, with its default weights.
func (l *loader) settleParts() error {
	for i := range l.model.parts {
		p := &l.model.parts[i]
		weights := l.model.nodes[p.node].morphs.of(l.model.weights)
		if len(p.targets) == 0 || !slices.ContainsFunc(weights, func(w float32) bool { return w != 0 }) {
			weights = nil
		}
		if weights != nil {
			l.spare(always, "the default weights of morph targets are not applied", within("node", p.node, l.settle(p, classic, weights)))
		}
		p.shaped[physical], p.rest[physical] = p.shaped[classic], p.rest[classic]
		if p.geometry[physical] != p.geometry[classic] {
			l.spare(withPBR, "UVs and tangents are not used", within("node", p.node, l.settle(p, physical, weights)))
		}
	}
	return nil
}

// settle changes nothing if it fails.
func (l *loader) settle(p *part, look look, weights []float32) error {
	shaped := p.geometry[look]
	if weights == nil && p.skin == nil {
		p.shaped[look], p.rest[look] = shaped, shaped
		return nil
	}
	if err := l.take(int64(len(shaped.Positions)), 2*deformedSize); err != nil {
		return err
	}
	if weights != nil {
		shaped = deformable(shaped)
		p.morph(shaped, p.geometry[look], weights)
	}
	rest := shaped
	if p.skin != nil {
		rest = deformable(shaped)
		p.bend(rest, shaped, &p.skin.rest)
	}
	if !finite(rest) {
		return errors.New("a vertex moves too far to draw")
	}
	p.shaped[look], p.rest[look] = shaped, rest
	return nil
}

func finite(g *renderer.Geometry) bool {
	return !slices.ContainsFunc(g.Positions, func(v [3]float32) bool { return affine.Widen(v).Len()*0 != 0 })
}

// readCopies repeats the parts of the nodes that have EXT_mesh_gpu_instancing.
func (l *loader) readCopies() error {
	var all []part
	for rest := l.model.parts; len(rest) > 0; {
		node, count := rest[0].node, 1
		for count < len(rest) && rest[count].node == node {
			count++
		}
		parts := rest[:count]
		rest = rest[count:]
		offsets, err := l.offsets(parts)
		if err = within("node", node, err); err != nil && l.requires(copiesExtension) {
			return err
		}
		if !l.spare(always, "the instances of "+copiesExtension+" are shown as one", err) || offsets == nil {
			all = append(all, parts...)
			continue
		}
		for _, p := range parts {
			for i := range offsets {
				p.offset = &offsets[i]
				all = append(all, p)
				l.pace.every(i)
			}
		}
	}
	l.model.parts = all
	return nil
}

// offsets returns where the copies of one node's parts stand, or nil if it has none.
func (l *loader) offsets(parts []part) ([]mgl64.Mat4, error) {
	var copies struct{ Attributes gltf.PrimitiveAttributes }
	index := parts[0].node
	if err := extension(l.doc.Nodes[index].Extensions, copiesExtension, &copies); err != nil || copies.Attributes == nil {
		return nil, err
	}
	var columns [len(trs{})]table
	count := 0
	for i, name := range [...]string{gltf.TRSTranslation: "TRANSLATION", gltf.TRSRotation: "ROTATION", gltf.TRSScale: "SCALE"} {
		var err error
		if columns[i], err = l.attribute(&gltf.Primitive{Attributes: copies.Attributes}, name, count, typeOf(gltf.TRSProperty(i))); err != nil {
			return nil, err
		}
		count = max(count, columns[i].count)
	}
	for _, p := range parts {
		size := partSize
		if p.skin != nil {
			return nil, errors.New("it has a skin, which its joints place")
		}
		if len(p.targets) > 0 && l.model.nodes[index].morphs.count > 0 { // Each copy may come to need geometry of its own.
			size += p.morphedSize()
		}
		if err := l.take(int64(count), size); err != nil || count == 0 {
			return nil, err
		}
	}
	offsets := make([]mgl64.Mat4, count)
	for i := range offsets {
		t := trs{gltf.TRSRotation: {0, 0, 0, 1}, gltf.TRSScale: {1, 1, 1}}
		for j, column := range columns {
			if column.count > 0 {
				t[j] = column.vector(i)
			}
		}
		offsets[i] = t.matrix()
		if placed := l.model.rest[index].Mul4(offsets[i]); !drawable(&placed) {
			return nil, fmt.Errorf("instance %d is too large to draw", i)
		}
		l.pace.every(i)
	}
	return offsets, nil
}
