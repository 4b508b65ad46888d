package ui

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
)

type pointerState struct {
	Grip grip
	// Hovers says that the cursor is a mouse's, and Touched that a finger was used last.
	Hovers, Touched bool
	// Finger is where one was last, which tells the cursor that it moves from the mouse's.
	Finger mgl64.Vec2
	// Clicks counts those in a row at the place Clicked. Another within Again seconds adds to them.
	Clicks  int
	Clicked mgl64.Vec2
	Again   float64
}

// grip is the mouse's button or a finger, from going down on a widget until it lets go.
type grip struct {
	On       entity.ID
	Does     gesture
	ByFinger bool
	Index    uint8
	From, At mgl64.Vec2
}

type gesture uint8

const (
	working   gesture = iota // the control
	undecided                // a finger, which may yet scroll
	swiping
	thumbing // a scroll bar
)

const (
	slop        = 8   // points that a hand may move and still have tapped
	doubleClick = 0.4 // seconds
)

// dropStaleGestures lets go of what is gone or covered, and of what a restore or a load has left held.
func (s *input) dropStaleGestures() {
	g := &s.state.Pointer.Grip
	if n := find(s.tree.live, g.On); n == nil || g.Does == working && n.disabled || !g.ByFinger && !s.Input().Taken(renderer.MouseLeft) {
		*g = grip{}
	}
}

// hovered returns the widget under the mouse, or nil.
func (s *input) hovered() *node {
	if in := s.Input(); s.state.Pointer.Hovers && !in.CursorCaptured() && !in.Held(renderer.MouseLeft) {
		return s.tree.at(in.Cursor())
	}
	return nil
}

// underCursor returns the widget that the mouse would act on, and whether the widgets take that.
func (s *input) underCursor() (n *node, taken bool) {
	if !s.Input().CursorCaptured() {
		n = s.tree.at(s.Input().Cursor())
	}
	return n, n != nil || s.tree.modal != nil
}

func (s *input) mouseDown(button renderer.Key) bool {
	p := &s.state.Pointer
	n, taken := s.underCursor()
	if button != renderer.MouseLeft {
		return s.shortcut(button) || taken
	}
	if isFinger := p.Touched && s.Input().Cursor() == p.Finger; isFinger && p.Grip.ByFinger {
		return true
	}
	s.grab(n, s.Input().Cursor(), grip{})
	return taken
}

func (s *input) mouseUp() {
	if g := s.state.Pointer.Grip; g.On != 0 && !g.ByFinger {
		s.letGo()
	}
}

// point reports whether the widgets take a motion, the wheel or a finger.
func (s *input) point(ev renderer.Event) bool {
	p, at := &s.state.Pointer, mgl64.Vec2{ev.X, ev.Y}
	if !finite(at.Len()) {
		return false
	}
	switch held := p.Grip.On != 0; ev.Kind {
	case renderer.CursorMoved:
		if !p.Touched || at != p.Finger {
			p.Hovers, p.Touched = true, false
			if p.Grip.ByFinger { // That finger may have lifted before a load or a restore.
				p.Grip, held = grip{}, false
			}
		}
		if held && !p.Grip.ByFinger {
			s.drag(at)
		}
		return held || s.tree.modal != nil
	case renderer.CursorShifted:
		return s.tree.modal != nil
	case renderer.WheelTurned:
		n, taken := s.underCursor()
		if n == nil && taken {
			n = s.scrolled()
		}
		s.tree.scrollBy(n, -ev.Y*s.tree.scrollStep())
		return taken
	case renderer.TouchBegan:
		p.Hovers, p.Touched, p.Finger = false, true, at
		n := s.tree.at(at)
		if n != nil || !held || p.Grip.ByFinger && p.Grip.Index == ev.Index {
			s.grab(n, at, grip{ByFinger: true, Index: ev.Index, Does: undecided})
		}
		return n != nil || s.tree.modal != nil
	case renderer.TouchMoved, renderer.TouchEnded:
		if p.Finger = at; held && p.Grip.ByFinger && p.Grip.Index == ev.Index {
			if s.drag(at); ev.Kind == renderer.TouchEnded {
				s.letGo()
			}
		}
	}
	return false
}

