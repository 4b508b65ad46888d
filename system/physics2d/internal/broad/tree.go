package broad

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/jakecoffman/cp/v2"
)

// tree is a hierarchy of boxes.
type tree struct {
	root *node
	size int
	// strict is set once the tree has been too deep. From then on it is kept shallow.
	strict bool
	// spare is the fork that the last removal left over.
	spare *node
}

// node is a leaf, or a fork whose box holds those of its two children.
type node struct {
	box      cp.BB
	children [2]*node
	leaf     *Leaf
	parent   *node
}

// Balancing changes the order of contacts, so a tree is left alone while its depth costs
// little: up to patientDepth, and to patientWork for its depth times its size.
const patientDepth, patientWork = 256, 1 << 19

// fairDepth is how deep a tree of so many leaves may be, and count as balanced.
func fairDepth(size int) int { return 2 * bits.Len(uint(size)) }

func (t *tree) insert(leaf *node) {
	t.size++
	if t.root == nil {
		t.root, leaf.parent = leaf, nil
		return
	}
	beside, depth := t.root, 1
	for ; beside.leaf == nil; depth++ {
		beside.box = beside.box.Merge(leaf.box)
		beside = beside.childFor(leaf.box)
	}
	fork := t.spare
	if t.spare = nil; fork == nil {
		fork = new(node)
	}
	t.replace(beside, fork)
	fork.join(leaf, beside)

	switch {
	case depth <= fairDepth(t.size):
	case t.strict:
		t.rebuild(lopsidedAbove(leaf))
	case depth > min(patientDepth, patientWork/t.size):
		t.strict = true
		t.rebuild(t.root)
	}
}

// childFor returns the child that grows the least by taking in the box, or else the nearer.
func (n *node) childFor(box cp.BB) *node {
	a, b := n.children[0], n.children[1]
	inA, inB := b.box.Area()+a.box.MergedArea(box), a.box.Area()+b.box.MergedArea(box)
	if inA == inB {
		inA, inB = a.box.Proximity(box), b.box.Proximity(box)
	}
	if inB < inA {
		return b
	}
	return a
}

func (t *tree) remove(leaf *node) {
	t.size--
	fork := leaf.parent
	if fork == nil {
		t.root = nil
		return
	}
	t.replace(fork, leaf.sibling())
	for n := fork.parent; n != nil; n = n.parent {
		box := n.children[0].box.Merge(n.children[1].box)
		if box == n.box {
			break
		}
		n.box = box
	}
	*fork = node{}
	t.spare, leaf.parent = fork, nil
}

func (t *tree) replace(old, with *node) {
	switch with.parent = old.parent; {
	case old.parent == nil:
		t.root = with
	case old.parent.children[0] == old:
		old.parent.children[0] = with
	default:
		old.parent.children[1] = with
	}
}

func (n *node) join(a, b *node) {
	n.children, n.box = [2]*node{a, b}, a.box.Merge(b.box)
	a.parent, b.parent = n, n
}

func (n *node) sibling() *node {
	if both := &n.parent.children; both[0] != n {
		return both[0]
	}
	return n.parent.children[1]
}

func (n *node) count() int {
	if n.leaf != nil {
		return 1
	}
	return n.children[0].count() + n.children[1].count()
}

// lopsidedAbove returns the lowest fork for whose size the leaf lies too deep.
func lopsidedAbove(leaf *node) *node {
	n := leaf
	for size, depth := 1, 0; depth <= fairDepth(size) && n.parent != nil; depth++ {
		size += n.sibling().count()
		n = n.parent
	}
	return n
}

// rebuild balances all that is below a fork, which keeps its place and its box.
func (t *tree) rebuild(top *node) {
	size := top.count()
	leaves, forks := make([]*node, 0, size), append(make([]*node, 0, size-1), top)
	for i := 0; i < len(forks); i++ {
		for _, child := range forks[i].children {
			if child.leaf != nil {
				leaves = append(leaves, child)
			} else {
				forks = append(forks, child)
			}
		}
	}
	build(leaves, forks)
}

// build halves the leaves along the axis on which they are spread the most. It takes one
// fork fewer than leaves, and makes the first the top.
func build(leaves, forks []*node) *node {
	if len(leaves) == 1 {
		return leaves[0]
	}
	spread := cp.NewBBForCircle(leaves[0].box.Center(), 0)
	for _, n := range leaves[1:] {
		spread = spread.Expand(n.box.Center())
	}
	order := func(a, b *node) int { return cmp.Compare(a.box.L+a.box.R, b.box.L+b.box.R) }
	if spread.T-spread.B > spread.R-spread.L {
		order = func(a, b *node) int { return cmp.Compare(a.box.B+a.box.T, b.box.B+b.box.T) }
	}
	slices.SortFunc(leaves, order)
	half := len(leaves) / 2
	forks[0].join(build(leaves[:half], forks[1:half]), build(leaves[half:], forks[half:]))
	return forks[0]
}

// search visits the leaves at or below n, which may be nil, whose boxes meet the box.
func (n *node) search(box *cp.BB, visit func(*Leaf)) {
	for ; n != nil && box.Intersects(n.box); n = n.children[1] {
		if n.leaf != nil {
			visit(n.leaf)
			return
		}
		n.children[0].search(box, visit)
	}
}

func (t *tree) shapes(box cp.BB, visit func(*cp.Shape)) {
	t.root.search(&box, func(l *Leaf) {
		if l.Shape.BB().Intersects(box) {
			visit(l.Shape)
		}
	})
}
