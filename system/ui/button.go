package ui

import "github.com/orrery-ecs/orrery/renderer"

// Button is the component that emits [Clicked].
type Button struct {
	Label string
	// Icon is the path of a picture to show before the label, as high as a line of text.
	Icon string
	// Color defaults to the theme's Control.
	Color renderer.Color
	// Keys click it wherever the focus is, as Escape and PadEast do a button that goes back. A key
	// that works the focused control, such as Enter on another button, goes to that.
	Keys     []renderer.Key
	Disabled bool
}

func (b *Button) label() string  { return b.Label }
func (b *Button) disabled() bool { return b.Disabled }

// iconRoom is the width of the icon with the gap after it.
func (b *Button) iconRoom(t *tree) float64 {
	switch {
	case b.Icon == "":
		return 0
	case b.Label == "":
		return t.line()
	}
	return t.line() + t.look.ems(0.4)
}

func (b *Button) widths(t *tree, _ *node) (least, natural float64) {
	x, _ := t.look.inset()
	natural = 2*x + b.iconRoom(t) + t.ruler.size(b.Label, t.look.style, 0).w
	return natural, natural
}

// words is the size of the label in a button of n's width.
func (b *Button) words(t *tree, n *node) extent {
	x, _ := t.look.inset()
	return t.ruler.size(b.Label, t.look.style, max(n.box.w-2*x-b.iconRoom(t), min(n.box.w, t.look.ems(2))))
}

func (b *Button) height(t *tree, n *node) float64 {
	_, y := t.look.inset()
	return b.words(t, n).h + 2*y
}

func (b *Button) paint(c *canvas, n *node) {
	color := c.tree.color(n, "Button.Color", b.Color, c.look.control)
	c.face(n, n.box, color)
	icon := b.iconRoom(c.tree)
	content := n.box.centred(icon+b.words(c.tree, n).w, n.box.h)
	if b.Icon != "" {
		c.image(n, rect{content.x, content.y, c.tree.line(), content.h}.centred(c.tree.line(), c.tree.line()), &Image{Texture: b.Icon})
	}
	c.text(n, content.without(icon, 0), b.Label, ink{style: c.look.style, color: c.look.textOn(color), align: Center})
}
