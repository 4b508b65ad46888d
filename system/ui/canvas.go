package ui

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/renderer"
)

// canvas is what widgets paint on. Each outermost one has a layer of the HUD to itself, in which
// rectangles lie in the order of painting, and texts above them.
type canvas struct {
	tree  *tree
	look  *look
	rects slots[renderer.RectSpec, renderer.RectHandle]
	texts slots[renderer.TextSpec, renderer.TextHandle]
	layer int

	focused, hovered, pressed *node
	shift                     float64 // of the focused field's text
	selection                 []renderer.Area
}

// fill is the look of a rectangle. clear is its transparency.
type fill struct {
	color, edge           renderer.Color
	radius, border, clear float64
}

// ink is the look of a text.
type ink struct {
	style             style
	color             renderer.Color
	align             Alignment
	shadow, unwrapped bool
}

const ringWidth = 2

func (c *canvas) paint(n *node) {
	if !n.box.within(n.clip).empty() {
		n.widget.paint(c, n)
	}
}

// fade returns a transparency with that of being disabled.
func (n *node) fade(transparency float64) float64 {
	if n.disabled && n.panel() == nil {
		return 1 - 0.4*(1-transparency)
	}
	return transparency
}

func (c *canvas) clip(n *node) renderer.Area {
	if n.clip == c.tree.screen {
		return renderer.Area{}
	}
	return renderer.Area{X: n.clip.x, Y: n.clip.y, Width: n.clip.w, Height: n.clip.h}
}

func (c *canvas) rect(n *node, box rect, f fill) {
	c.place(n, box, renderer.RectSpec{
		Color: f.color, CornerRadius: f.radius, Transparency: f.clear, BorderWidth: f.border, BorderColor: f.edge,
	})
}

func (c *canvas) place(n *node, box rect, spec renderer.RectSpec) {
	if box.within(n.clip).empty() {
		return
	}
	spec.Width, spec.Height, spec.Anchor = box.w, box.h, renderer.AtScreen(renderer.TopLeft, box.x, box.y)
	spec.Transparency, spec.Layer, spec.Clip = n.fade(spec.Transparency), c.layer, c.clip(n)
	if err := c.rects.put(spec); err != nil {
		c.tree.faults.note(n.e, "look", err.Error())
	}
}

// image shows a picture as large as fits a box.
func (c *canvas) image(n *node, box rect, m *Image) {
	if m.Texture == "" && m.Picture == nil {
		return
	}
	if pixels := c.tree.imageSize(m); pixels.w > 0 && pixels.h > 0 {
		scale := min(box.w/pixels.w, box.h/pixels.h)
		box = box.centred(math.Round(scale*pixels.w), math.Round(scale*pixels.h))
	}
	spec := m.spec()
	spec.Color, spec.Transparency = c.tree.color(n, "Image.Color", m.Color, renderer.Color{}), c.tree.share(n, "Image.Transparency", m.Transparency)
	c.place(n, box, spec)
}

// face is the background of a control, which shows its state.
func (c *canvas) face(n *node, box rect, color renderer.Color) {
	f := fill{color: color, radius: c.look.radius}
	switch {
	case !n.works():
	case n == c.pressed:
		f.color = color.Lerp(c.look.accent, 0.45)
	case n == c.hovered:
		f.color = color.Lerp(c.look.text, 0.14)
	case n == c.focused:
		f.color = color.Lerp(c.look.accent, 0.14)
	}
	if n == c.focused {
		if f.border, f.edge = ringWidth, c.look.accent; isLight(color) != isLight(c.look.panel) {
			f.edge = c.look.text
		}
	}
	c.rect(n, box, f)
}

// gauge is a rounded track, of which a share is filled.
func (c *canvas) gauge(n *node, box rect, share float64, empty, full renderer.Color) {
	radius := min(c.look.radius, box.h/2)
	c.rect(n, box, fill{color: empty, radius: radius})
	box.w = math.Ceil(box.w * share)
	c.rect(n, box, fill{color: full, radius: radius})
}

// text writes halfway down a box.
func (c *canvas) text(n *node, box rect, text string, pen ink) {
	if text == "" || n.clip.empty() {
		return
	}
	spec := pen.style.spec(text, max(box.w, 1))
	if pen.unwrapped {
		spec.WrapWidth = 0
	}
	box, side := box.centred(box.w, c.tree.ruler.size(text, pen.style, spec.WrapWidth).h), pen.align.share()
	spec.Anchor = renderer.Anchor{
		Space: renderer.PercentSpace, Align: renderer.TopLeft + renderer.Align(2*side), Offset: mgl64.Vec2{box.x + side*box.w, box.y},
	}
	spec.Color, spec.Shadow, spec.Transparency, spec.Layer, spec.Clip = pen.color, pen.shadow, n.fade(0), c.layer, c.clip(n)
	if err := c.texts.put(spec); err != nil {
		c.refused(n, spec, err)
	}
}

// refused finds what is to blame for a text that the renderer did not take. A font gives way to the stock one.
func (c *canvas) refused(n *node, spec renderer.TextSpec, err error) {
	files := spec.FontFiles
	switch spec.FontFiles = ""; {
	case files == "" || c.texts.used == 0 || c.texts.amend(spec) != nil:
		c.tree.faults.note(n.e, "look", err.Error())
	case files == c.look.style.files:
		c.tree.faults.note(c.tree.themes.First(), "Theme.FontFiles", err.Error())
	default:
		c.tree.faults.note(n.e, "Label.FontFiles", err.Error())
	}
}
