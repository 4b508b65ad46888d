package broad

// pair is two leaves whose boxes meet. It is in a list of each, and is visited in the
// second one's turn.
type pair struct {
	sides [2]side
	hint  uint32
}

type side struct {
	leaf *Leaf
	next *pair
	// from is what points to the pair in this list.
	from **pair
}

func (x *Index) link(first, second *Leaf) {
	p := x.spare
	if p == nil {
		p = new(pair)
	}
	x.spare, p.hint = p.sides[0].next, 0
	for i, l := range [...]*Leaf{first, second} {
		next := l.pairs[i]
		p.sides[i], l.pairs[i] = side{l, next, &l.pairs[i]}, p
		if next != nil {
			next.sides[i].from = &p.sides[i].next
		}
	}
}

func (x *Index) unlink(p *pair) {
	for i, s := range p.sides {
		if *s.from = s.next; s.next != nil {
			s.next.sides[i].from = s.from
		}
	}
	*p = pair{}
	p.sides[0].next, x.spare = x.spare, p
}

func (x *Index) visitBelow(n *node, visit Visit) {
	for ; n.leaf == nil; n = n.children[1] {
		x.visitBelow(n.children[0], visit)
	}
	if n.leaf.placed == x.now {
		x.pairUp(n.leaf, visit)
		return
	}
	for p := n.leaf.pairs[1]; p != nil; p = p.sides[1].next {
		p.hint = visit(p.sides[0].leaf.Shape, n.leaf.Shape, p.hint)
	}
}

// pairUp finds the pairs of a leaf that has just been placed. It visits those whose other
// side has had its turn or has none, unless visit is nil.
func (x *Index) pairUp(l *Leaf, visit Visit) {
	later := func(other *Leaf) { x.link(l, other) }
	earlier := func(other *Leaf) {
		if other.placed < l.placed { // otherwise it has made the pair in its own turn
			x.link(other, l)
		}
		if visit != nil {
			visit(l.Shape, other.Shape, 0)
		}
	}
	box := &l.node.box
	if l.tree == &x.fixed {
		x.moving.root.search(box, later)
		return
	}
	x.fixed.root.search(box, earlier)
	for n := &l.node; n.parent != nil; n = n.parent {
		if both := &n.parent.children; n == both[0] {
			both[1].search(box, later)
		} else {
			both[0].search(box, earlier)
		}
	}
}
