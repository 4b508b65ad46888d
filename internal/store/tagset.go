package store

import (
	"hash/maphash"
	"math"
)

// tagSet is one combination of tags, which the shapes that have it share. It is a tree
// that never changes, so the combination with one tag more shares most of it, and costs
// about the same however many there are.
type tagSet struct {
	id   uint32
	root *tagNode
	n    int
	hash uint64 // the sum of the weights
	// No slot outside [from, to) has had these tags.
	from, to uint32
}

// tagNode is a node of a treap: sorted by tag, with the heaviest on top. A tag's weight
// is its hash, so equal sets have equal trees.
type tagNode struct {
	tag         string
	weight      uint64
	left, right *tagNode
}

var weightSeed = maphash.MakeSeed()

func weigh(tag string) uint64 { return maphash.String(weightSeed, tag) }

func (t *tagSet) has(tag string) bool {
	n := t.root
	for n != nil && n.tag != tag {
		if tag < n.tag {
			n = n.left
		} else {
			n = n.right
		}
	}
	return n != nil
}

// all yields the tags, sorted.
func (t *tagSet) all(yield func(string) bool) { t.root.walk(yield) }

// reach notes that the slots from first up to end have these tags.
func (t *tagSet) reach(first, end uint32) { t.from, t.to = min(t.from, first), max(t.to, end) }

func (n *tagNode) walk(yield func(string) bool) bool {
	return n == nil || n.left.walk(yield) && yield(n.tag) && n.right.walk(yield)
}

func (n *tagNode) over(left, right *tagNode) *tagNode { return &tagNode{n.tag, n.weight, left, right} }

func (n *tagNode) outweighs(other *tagNode) bool {
	return other == nil || n.weight > other.weight || n.weight == other.weight && n.tag < other.tag
}

// toggled returns the tree with the tag of leaf put in or taken out.
func (n *tagNode) toggled(leaf *tagNode) *tagNode {
	switch {
	case n != nil && n.tag == leaf.tag:
		return joined(n.left, n.right)
	case leaf.outweighs(n):
		return leaf.over(n.split(leaf.tag))
	case leaf.tag < n.tag:
		return n.over(n.left.toggled(leaf), n.right)
	default:
		return n.over(n.left, n.right.toggled(leaf))
	}
}

// split returns the trees of what is below and above a tag that n lacks.
func (n *tagNode) split(tag string) (below, above *tagNode) {
	switch {
	case n == nil:
		return nil, nil
	case n.tag < tag:
		below, above = n.right.split(tag)
		return n.over(n.left, below), above
	default:
		below, above = n.left.split(tag)
		return below, n.over(above, n.right)
	}
}

func joined(below, above *tagNode) *tagNode {
	switch {
	case below == nil:
		return above
	case above == nil:
		return below
	case below.outweighs(above):
		return below.over(below.left, joined(below.right, above))
	default:
		return above.over(joined(below, above.left), above.right)
	}
}

func (n *tagNode) equals(other *tagNode) bool {
	return n == other || n != nil && other != nil && n.tag == other.tag && n.left.equals(other.left) && n.right.equals(other.right)
}

// tagTable holds one tagSet for each combination.
type tagTable struct {
	byHash map[uint64][]*tagSet
	count  uint32
}

// intern returns the one set that has the tags of t.
func (table *tagTable) intern(t tagSet) *tagSet {
	for _, known := range table.byHash[t.hash] {
		if known.root.equals(t.root) {
			return known
		}
	}
	if table.byHash == nil {
		table.byHash = map[uint64][]*tagSet{}
	}
	fresh := &tagSet{id: table.count, root: t.root, n: t.n, hash: t.hash, from: math.MaxUint32}
	table.byHash[t.hash], table.count = append(table.byHash[t.hash], fresh), table.count+1
	return fresh
}

// toggled returns t with a tag put in or taken out. The result is yet to be interned.
func (t *tagSet) toggled(tag string) tagSet {
	leaf := &tagNode{tag: tag, weight: weigh(tag)}
	if t.has(tag) {
		return tagSet{root: t.root.toggled(leaf), n: t.n - 1, hash: t.hash - leaf.weight}
	}
	return tagSet{root: t.root.toggled(leaf), n: t.n + 1, hash: t.hash + leaf.weight}
}
