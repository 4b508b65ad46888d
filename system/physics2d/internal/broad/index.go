// Package broad finds the shapes that may touch. It stands in for the engine's own index,
// whose trees never balance themselves, and which looks over the whole space to remove
// one shape.
//
// The solver's result depends on the order in which it is given contacts, and recorded
// runs depend on that result. So the order here is the engine's, until a tree has grown
// so deep that it must be balanced.
package broad

import "github.com/jakecoffman/cp/v2"

// Index holds shapes, and remembers which of them are near each other.
type Index struct {
	fixed, moving tree
	// movers has the leaves of moving, in the order in which they are brought up to date.
	movers *cp.HashSet[*Leaf, *Leaf]
	added  cp.HashValue
	// now counts the searches for pairs.
	now   uint64
	spare *pair
}

// Leaf is a shape's place in an [Index].
type Leaf struct {
	// Shape is nil once it has been removed.
	Shape *cp.Shape

	node node
	tree *tree
	// number is its key among the movers. The shape's own may be changed.
	number cp.HashValue
	// placed is when it was last put into its tree, and so lost its pairs.
	placed uint64
	// pairs has the newest pair in which it is the first side, and the second.
	pairs [2]*pair
}

// Visit is given two shapes that may touch. What it returns is the hint for the same two
// in the next step.
type Visit func(a, b *cp.Shape, hint uint32) uint32

// New returns an empty Index.
func New() *Index {
	return &Index{movers: cp.NewHashSet(func(a, b *Leaf) bool { return a == b })}
}

// Add takes in a shape, and numbers it for the engine.
func (x *Index) Add(shape *cp.Shape) *Leaf {
	x.added++
	shape.SetHashId(x.added)
	shape.CacheBB()
	l := &Leaf{Shape: shape, tree: &x.fixed, number: x.added}
	l.node.leaf = l
	if shape.Body().GetType() != cp.BODY_STATIC {
		l.tree = &x.moving
		x.movers.Insert(x.added, l, func(l *Leaf) *Leaf { return l })
	}
	x.place(l)
	x.pairUp(l, nil)
	x.now++
	return l
}

// Remove takes a shape out.
func (x *Index) Remove(l *Leaf) {
	if l.tree == &x.moving {
		x.movers.Remove(l.number, l)
	}
	x.lift(l)
	l.Shape = nil
}

// Moved takes up that a shape's body has been put elsewhere.
func (x *Index) Moved(l *Leaf) {
	if x.follow(l) {
		x.pairUp(l, nil)
	}
	x.now++
}

// Pairs follows the moving bodies, and visits each two shapes that may touch.
func (x *Index) Pairs(visit Visit) {
	if x.moving.root == nil {
		return
	}
	x.movers.Each(func(l *Leaf) { x.follow(l) })
	x.visitBelow(x.moving.root, visit)
	x.now++
}

// Fixed visits the shapes of static bodies whose bounds meet the box.
func (x *Index) Fixed(box cp.BB, visit func(*cp.Shape)) { x.fixed.shapes(box, visit) }

// Moving is [Index.Fixed] for all other shapes.
func (x *Index) Moving(box cp.BB, visit func(*cp.Shape)) { x.moving.shapes(box, visit) }

// follow places l anew if its shape has left its box, and reports whether it had.
func (x *Index) follow(l *Leaf) bool {
	if l.node.box.Contains(l.Shape.CacheBB()) {
		return false
	}
	x.lift(l)
	x.place(l)
	return true
}

// place gives a moving shape room for a tenth of its size, or of a second's travel.
func (x *Index) place(l *Leaf) {
	box := l.Shape.BB()
	if l.tree == &x.moving {
		const room = 0.1
		w, h, ahead := (box.R-box.L)*room, (box.T-box.B)*room, l.Shape.Body().Velocity().Mult(room)
		box = cp.BB{L: box.L + min(-w, ahead.X), B: box.B + min(-h, ahead.Y), R: box.R + max(w, ahead.X), T: box.T + max(h, ahead.Y)}
	}
	l.node.box, l.placed = box, x.now
	l.tree.insert(&l.node)
}

func (x *Index) lift(l *Leaf) {
	l.tree.remove(&l.node)
	for side := range l.pairs {
		for l.pairs[side] != nil {
			x.unlink(l.pairs[side])
		}
	}
}
