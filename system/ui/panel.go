package ui

import (
	"math"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/format/enum"
	"github.com/orrery-ecs/orrery/renderer"
)

// Panel is the component that lays out the widgets among its children, in their order: as a column,
// or as a row. It is as large as they need, and no larger than its parent or the window. What is
// then too wide wraps, and what is too tall scrolls.
type Panel struct {
	// Row goes from left to right.
	Row bool
	// Plain has no background and no padding, and lets clicks through to the game.
	Plain bool
	// Align places the children across the panel's direction, and Justify along it.
	Align, Justify Alignment
	// Gap is between the children and Padding around them, in points, as in Gap: new(4.0).
	// nil is the theme's.
	Gap, Padding *float64
	// Color defaults to the theme's Panel.
	Color renderer.Color
	// Transparency is 1 minus the opacity of the background.
	Transparency float64
	// Disabled disables every control inside.
	Disabled bool
	// Scroll is how far down the content is scrolled, in points. Any larger value than fits shows the end.
	Scroll float64

	// The rest counts only on an outermost panel.

	// Anchor pins it, as it does a render.Text. Unless it is pinned to the world, it stays on the screen.
	Anchor renderer.Anchor
	// Layer orders panels: higher is on top, and within a layer the one that appeared later.
	Layer int
	// Modal keeps the focus on one of its controls, and takes the mouse and the fingers wherever they
	// are. The panels below it take nothing. It frees a captured cursor, which a render.Orbit
	// with MouseLook takes back afterwards.
	Modal bool
	// Dim darkens all that is behind it, from 0 to 1.
	Dim float64
}

// With returns a prefab of the panel with children. Each is a widget, or a prefab of one with
// more components, such as entity.NewPrefab(ui.Button{Label: "Play"}, ui.Size{Grow: 1}).
func (p Panel) With(children ...any) *entity.Prefab {
	parts := []any{p}
	for _, child := range children {
		parts = append(parts, entity.Child("", child))
	}
	return entity.NewPrefab(parts...)
}

// Menu returns a modal column in the middle of the screen, which dims the game. See [Panel.With].
func Menu(children ...any) *entity.Prefab {
	return Panel{Anchor: renderer.AtScreen(renderer.Center, 0, 0), Modal: true, Dim: 0.5}.With(children...)
}

// Row returns a plain row. See [Panel.With].
func Row(children ...any) *entity.Prefab { return Panel{Row: true, Plain: true}.With(children...) }

// Column returns a plain column. See [Panel.With].
func Column(children ...any) *entity.Prefab { return Panel{Plain: true}.With(children...) }

// Size is the component for a widget that is not to be as large as its content. Alone, it is empty space.
type Size struct {
	// Width and Height are in points, and 0 fits the content. A widget is never wider than its panel.
	Width, Height float64
	// Grow is its share of the room that its row or column has left over. A panel that grows in a column
	// also gives way and scrolls if room is short, and an outermost widget fills the window.
	Grow float64
}

// Alignment is where something goes in more room than it needs.
type Alignment uint8

// The alignments.
const (
	// Stretch fills the room. Text, and children along their panel, go to the start.
	Stretch Alignment = iota
	// Start is the left or the top.
	Start
	Center
	End
)

var alignments = enum.Names[Alignment]{"stretch", "start", "center", "end"}

// String returns the name that files use.
func (a Alignment) String() string { return alignments.Name(a) }

// MarshalText writes the name.
func (a Alignment) MarshalText() ([]byte, error) { return alignments.Marshal(a) }

// UnmarshalText reads a name, in upper or lower case.
func (a *Alignment) UnmarshalText(text []byte) error { return alignments.Unmarshal(a, text) }

// share is how much of the spare room goes before.
func (a Alignment) share() float64 {
	switch a {
	case Center:
		return 0.5
	case End:
		return 1
	}
	return 0
}

func (*Panel) label() string { return "" }

func (p *Panel) widths(t *tree, n *node) (least, natural float64) {
	n.gap, n.padding = t.lengthOr(n, "Panel.Gap", p.Gap, t.look.gap), t.look.padding
	if p.Plain {
		n.padding = 0
	}
	n.padding = t.lengthOr(n, "Panel.Padding", p.Padding, n.padding)
	for i, child := range n.children {
		t.measure(child)
		switch least = max(least, child.least); {
		case !p.Row:
			natural = max(natural, child.natural)
		case i > 0:
			natural += n.gap + child.natural
		default:
			natural = child.natural
		}
	}
	if n.contentWidth = natural; p.Modal && n.parent == nil {
		natural = max(natural, t.look.ems(15))
	}
	return least + 2*n.padding, natural + 2*n.padding
}

func (p *Panel) height(t *tree, n *node) float64 {
	// Padding gives way to the content in a very narrow place.
	n.padding = min(n.padding, math.Floor(max(n.box.w/4, (n.box.w-n.contentWidth)/2)))
	if room := n.box.w - 2*n.padding; p.Row {
		n.content = t.fitRow(n, room)
	} else {
		n.content = t.fitColumn(n, p, room)
	}
	return n.content + 2*n.padding
}

func (p *Panel) paint(c *canvas, n *node) {
	if !p.Plain {
		color := c.tree.color(n, "Panel.Color", p.Color, c.look.panel)
		c.rect(n, n.box, fill{
			color: color, radius: c.look.radius * 1.5, clear: c.tree.share(n, "Panel.Transparency", p.Transparency),
			border: 1, edge: color.Lerp(c.look.text, 0.14),
		})
	}
	for _, child := range n.children {
		c.paint(child)
	}
	if n.overflow > 0 {
		thumb := n.thumb()
		c.rect(n, rect{thumb.x + thumb.w - 7, thumb.y, 4, thumb.h}, fill{color: c.look.text, radius: 2, clear: 0.55})
	}
}

// barInset is the room above and below a panel's scroll bar.
const barInset = 6

// thumb is the handle of a panel's scroll bar, as wide as a hand can hit.
func (n *node) thumb() rect {
	const width, shortest = 12, 24
	track := max(n.box.h-2*barInset, 1)
	length := min(max(track*n.box.h/(n.box.h+n.overflow), shortest), track/1.25)
	return rect{n.box.x + n.box.w - width, n.box.y + barInset + (track-length)*n.scroll/n.overflow, width, length}
}

// scrollPerPoint is how far the content moves when the thumb is dragged by a point.
func (n *node) scrollPerPoint() float64 {
	return n.overflow / max(n.box.h-2*barInset-n.thumb().h, 1)
}

// space is the widget of an entity that has only a [Size].
type space struct{}

func (space) label() string                          { return "" }
func (space) widths(*tree, *node) (float64, float64) { return 0, 0 }
func (space) height(*tree, *node) float64            { return 0 }
func (space) paint(*canvas, *node)                   {}
