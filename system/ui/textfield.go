package ui

import (
	"math"
	"strings"

	"github.com/orrery-ecs/orrery/renderer"
)

// TextField is the component for typing a line of text. The player's editing it emits [Changed],
// and Enter emits [Submitted].
type TextField struct {
	// Label is shown above it.
	Label string
	Text  string
	// Placeholder is shown, faintly, while Text is empty.
	Placeholder string
	// MaxLength limits what the player can enter, in characters as a reader counts them.
	// At 0 the only limit is that of every field, 4,096 bytes.
	MaxLength int
	// Caret is where typing goes, and Mark the other end of the selection, as bytes of Text.
	// All is selected when the focus comes other than by a click.
	Caret, Mark int
	Disabled    bool
}

func (f *TextField) label() string {
	if f.Label == "" {
		return f.Placeholder
	}
	return f.Label
}

func (f *TextField) disabled() bool { return f.Disabled }

func (f *TextField) widths(t *tree, _ *node) (least, natural float64) {
	x, _ := t.look.inset()
	return t.look.ems(7), max(t.look.ems(14), t.ruler.size(f.Placeholder, t.look.style, 0).w+2*x+caretWidth)
}

func (*TextField) labelStyle(l *look) style {
	s := l.style
	s.size = max(l.ems(0.85), 1)
	return s
}

// heading is the height of the label with the gap below it.
func (f *TextField) heading(t *tree, n *node) float64 {
	if f.Label == "" {
		return 0
	}
	return t.ruler.size(f.Label, f.labelStyle(&t.look), n.box.w).h + t.look.ems(0.25)
}

func (f *TextField) height(t *tree, n *node) float64 {
	_, y := t.look.inset()
	return f.heading(t, n) + t.line() + 2*y
}

// boxes returns the field without its label, and the line of text within that.
func (f *TextField) boxes(t *tree, n *node) (frame, line rect) {
	x, _ := t.look.inset()
	heading := f.heading(t, n)
	frame = rect{n.box.x, n.box.y + heading, n.box.w, n.box.h - heading}
	return frame, frame.centred(max(frame.w-2*x, caretWidth), t.line())
}

// oneLine is Text as it is shown, with the same offsets.
func (f *TextField) oneLine() string { return strings.ReplaceAll(f.Text, "\n", " ") }

func (f *TextField) spec(t *tree) renderer.TextSpec { return t.look.style.spec(f.oneLine(), 0) }

const caretWidth = 2

// shift returns how far the text is to be moved left, as near to former as keeps the caret in view.
func (f *TextField) shift(t *tree, n *node, former float64) float64 {
	_, line := f.boxes(t, n)
	caret, room := t.ruler.Caret(f.spec(t), f.Caret).X, line.w-caretWidth
	return math.Ceil(max(min(max(former, caret-room), math.Floor(caret), t.ruler.size(f.oneLine(), t.look.style, 0).w-room), 0))
}

func (f *TextField) paint(c *canvas, n *node) {
	t, l := c.tree, c.look
	frame, line := f.boxes(t, n)
	if f.Label != "" {
		c.text(n, rect{n.box.x, n.box.y, n.box.w, frame.y - n.box.y - l.ems(0.25)}, f.Label, ink{style: f.labelStyle(l), color: l.muted()})
	}
	well := fill{color: l.well(), radius: l.radius, border: 1, edge: l.control.Lerp(l.text, 0.12)}
	switch n {
	case c.focused:
		well.border, well.edge = ringWidth, l.accent
	case c.hovered:
		well.edge = l.muted()
	}
	c.rect(n, frame, well)

	inner := *n
	inner.clip = n.clip.within(rect{line.x - 1, frame.y, line.w + 2, frame.h})
	if n == c.focused {
		line.x -= f.shift(t, n, c.shift)
		c.selection = t.ruler.Selection(c.selection[:0], f.spec(t), f.Caret, f.Mark)
		for _, part := range c.selection {
			c.rect(&inner, rect{line.x + math.Round(part.X), line.y, math.Round(part.Width), line.h}, fill{color: l.accent, clear: 0.55})
		}
		caret := math.Round(t.ruler.Caret(f.spec(t), f.Caret).X)
		c.rect(&inner, rect{line.x + caret, line.y, caretWidth, line.h}, fill{color: l.text})
	}
	text, pen := f.oneLine(), ink{style: l.style, color: l.text, unwrapped: true}
	if text == "" {
		text, pen.color = f.Placeholder, l.text.Lerp(l.well(), 0.55)
	}
	c.text(&inner, line, text, pen)
}