// grab begins a grip on n, which is nil beside the widgets.
func (s *input) grab(n *node, at mgl64.Vec2, with grip) {
	g := &s.state.Pointer.Grip
	if *g = (grip{}); s.tree.modal == nil && (n == nil || s.focused != nil && n.root != s.focused.root) {
		s.focus(nil)
	}
	if n == nil {
		return
	}
	*g = with
	g.On, g.From, g.At = n.e.ID(), at, at
	switch {
	case n.onBar(at):
		g.Does = thumbing
		if thumb := n.thumb(); !thumb.has(at) {
			s.tree.scrollTo(n, n.scroll+(at[1]-thumb.middle()[1])*n.scrollPerPoint())
		}
	case g.Does == working:
		s.work(n, at)
	}
}

// work is the press on a widget.
func (s *input) work(n *node, at mgl64.Vec2) {
	if !n.works() {
		return
	}
	field, isField := n.widget.(*TextField)
	extends := n == s.focused && s.shiftIsDown()
	if isField || s.focused != nil { // A click on a HUD's button must not cost the game its keys.
		s.focus(n)
	}
	if !isField {
		s.slide(n, at)
		return
	}
	p := &s.state.Pointer
	if p.Again == 0 || at.Sub(p.Clicked).Len() > slop {
		p.Clicks = 0
	}
	p.Clicks, p.Clicked, p.Again = p.Clicks+1, at, doubleClick
	s.pointCaret(n, field, at, extends)
	if p.Clicks == 2 {
		newEditor(s.tree, field).selectWord()
	} else if p.Clicks > 2 {
		field.selectAll()
	}
}

func (s *input) pointCaret(n *node, field *TextField, at mgl64.Vec2, selecting bool) {
	_, line := field.boxes(s.tree, n)
	ed := newEditor(s.tree, field)
	ed.moveTo(ed.nearest(at[0]-line.x+s.state.Shift), selecting)
}

func (s *input) slide(n *node, at mgl64.Vec2) {
	if slider, ok := n.widget.(*Slider); ok && slider.dragTo(s.tree, n, at[0]) {
		s.tell(&Changed, n)
	}
}

func (s *input) drag(at mgl64.Vec2) {
	g := &s.state.Pointer.Grip
	n := find(s.tree.live, g.On)
	if g.Does == undecided {
		s.decide(n, at.Sub(g.From))
	}
	switch field, isField := n.widget.(*TextField); {
	case g.Does == swiping:
		s.tree.scrollBy(n, math.Round(g.At[1])-math.Round(at[1]))
	case g.Does == thumbing && n.overflow > 0:
		s.tree.scrollTo(n, n.scroll+(at[1]-g.At[1])*n.scrollPerPoint())
	case g.Does != working || !n.works():
	case !isField:
		s.slide(n, at)
	case n == s.focused && s.state.Pointer.Clicks == 1:
		s.pointCaret(n, field, at, true)
	}
	g.At = at
}

// decide has a finger that has moved far enough scroll, if it went up or down in what scrolls, or else work the control.
func (s *input) decide(n *node, moved mgl64.Vec2) {
	if moved.Len() <= slop {
		return
	}
	g := &s.state.Pointer.Grip
	for p := n; p != nil; p = p.parent {
		if p.overflow > 0 && math.Abs(moved[1]) > math.Abs(moved[0]) {
			g.Does, g.At = swiping, g.From
			return
		}
	}
	g.Does = working
	s.work(n, g.From)
}

func (s *input) letGo() {
	g := &s.state.Pointer.Grip
	n := find(s.tree.live, g.On)
	if g.Does == undecided {
		g.Does = working
		s.work(n, g.At)
	}
	if g.Does == working && n.works() && s.tree.at(g.At) == n {
		s.activate(n)
	}
	*g = grip{}
}

// pressed returns the control that a hand or a key holds down, or nil.
func (s *input) pressed() *node {
	g, k := &s.state.Pointer.Grip, &s.state.Keys
	if n := find(s.tree.live, g.On); n != nil && (g.Does == working || g.Does == undecided) {
		if _, slides := n.widget.(*Slider); slides || s.tree.at(g.At) == n {
			return n
		}
	}
	if k.Presses != 0 && s.Input().Taken(k.Presses) {
		return find(s.tree.live, k.Pressed)
	}
	return nil
}
