package ui

import (
	"cmp"
	"math"

	"github.com/orrery-ecs/orrery/renderer"
)

// Theme is the component that gives every widget its look. Spawn one, on any entity; it may be edited
// at any time. Whatever is zero or nil has its default, which is light text on dark blue-grey.
type Theme struct {
	// The colours of text, of panels, of controls, and of what is focused, on or filled.
	// The states of a control are mixed from these.
	Text, Panel, Control, Accent renderer.Color
	// TextSize is in points, and controls grow with it. Default 18.
	TextSize float64
	// Font and FontFiles are those of all text, as in a [renderer.TextSpec], except in a [Label] that has its own.
	Font      renderer.Font
	FontFiles string
	// Gap and Padding are those of panels: by default 10 and 20 points. CornerRadius is 8.
	Gap, Padding, CornerRadius *float64
}

// look is a [Theme] with its defaults, and with nothing in it that cannot be drawn.
type look struct {
	text, panel, control, accent renderer.Color
	style                        style
	gap, padding, radius         float64
}

func (t *tree) lookOf(owner *node, theme *Theme) look {
	return look{
		text:    t.color(owner, "Theme.Text", theme.Text, renderer.Hex(0xeef1f8)),
		panel:   t.color(owner, "Theme.Panel", theme.Panel, renderer.Hex(0x181d2b)),
		control: t.color(owner, "Theme.Control", theme.Control, renderer.Hex(0x2c344b)),
		accent:  t.color(owner, "Theme.Accent", theme.Accent, renderer.Hex(0x5aa9ff)),
		style: style{
			size: cmp.Or(t.textSize(owner, "Theme.TextSize", theme.TextSize), 18), font: t.font(owner, "Theme.Font", theme.Font), files: theme.FontFiles,
		},
		gap:     t.lengthOr(owner, "Theme.Gap", theme.Gap, 10),
		padding: t.lengthOr(owner, "Theme.Padding", theme.Padding, 20),
		radius:  t.lengthOr(owner, "Theme.CornerRadius", theme.CornerRadius, 8),
	}
}

// ems returns so many times the size of the text, in whole points.
func (l *look) ems(n float64) float64 { return math.Round(n * l.style.size) }

// inset is the room between a control's edge and its content.
func (l *look) inset() (x, y float64) { return l.ems(0.8), l.ems(0.6) }

// muted is the colour of lesser text.
func (l *look) muted() renderer.Color { return l.text.Lerp(l.panel, 0.35) }

// well is the colour of what is sunk into a control or a panel.
func (l *look) well() renderer.Color {
	if isLight(l.panel) {
		return l.panel.Lerp(renderer.White, 0.7)
	}
	return l.panel.Lerp(renderer.Black, 0.4)
}

// textOn returns whichever of the colours of text and of panels is easier to read on a background.
func (l *look) textOn(background renderer.Color) renderer.Color {
	if isLight(background) == isLight(l.text) {
		return l.panel
	}
	return l.text
}

func isLight(c renderer.Color) bool { return 0.3*c.R+0.59*c.G+0.11*c.B > 0.55 }
