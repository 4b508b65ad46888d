package schedule

import (
	"iter"
	"reflect"
	"slices"
)

// Graph tells whether one more node makes a cycle, at a cost that follows the node's
// neighbourhood and not the number of nodes. The zero value is empty.
type Graph struct {
	named         map[string]*Node
	typed         index[reflect.Type]
	after, before index[Ref] // who has the reference
	open          index[Ref] // who has it, if it may point at several types
}

type index[K comparable] map[K]map[*Node]bool

func (x *index[K]) put(key K, n *Node, in bool) {
	switch {
	case !in:
		if delete((*x)[key], n); len((*x)[key]) == 0 {
			delete(*x, key)
		}
		return
	case *x == nil:
		*x = index[K]{}
	}
	if (*x)[key] == nil {
		(*x)[key] = map[*Node]bool{}
	}
	(*x)[key][n] = true
}

// Add enters n, whose name must be free. It must not change until it is removed. If n
// would be part of a cycle, Add leaves it out and returns false.
func (g *Graph) Add(n *Node) bool {
	if g.named == nil {
		g.named = map[string]*Node{}
	}
	g.named[n.Name] = n
	g.put(n, true)
	if g.inCycle(n) {
		g.Remove(n)
		return false
	}
	return true
}

// Remove takes n out.
func (g *Graph) Remove(n *Node) {
	delete(g.named, n.Name)
	g.put(n, false)
}

func (g *Graph) put(n *Node, in bool) {
	g.typed.put(n.Type, n, in)
	for _, ref := range n.After {
		g.after.put(ref, n, in)
	}
	for _, ref := range n.Before {
		g.before.put(ref, n, in)
	}
	for _, ref := range slices.Concat(n.After, n.Before) {
		if ref.isOpen() {
			g.open.put(ref, n, in)
		}
	}
}

func (g *Graph) earlier(n *Node) iter.Seq[*Node] { return g.neighbours(n, n.After, g.before) }

func (g *Graph) later(n *Node) iter.Seq[*Node] { return g.neighbours(n, n.Before, g.after) }

// neighbours yields those that n's references point at, and those whose references in
// others point at n.
func (g *Graph) neighbours(n *Node, own []Ref, others index[Ref]) iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		var byType []map[*Node]bool
		for _, ref := range own {
			switch {
			case !ref.ByType():
				if other := g.named[ref.Name]; other != nil && !yield(other) {
					return
				}
			case !ref.isOpen():
				byType = append(byType, g.typed[ref.Type])
			default:
				for t, nodes := range g.typed {
					if ref.HasType(t) {
						byType = append(byType, nodes)
					}
				}
			}
		}
		for other := range others[Ref{Name: n.Name}] {
			if !yield(other) {
				return
			}
		}
		byType = append(byType, others[Ref{Type: n.Type}])
		for ref := range g.open {
			if ref.HasType(n.Type) {
				byType = append(byType, others[ref])
			}
		}
		for _, nodes := range byType {
			for other := range nodes {
				if other != n && !yield(other) {
					return
				}
			}
		}
	}
}

// inCycle searches from n both ways in turn, with twice the effort each time, until one
// search comes back to n or has seen all on its side.
func (g *Graph) inCycle(n *Node) bool {
	for effort := 1; ; effort *= 2 {
		for _, next := range [...]func(*Node) iter.Seq[*Node]{g.later, g.earlier} {
			if found, sure := search(n, next, effort); sure {
				return found
			}
		}
	}
}

// search follows at most so many edges from start.
func search(start *Node, next func(*Node) iter.Seq[*Node], edges int) (found, sure bool) {
	seen := map[*Node]bool{}
	for pending := []*Node{start}; len(pending) > 0; pending = pending[1:] {
		for n := range next(pending[0]) {
			if edges--; n == start || edges < 0 {
				return n == start, n == start
			}
			if !seen[n] {
				seen[n], pending = true, append(pending, n)
			}
		}
	}
	return false, true
}
