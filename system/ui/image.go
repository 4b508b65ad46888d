package ui

import (
	"math"

	"github.com/orrery-ecs/orrery/renderer"
)

// Image is the component that shows a picture, at a point for each pixel unless it has a [Size].
// It keeps its proportions, and shrinks to fit.
type Image struct {
	// Texture is the path of a file, found as a mesh's is.
	Texture string
	// Picture is used in its place, if set.
	Picture *renderer.Picture `orrery:"shared"`
	// Region, unless it is the zero Area, is the part to show, in pixels.
	Region renderer.Area
	// Color tints it.
	Color renderer.Color
	// Transparency is 1 minus the opacity.
	Transparency float64
}

func (*Image) label() string { return "" }

func (m *Image) spec() renderer.RectSpec {
	return renderer.RectSpec{Texture: m.Texture, Picture: m.Picture, Region: m.Region}
}

// pixels is never empty, so that a picture that cannot be read is still painted, and the renderer says why not.
func (m *Image) pixels(t *tree) extent {
	size := t.imageSize(m)
	if size.w < 1 || size.h < 1 {
		return extent{1, 1}
	}
	return extent{min(size.w, longest), min(size.h, longest)}
}

func (m *Image) widths(t *tree, n *node) (least, natural float64) {
	pixels := m.pixels(t)
	if natural = pixels.w; n.size.Height > 0 {
		natural = math.Round(n.size.Height * pixels.w / pixels.h)
	}
	return min(natural, t.look.ems(8)), natural
}

func (m *Image) height(t *tree, n *node) float64 {
	pixels := m.pixels(t)
	return math.Round(m.width(n) * pixels.h / pixels.w)
}

// width is that of the picture, which a column does not stretch.
func (*Image) width(n *node) float64 {
	if n.size.Grow > 0 {
		return n.box.w
	}
	return min(n.box.w, n.natural)
}

func (m *Image) paint(c *canvas, n *node) {
	c.image(n, n.box.centred(m.width(n), n.box.h), m)
}
