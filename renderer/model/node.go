package model

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"

	"github.com/orrery-ecs/orrery/internal/gfx/affine"
)

const noParent = -1

type node struct {
	name   string
	parent int
	local  mgl64.Mat4
	trs    trs  // local, as an animation overrides it
	morphs span // in a list of weights
	family span // it and its descendants, if the nodes were listed depth first
}

// trs is a translation, a rotation (x, y, z, w) and a scale, indexed by gltf.TRSProperty.
type trs [3]mgl64.Vec4

func (t *trs) matrix() mgl64.Mat4 {
	r := t[gltf.TRSRotation]
	m := mgl64.Quat{W: r[3], V: r.Vec3()}.Normalize().Mat4()
	for i := range 12 {
		m[i] *= t[gltf.TRSScale][i/4]
	}
	copy(m[12:15], t[gltf.TRSTranslation][:3])
	return m
}

func newNode(n *gltf.Node) node {
	if n.MatrixOrDefault() == gltf.DefaultMatrix {
		t := trs{mgl64.Vec3(n.Translation).Vec4(0), n.Rotation, mgl64.Vec3(n.Scale).Vec4(0)}
		return node{name: n.Name, parent: noParent, local: t.matrix(), trs: t}
	}
	m := mgl64.Mat4(n.Matrix)
	m.SetRow(3, mgl64.Vec4{0, 0, 0, 1})
	x, y, z := mgl64.Extract3DScale(m)
	x = math.Copysign(x, m.Det())
	q := mgl64.QuatIdent()
	if x*y*z != 0 {
		q = mgl64.Mat4ToQuat(m.Mul4(mgl64.Scale3D(1/x, 1/y, 1/z)))
	}
	return node{name: n.Name, parent: noParent, local: m, trs: trs{m.Col(3), q.V.Vec4(q.W), {x, y, z}}}
}

// pose writes the matrix from each node to the model's space. A nil clip is the rest pose.
func (m *Model) pose(matrices []mgl64.Mat4, c *clip, time float64) {
	for i := range m.nodes {
		matrices[i] = m.nodes[i].local
	}
	if c != nil {
		for i := range c.tracks {
			t := &c.tracks[i]
			matrices[t.node] = t.sample(m.nodes[t.node].trs, time)
		}
	}
	for _, i := range m.order {
		if parent := m.nodes[i].parent; parent != noParent {
			affine.Prepend(&matrices[i], &matrices[parent])
		}
	}
}

// readNodes reads all nodes, since a joint need not be in the scene.
func (l *loader) readNodes() error {
	m, nodes := &l.model, l.doc.Nodes
	if err := l.take(int64(len(nodes)), 512); err != nil {
		return err
	}
	m.nodes, m.rest = make([]node, len(nodes)), make([]mgl64.Mat4, len(nodes))
	for i := range nodes {
		n, err := item(nodes, i, "node")
		if err != nil {
			return err
		}
		m.nodes[i] = newNode(n)
	}
	m.nodeNamed = nameNodes(m.nodes)
	if err := l.linkNodes(); err != nil {
		return err
	}
	m.findFamilies()
	m.pose(m.rest, nil, 0)
	for _, i := range m.order {
		if !drawable(&m.rest[i]) {
			return fmt.Errorf("node %d: its transform is too large to draw", i)
		}
	}
	return nil
}

// nameNodes makes the names unique, and returns their nodes. A name in the file stays with the
// first node that has it.
func nameNodes(nodes []node) map[string]int {
	owners := make(map[string]int, len(nodes))
	for i := len(nodes) - 1; i >= 0; i-- {
		owners[nodes[i].name] = i
	}
	for i := range nodes {
		name := cmp.Or(nodes[i].name, strconv.Itoa(i))
		for owner, taken := owners[name]; taken && owner != i; owner, taken = owners[name] {
			name += "." + strconv.Itoa(i)
		}
		nodes[i].name, owners[name] = name, i
	}
	delete(owners, "")
	return owners
}

func (m *Model) findFamilies() {
	for _, i := range slices.Backward(m.order) {
		n := &m.nodes[i]
		if n.family.count++; n.parent != noParent {
			m.nodes[n.parent].family.count += n.family.count
		}
	}
	free := make([]int, 1+len(m.nodes)) // by parent, from noParent on: where its next child goes
	for _, i := range m.order {
		n := &m.nodes[i]
		n.family.start = free[1+n.parent]
		free[1+n.parent], free[1+i] = n.family.start+n.family.count, n.family.start+1
	}
}

// drawable reports whether a matrix is finite, with room to spare in a float32.
func drawable(m *mgl64.Mat4) bool {
	var sum float64
	for _, x := range m {
		sum += math.Abs(x)
	}
	return sum <= 1e18
}

// linkNodes finds parents and an order, without recursion, as a tree may be deep.
func (l *loader) linkNodes() error {
	m := &l.model
	for i, n := range l.doc.Nodes {
		for _, child := range n.Children {
			if _, err := item(l.doc.Nodes, child, "node"); err != nil {
				return within("children of node", i, err)
			}
			if other := m.nodes[child].parent; other != noParent {
				return fmt.Errorf("node %d is a child of both node %d and node %d; nodes must form trees, with no cycle", child, other, i)
			}
			m.nodes[child].parent = i
		}
	}
	for i, n := range m.nodes {
		if n.parent == noParent {
			m.order = append(m.order, i)
		}
	}
	reached := make([]bool, len(m.nodes))
	for next := 0; next < len(m.order); next++ {
		reached[m.order[next]] = true
		m.order = append(m.order, l.doc.Nodes[m.order[next]].Children...)
	}
	if i := slices.Index(reached, false); i >= 0 {
		for range m.nodes { // It may only hang from the cycle.
			i = m.nodes[i].parent
		}
		return fmt.Errorf("node %d is its own ancestor; nodes must form trees, with no cycle", i)
	}
	return nil
}
