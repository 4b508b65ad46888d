package broad

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

type box struct{ low, high mgl64.Vec3 }

func boxOf(b *Bounds) box {
	grown := b.Grown(b.Slack())
	return box{b.Middle.Sub(grown.Half), b.Middle.Add(grown.Half)}
}

func (b *box) join(o *box) {
	for i := range 3 {
		if o.low[i] < b.low[i] {
			b.low[i] = o.low[i]
		}
		if o.high[i] > b.high[i] {
			b.high[i] = o.high[i]
		}
	}
}

// growth is by how much b's sides, added up, would grow in joining o.
func (b *box) growth(o *box) (sum float64) {
	for i := range 3 {
		sum += max(b.low[i]-o.low[i], 0) + max(o.high[i]-b.high[i], 0)
	}
	return sum
}

// tree is a tree of boxes. A branch that has grown lopsided is built anew, so no order of adding makes it
// deep. Node 0 is none.
type tree struct {
	nodes  []node
	kin    []kin // by node
	free   []int32
	root   int32
	edits  uint64
	leaves []int32 // by id
	// waiting are leaves that the next search takes in, since many at once make a better tree sooner.
	waiting []int32

	stack  []int32
	visits []visit
	twigs  []twig
}

// node is a leaf if left is 0. Then right is its id.
type node struct {
	box
	tags        Tags
	left, right int32
}

// kin is what no search reads of a node.
type kin struct {
	parent, leaves int32
	waits          int32 // its place in waiting, from 1
}

func (t *tree) empty() bool { return t.root == 0 && len(t.waiting) == 0 }

func (t *tree) newNode() int32 {
	if last := len(t.free) - 1; last >= 0 {
		n := t.free[last]
		t.free = t.free[:last]
		return n
	}
	if len(t.nodes) == 0 { // Node 0 is none.
		t.nodes, t.kin = make([]node, 1), make([]kin, 1)
	}
	t.nodes, t.kin = append(t.nodes, node{}), append(t.kin, kin{})
	return int32(len(t.nodes) - 1)
}

func (t *tree) add(id int32, b box, tags Tags) {
	n := t.newNode()
	t.edits++
	t.waiting = append(t.waiting, n)
	t.nodes[n], t.kin[n] = node{box: b, tags: tags, right: id}, kin{leaves: 1, waits: int32(len(t.waiting))}
	*slot(&t.leaves, id) = n
}

func (t *tree) remove(id int32) {
	n := *slot(&t.leaves, id)
	if n == 0 {
		return
	}
	t.edits++
	t.leaves[id], t.free = 0, append(t.free, n)
	switch k := t.kin[n]; {
	case k.waits != 0:
		last := t.waiting[len(t.waiting)-1]
		t.waiting[k.waits-1], t.kin[last].waits = last, k.waits
		t.waiting = t.waiting[:len(t.waiting)-1]
	case k.parent == 0:
		t.root = 0
	default:
		fork, above := &t.nodes[k.parent], t.kin[k.parent].parent
		t.hang(fork.left^fork.right^n, above, k.parent)
		t.free = append(t.free, k.parent)
		t.refitFrom(above)
	}
}

// hang puts n below a parent, in the place of old.
func (t *tree) hang(n, parent, old int32) {
	switch t.kin[n].parent = parent; {
	case parent == 0:
		t.root = n
	case t.nodes[parent].left == old:
		t.nodes[parent].left = n
	default:
		t.nodes[parent].right = n
	}
}

func (t *tree) fork(left, right int32) int32 {
	n := t.newNode()
	t.nodes[n].left, t.nodes[n].right, t.kin[n] = left, right, kin{}
	t.kin[left].parent, t.kin[right].parent = n, n
	t.refit(n)
	return n
}

func (t *tree) refit(n int32) {
	at := &t.nodes[n]
	left, right := &t.nodes[at.left], &t.nodes[at.right]
	at.box, at.tags = left.box, left.tags|right.tags
	at.join(&right.box)
	t.kin[n].leaves = t.kin[at.left].leaves + t.kin[at.right].leaves
}

// refitFrom refits n and its ancestors, and returns the highest that is lopsided, or 0.
func (t *tree) refitFrom(n int32) (lopsided int32) {
	for ; n != 0; n = t.kin[n].parent {
		t.refit(n)
		if at := &t.nodes[n]; 8*min(t.kin[at.left].leaves, t.kin[at.right].leaves) < t.kin[n].leaves {
			lopsided = n
		}
	}
	return lopsided
}

// admit takes in the leaves that wait.
func (t *tree) admit() {
	waiting := t.waiting
	t.waiting = waiting[:0]
	for _, n := range waiting {
		t.kin[n].waits = 0
	}
	if 2*len(waiting) > int(t.kin[t.root].leaves) {
		t.rebuild(t.root, waiting)
		return
	}
	for _, n := range waiting {
		t.insert(n)
	}
}

func (t *tree) insert(leaf int32) {
	n, b := t.root, t.nodes[leaf].box
	for at := &t.nodes[n]; at.left != 0; at = &t.nodes[n] {
		left, right := t.nodes[at.left].growth(&b), t.nodes[at.right].growth(&b)
		if n = at.right; left < right || left == right && t.kin[at.left].leaves < t.kin[at.right].leaves {
			n = at.left
		}
	}
	parent := t.kin[n].parent
	t.hang(t.fork(n, leaf), parent, n)
	if lopsided := t.refitFrom(parent); lopsided != 0 {
		t.rebuild(lopsided, nil)
	}
}

// twig is a leaf while a branch is built.
type twig struct {
	at   mgl64.Vec3
	node int32
}

// rebuild builds a branch anew, with more leaves. For an empty tree the branch is 0.
func (t *tree) rebuild(branch int32, more []int32) {
	parent := t.kin[branch].parent
	if t.twigs = t.twigs[:0]; branch != 0 {
		t.strip(branch)
	}
	for _, n := range more {
		t.strip(n)
	}
	t.hang(t.build(t.twigs), parent, branch)
}

func (t *tree) strip(n int32) {
	at := &t.nodes[n]
	if at.left == 0 {
		t.twigs = append(t.twigs, twig{at.low.Add(at.high), n})
		return
	}
	t.strip(at.left)
	t.strip(at.right)
	t.free = append(t.free, n)
}

func (t *tree) build(twigs []twig) int32 {
	if len(twigs) == 1 {
		return twigs[0].node
	}
	half := split(twigs)
	return t.fork(t.build(twigs[:half]), t.build(twigs[half:]))
}

// split parts twigs across the middle of their longest side, or in halves if that would be too uneven.
func split(twigs []twig) (first int) {
	all := box{twigs[0].at, twigs[0].at}
	for i := range twigs {
		all.join(&box{twigs[i].at, twigs[i].at})
	}
	size := all.high.Sub(all.low)
	axis := longest(&size)
	middle := (all.low[axis] + all.high[axis]) / 2
	for i := range twigs {
		if twigs[i].at[axis] < middle {
			twigs[i], twigs[first] = twigs[first], twigs[i]
			first++
		}
	}
	if 4*min(first, len(twigs)-first) >= len(twigs) {
		return first
	}
	slices.SortFunc(twigs, func(a, b twig) int { return cmp.Compare(a.at[axis], b.at[axis]) })
	return len(twigs) / 2
}

func longest(v *mgl64.Vec3) (axis int) {
	for i := range v {
		if v[i] > v[axis] {
			axis = i
		}
	}
	return axis
}
