package ui

import (
	"cmp"

	"github.com/orrery-ecs/orrery/renderer"
)

// Label is the component that shows text. It wraps to the room that it has, and at about 40 times
// its size if it has more.
type Label struct {
	Text string
	// Size, Color, Font and FontFiles default to the theme's.
	Size      float64
	Color     renderer.Color
	Font      renderer.Font
	FontFiles string
	// Align places the lines between its sides.
	Align Alignment
	// Shadow adds a dark drop shadow, to be readable without a panel.
	Shadow bool
}

// Heading returns a large, bold, centred label.
func Heading(text string) Label {
	return Label{Text: text, Size: 34, Font: renderer.FontBold, Align: Center}
}

func (l *Label) label() string { return l.Text }

func (l *Label) style(t *tree, n *node) style {
	s := t.look.style
	s.size, s.font = cmp.Or(t.textSize(n, "Label.Size", l.Size), s.size), cmp.Or(t.font(n, "Label.Font", l.Font), s.font)
	s.files = cmp.Or(l.FontFiles, s.files)
	return s
}

func (l *Label) widths(t *tree, n *node) (least, natural float64) {
	s := l.style(t, n)
	natural = t.ruler.size(l.Text, s, 42*s.size).w
	return min(natural, 8*s.size), natural
}

func (l *Label) height(t *tree, n *node) float64 {
	return t.ruler.size(l.Text, l.style(t, n), n.box.w).h
}

func (l *Label) paint(c *canvas, n *node) {
	color := c.tree.color(n, "Label.Color", l.Color, c.look.text)
	c.text(n, n.box, l.Text, ink{style: l.style(c.tree, n), color: color, align: l.Align, shadow: l.Shadow})
}
