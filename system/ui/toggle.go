package ui

// Toggle is the component for a switch. The player's flipping it emits [Changed].
type Toggle struct {
	Label    string
	On       bool
	Disabled bool
}

func (g *Toggle) label() string  { return g.Label }
func (g *Toggle) disabled() bool { return g.Disabled }

// switchRoom is the width of the switch with the gap before it.
func (g *Toggle) switchRoom(l *look) float64 {
	if g.Label == "" {
		return l.ems(2.2)
	}
	return l.ems(3.2)
}

func (g *Toggle) widths(t *tree, _ *node) (least, natural float64) {
	x, _ := t.look.inset()
	natural = 2*x + t.ruler.size(g.Label, t.look.style, 0).w + g.switchRoom(&t.look)
	return natural, natural
}

func (g *Toggle) height(t *tree, n *node) float64 {
	x, y := t.look.inset()
	return t.ruler.size(g.Label, t.look.style, max(n.box.w-2*x-g.switchRoom(&t.look), 1)).h + 2*y
}

func (g *Toggle) paint(c *canvas, n *node) {
	l := c.look
	c.face(n, n.box, l.control)
	x, _ := l.inset()
	inside := n.box.without(x, x)
	c.text(n, inside.without(0, g.switchRoom(l)), g.Label, ink{style: l.style, color: l.textOn(l.control)})

	width, height := l.ems(2.2), l.ems(1.2)
	track := inside.without(inside.w-width, 0).centred(width, height)
	knob, trackColor, knobColor := rect{track.x + 3, track.y + 3, height - 6, height - 6}, l.well(), l.muted()
	if g.On {
		knob.x, trackColor, knobColor = knob.x+width-height, l.accent, l.text
	}
	c.rect(n, track, fill{color: trackColor, radius: height / 2})
	c.rect(n, knob, fill{color: knobColor, radius: knob.h / 2})
}
