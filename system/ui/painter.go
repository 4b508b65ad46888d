package ui

import (
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/internal/modal"
	"github.com/orrery-ecs/orrery/world"
)

// painter is the system that draws the widgets, and asks the window for what they need. All that it
// holds mirrors the renderer, so none of it is saved or rewound.
type painter struct {
	system.Base
	input  *input
	canvas canvas
	sign   *modal.Sign

	typing, trapped bool
}

// firstLayer is above any that a game is likely to give to its own HUD.
const firstLayer = 1_000_000

func (s *painter) OnInitialize() (err error) {
	r, c := s.Renderer(), &s.canvas
	c.tree, c.look = s.input.tree, &s.input.tree.look
	c.rects.create, c.rects.set, c.rects.dispose = r.CreateRect, r.SetRect, r.DisposeRect
	c.texts.create, c.texts.set, c.texts.dispose = r.CreateText, r.SetText, r.DisposeText
	world.SceneEntered.On(s.Events(), func(string) { // That is after a frame's drawing.
		if w := s.World(); !w.Simulating() && !w.Loading() {
			s.lookAhead()
		}
	})
	if s.sign, err = modal.SignOf(s.World()); err == nil {
		s.sign.Shows = func() bool { return c.tree.modal != nil }
	}
	return err
}

func (s *painter) OnShutdown() {
	s.sign.Shows = nil
	c := &s.canvas
	c.rects.used, c.texts.used = 0, 0
	c.rects.finish()
	c.texts.finish()
}

func (s *painter) OnRender(float64) {
	if s.World().Simulating() {
		return
	}
	in, c := s.input, &s.canvas
	s.lookAhead()
	c.focused, c.hovered, c.pressed, c.shift = in.focused, in.hovered(), in.pressed(), in.state.Shift
	for i, root := range c.tree.roots {
		if c.layer = firstLayer + i; root.panel() != nil {
			s.dim(root)
		}
		c.paint(root)
	}
	c.rects.finish()
	c.texts.finish()
	s.freeCursor()
	c.tree.faults.report(s.World())
}

func (s *painter) dim(root *node) {
	c := &s.canvas
	if dim := c.tree.share(root, "Panel.Dim", root.panel().Dim); dim > 0 {
		c.rect(root, c.tree.screen, fill{color: renderer.Black, clear: 1 - dim})
	}
}

// lookAhead lays out the widgets with the focus that the next frame will find, so that a field that has just
// appeared gets what is typed until then. The window is asked only on a change, so a game's own requests stand.
func (s *painter) lookAhead() {
	in := s.input
	in.layOut()
	in.focused = in.due()
	if typing := in.wantsTyping(); typing != s.typing {
		s.typing = typing
		s.World().Window().SetTyping(typing)
	}
}

func (s *painter) freeCursor() {
	trapped := s.input.tree.modal != nil && s.Input().CursorCaptured()
	if trapped && !s.trapped {
		s.World().Window().SetCursor(renderer.CursorVisible)
		s.sign.Freed = true
	}
	s.trapped = trapped
}
