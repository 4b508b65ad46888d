package ui

import "github.com/orrery-ecs/orrery/renderer"

// Bar is the component that shows how full something is, such as health. It takes no input.
type Bar struct {
	// Value is from 0 to 1. Beyond those it is clamped.
	Value float64
	// Color defaults to the theme's Accent.
	Color renderer.Color
}

func (*Bar) label() string { return "" }

func (*Bar) widths(t *tree, _ *node) (least, natural float64) { return t.look.ems(3), t.look.ems(10) }

func (*Bar) height(t *tree, _ *node) float64 { return t.look.ems(0.65) }

func (b *Bar) paint(c *canvas, n *node) {
	color := c.tree.color(n, "Bar.Color", b.Color, c.look.accent)
	c.gauge(n, n.box.centred(n.box.w, n.wanted), c.tree.share(n, "Bar.Value", b.Value), c.look.control, color)
}
