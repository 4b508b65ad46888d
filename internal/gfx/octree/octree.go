// Package octree finds boxes by where they are.
//
//	var forest octree.Forest
//	var tree octree.Tree
//	forest.Put(&tree, id, box) // again, to move it
//	ids = forest.Within(tree, planes, ids[:0])
//
// Its trees are loose: a box lies in the one cell that has its middle, and may stick out by
// half the cell's side. So a move is a few steps, and a tree never has to be built again.
package octree

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/internal/gfx/affine"
)

// Box lies along the axes. All its numbers are finite.
type Box struct{ Middle, Half mgl32.Vec3 }

// Everywhere is the box of a thing whose place is not known.
var Everywhere = Box{Half: mgl32.Vec3{math.MaxFloat32, math.MaxFloat32, math.MaxFloat32}}

// Reach returns the greatest of the box's half sides.
func (b *Box) Reach() float32 { return larger(larger(b.Half[0], b.Half[1]), b.Half[2]) }

// larger is max without its care for NaNs, which takes time.
func larger(a, b float32) float32 {
	if a > b {
		return a
	}
	return b
}

const (
	// capacity is how many boxes that would fit a smaller cell a node holds before it splits.
	capacity = 24
	// Cells stay within these sizes, which bounds the depth of a tree.
	leastHalf, mostHalf = 1e-9, 1e15
)

// Forest holds boxes in any number of trees. Each box has a small id, and is in one tree.
// The zero Forest is empty.
type Forest struct {
	items []item // by id
	nodes []node // 0 is none
	spare int32  // the first free node; the rest follow by parent
}

// Tree names a tree of a forest. The zero Tree is empty. It is a node without a cell, which
// holds the boxes that are too large or too far for any, and has the root as its first child.
type Tree int32

// link is an id plus 1, or 0 for none.
type link uint32

type item struct {
	box        Box
	node       int32
	next, prev link
	small      bool // enough for a child of its node
}

type node struct {
	middle   mgl64.Vec3
	half     float64
	children [8]int32
	parent   int32
	tree     Tree
	first    link
	small    int32 // how many of its items are
}

func (n *node) fits(b *Box) bool {
	return float64(b.Reach()) <= n.half && math.Abs(float64(b.Middle[0])-n.middle[0]) <= n.half &&
		math.Abs(float64(b.Middle[1])-n.middle[1]) <= n.half && math.Abs(float64(b.Middle[2])-n.middle[2]) <= n.half
}

func (n *node) dwarfs(b *Box) bool { return 2*float64(b.Reach()) <= n.half && n.half > leastHalf }

// keeps reports whether an item of the node, whose box has changed, is still in the right place.
func (n *node) keeps(it *item) bool {
	return n.fits(&it.box) && n.dwarfs(&it.box) == it.small && n.below(&it.box) == 0
}

// below returns the child that a box which fits the node belongs in, if there is one.
func (n *node) below(b *Box) int32 {
	if n.children == [8]int32{} || !n.dwarfs(b) {
		return 0
	}
	index, _ := n.octant(affine.Widen(b.Middle))
	return n.children[index]
}

// octant returns which child has a point, and that child's middle.
func (n *node) octant(p mgl64.Vec3) (index int, middle mgl64.Vec3) {
	for axis, x := range n.middle {
		if middle[axis] = x - n.half/2; p[axis] >= x {
			index, middle[axis] = index|1<<axis, x+n.half/2
		}
	}
	return index, middle
}

// Put adds a box to a tree, or moves it there from wherever it was.
func (f *Forest) Put(t *Tree, id uint32, box Box) {
	if missing := int(id) + 1 - len(f.items); missing > 0 {
		f.items = append(f.items, make([]item, missing)...)
	}
	it := &f.items[id]
	if it.box = box; it.node != 0 {
		if n := &f.nodes[it.node]; n.tree == *t && n.keeps(it) {
			return
		}
		f.Remove(id)
	}
	if *t == 0 {
		*t = Tree(f.newNode(node{half: -1}))
		f.nodes[*t].tree = *t
	}
	f.sink(f.rootFor(*t, &box), id)
}

