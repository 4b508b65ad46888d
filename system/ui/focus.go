package ui

import (
	"math"
	"slices"

	"github.com/orrery-ecs/orrery/entity"
)

// Focused is the component on the control that the keyboard and gamepads work. Add it to give a
// control the focus, and remove it to give the keys back to the game; the plugin moves it from then on.
//
// Only while a control has the focus are those keys taken. It comes by itself to a modal panel, and
// with a click to a [TextField]. A control that is hidden or covered keeps the component, and so has
// the focus again when it comes back.
type Focused struct{}

// due returns the control that is to have the focus, after what the game has done with the component
// and with the controls. It may be nil.
func (s *input) due() (marked *node) {
	for _, n := range s.tree.live {
		if n.works() && entity.Has[Focused](n.e) && (marked == nil || n.e.ID() != s.state.Focus) {
			marked = n
		}
	}
	if marked == nil && s.tree.modal != nil {
		return s.tree.next(nil, 1)
	}
	return marked
}

// focus gives n the focus, or takes it from all if n is nil.
func (s *input) focus(n *node) {
	var id entity.ID
	if n != nil {
		id = n.e.ID()
	}
	if s.focused = n; id == s.state.Focus {
		return
	}
	s.state.Focus, s.state.Shift, s.state.Keys.Entering = id, 0, false
	if n == nil {
		return
	}
	if field, ok := n.widget.(*TextField); ok {
		field.selectAll()
	}
	if s.state.Pointer.Grip.On != id { // What is under a hand is not to move.
		s.tree.reveal(n)
	}
}

// markFocus leaves the component on no live control but the focused one. Hooks run, so no node is good after it.
func (s *input) markFocus() {
	var focused entity.Entity
	s.marks = s.marks[:0]
	for _, n := range s.tree.live {
		if n == s.focused {
			focused = n.e
		} else if n.isControl && entity.Has[Focused](n.e) {
			s.marks = append(s.marks, n.e)
		}
	}
	for _, e := range s.marks {
		entity.Remove[Focused](e)
	}
	if focused.Alive() && !entity.Has[Focused](focused) {
		entity.Add(focused, Focused{})
	}
}

// next returns the control after or before a node, going round, or nil. step is 1 or -1.
func (t *tree) next(to *node, step int) *node {
	live := t.live
	from := slices.Index(live, to)
	for i := range live {
		if n := live[(from+(i+1)*step+2*len(live))%len(live)]; n.works() {
			return n
		}
	}
	return nil
}

// way is a direction on the screen.
type way struct {
	sideways bool
	sign     float64
}

var nowhere, up, down, left, right = way{}, way{false, -1}, way{false, 1}, way{true, -1}, way{true, 1}

// move takes the focus to the nearest control that way, looking in the panels around it from the inside out.
// Where a panel has no more controls it scrolls on, and from the top or bottom the focus goes round.
func (s *input) move(to way, mayWrap bool) {
	t, from := s.tree, s.focused
	for p := from.parent; p != nil; p = p.parent {
		if n := nearest(t.nodes[p.first:p.last+1], from, from.box, to); n != nil {
			s.focus(n)
			return
		}
		if !to.sideways && t.scrollTo(p, p.scroll+to.sign*t.scrollStep()) {
			return
		}
	}
	n := nearest(t.live, from, from.box, to)
	if n == nil && mayWrap && !to.sideways {
		beyond := from.box
		beyond.y -= to.sign * longest * float64(len(t.live))
		n = nearest(t.live, nil, beyond, to)
	}
	if n != nil {
		s.focus(n)
		t.reveal(n)
	}
}

func nearest(nodes []*node, except *node, from rect, to way) (best *node) {
	if to.sideways {
		from = from.flipped()
	}
	least := math.Inf(1)
	for _, n := range nodes {
		box := n.box
		if to.sideways {
			box = box.flipped()
		}
		ahead := to.sign*(box.middle()[1]-from.middle()[1]) - (box.h+from.h)/2
		aside := max(math.Abs(box.middle()[0]-from.middle()[0])-(box.w+from.w)/2, 0)
		if cost := ahead + 2*aside; n.works() && n != except && ahead > -1 && cost < least {
			best, least = n, cost
		}
	}
	return best
}

// scrollStep is how far a key or a notch of the wheel scrolls.
func (t *tree) scrollStep() float64 { return t.look.ems(3) }