// rootFor returns the root of a tree, grown until the box fits it; or else the tree's own node.
func (f *Forest) rootFor(t Tree, b *Box) int32 {
	head, middle := int32(t), affine.Widen(b.Middle)
	if float64(b.Reach())+math.Abs(middle[0])+math.Abs(middle[1])+math.Abs(middle[2]) > mostHalf {
		return head
	}
	root := f.nodes[head].children[0]
	if root == 0 {
		root = f.newNode(node{middle: middle, half: max(float64(b.Reach()), leastHalf), parent: head, tree: t})
	}
	for !f.nodes[root].fits(b) {
		old := &f.nodes[root]
		grown := node{middle: old.middle, half: 2 * old.half, parent: head, tree: t}
		for axis, x := range old.middle {
			grown.middle[axis] += math.Copysign(old.half, middle[axis]-x)
		}
		index, _ := grown.octant(old.middle)
		grown.children[index] = root
		above := f.newNode(grown)
		f.nodes[root].parent, root = above, above
	}
	f.nodes[head].children[0] = root
	return root
}

// sink puts an item in the smallest cell there is for it, from a node down.
func (f *Forest) sink(at int32, id uint32) {
	it := &f.items[id]
	n := &f.nodes[at]
	for child := n.below(&it.box); child != 0; child = n.below(&it.box) {
		at, n = child, &f.nodes[child]
	}
	it.node, it.prev, it.next, it.small = at, 0, n.first, n.dwarfs(&it.box)
	if n.first != 0 {
		f.items[n.first-1].prev = link(id + 1)
	}
	if n.first = link(id + 1); it.small {
		if n.small++; n.small > capacity {
			f.split(at)
		}
	}
}

func (f *Forest) split(at int32) {
	for next := f.nodes[at].first; next != 0; {
		id := uint32(next - 1)
		it, n := &f.items[id], &f.nodes[at]
		if next = it.next; !it.small {
			continue
		}
		f.unlink(it)
		index, middle := n.octant(affine.Widen(it.box.Middle))
		child := n.children[index]
		if child == 0 {
			child = f.newNode(node{middle: middle, half: n.half / 2, parent: at, tree: n.tree})
			f.nodes[at].children[index] = child
		}
		f.sink(child, id)
	}
}

func (f *Forest) unlink(it *item) {
	n := &f.nodes[it.node]
	if it.prev == 0 {
		n.first = it.next
	} else {
		f.items[it.prev-1].next = it.next
	}
	if it.next != 0 {
		f.items[it.next-1].prev = it.prev
	}
	if it.node = 0; it.small {
		n.small--
	}
}

// Remove takes a box out of its tree, if it is in one.
func (f *Forest) Remove(id uint32) {
	if int(id) >= len(f.items) || f.items[id].node == 0 {
		return
	}
	at := f.items[id].node
	f.unlink(&f.items[id])
	f.prune(at)
}

// prune frees the nodes, from one up, that hold nothing; and roots that hold only one child.
func (f *Forest) prune(at int32) {
	for head := int32(f.nodes[at].tree); at != head && f.nodes[at].first == 0; {
		heir, children := int32(0), 0
		for _, child := range f.nodes[at].children {
			if child != 0 {
				heir, children = child, children+1
			}
		}
		parent := f.nodes[at].parent
		if children > 1 || children == 1 && parent != head {
			return
		}
		for i, child := range f.nodes[parent].children {
			if child == at {
				f.nodes[parent].children[i] = heir
			}
		}
		f.freeNode(at)
		if at = parent; heir != 0 {
			f.nodes[heir].parent, at = head, heir
		}
	}
}

// Fell frees a tree from which every box has been removed.
func (f *Forest) Fell(t *Tree) {
	if *t != 0 {
		f.freeNode(int32(*t))
		*t = 0
	}
}

// Clear ends all trees, and keeps the memory.
func (f *Forest) Clear() { *f = Forest{items: f.items[:0], nodes: f.nodes[:0]} }

func (f *Forest) newNode(n node) (at int32) {
	if at = f.spare; at != 0 {
		f.spare, f.nodes[at] = f.nodes[at].parent, n
		return at
	}
	if len(f.nodes) == 0 {
		f.nodes = append(f.nodes, node{})
	}
	f.nodes = append(f.nodes, n)
	return int32(len(f.nodes) - 1)
}

func (f *Forest) freeNode(at int32) { f.nodes[at], f.spare = node{parent: f.spare}, at }
