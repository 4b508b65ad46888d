package ui

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/world"
)

// widget is a pointer to one of the components.
type widget interface {
	// label is what a player knows it by.
	label() string
	// widths returns the width below which a row should rather wrap, and the one that it would like.
	widths(t *tree, n *node) (least, natural float64)
	// height returns what it needs at the width that n has been given.
	height(t *tree, n *node) float64
	paint(c *canvas, n *node)
}

// control is a widget that the player works.
type control interface {
	widget
	disabled() bool
}

// node is a widget that shows. It lasts until the tree is built again.
type node struct {
	e        entity.Entity
	widget   widget
	size     Size
	parent   *node
	root     *node
	children []*node
	// first and last are the places of it and its last descendant among the tree's nodes.
	first, last int

	isControl, disabled bool
	// rank is the place of a root in the order of appearing. covered says that its scene is.
	rank    int
	covered bool

	least, natural float64 // widths
	wanted         float64 // height
	box, clip      rect
	startsLine     bool // in a row

	// Of a panel:
	gap, padding, contentWidth float64
	content, overflow, scroll  float64 // heights
}

func (n *node) panel() *Panel {
	p, _ := n.widget.(*Panel)
	return p
}

// works reports whether n is a control that is not disabled. n may be nil.
func (n *node) works() bool { return n != nil && n.isControl && !n.disabled }

// tree is the widgets that show, laid out. All of it is worked out anew from the components and the
// size of the window, so there is nothing in it to save or rewind.
type tree struct {
	world           *world.World
	widgets, themes *entity.Set
	ruler           *ruler
	faults          *faults
	// place returns where an entity is drawn in the world.
	place func(entity.Entity) mgl64.Vec3

	screen rect
	look   look
	roots  []*node // lowest first
	nodes  []*node // in the order of drawing, and of Tab
	// live is the end of nodes that can take input, and modal the root that it begins with, if it is modal.
	live  []*node
	modal *node

	ranks map[entity.ID]int
	pool  []*node
	used  int
}

var widgetTypes = entity.Types(Panel{}, Label{}, Image{}, Bar{}, Button{}, Toggle{}, Slider{}, TextField{}, Size{})

func widgetOf(e entity.Entity) widget {
	for _, t := range widgetTypes {
		switch component := e.Get(t).(type) {
		case widget:
			return component
		case *Size:
			return space{}
		}
	}
	return nil
}

func isRoot(e entity.Entity) bool { return !entity.Has[Panel](e.Parent()) }

func isHidden(e entity.Entity) bool {
	for ; e.Alive(); e = e.Parent() {
		if entity.Has[render.Hidden](e) {
			return true
		}
	}
	return false
}

// build lays out all widgets. order has the roots that have appeared so far, oldest first.
func (t *tree) build(screen extent, order []entity.ID) {
	t.screen, t.used = rect{w: screen.w, h: screen.h}, 0
	t.roots, t.nodes, t.live, t.modal = t.roots[:0], t.nodes[:0], nil, nil
	if t.widgets.Len() == 0 {
		return
	}
	t.ruler.age()
	owner, theme := t.newNode(t.themes.First()), &Theme{}
	if chosen := entity.Get[Theme](owner.e); chosen != nil {
		theme = chosen
	}
	t.look = t.lookOf(owner, theme)
	t.findRoots(order)
	firstLive := 0
	for _, root := range t.roots {
		t.gather(root)
		t.arrange(root)
		if p := root.panel(); root.covered {
			firstLive = len(t.nodes)
		} else if p != nil && p.Modal {
			firstLive, t.modal = root.first, root
		}
	}
	t.live = t.nodes[firstLive:]
}

func (t *tree) findRoots(order []entity.ID) {
	clear(t.ranks)
	for i, id := range order {
		t.ranks[id] = i
	}
	for e := range t.widgets.All() {
		if !isRoot(e) || isHidden(e) {
			continue
		}
		root := t.newNode(e)
		rank, known := t.ranks[e.ID()]
		if !known {
			rank = len(order) + len(t.roots)
		}
		root.root, root.rank = root, rank
		_, root.covered = t.world.SceneOf(e)
		t.roots = append(t.roots, root)
	}
	slices.SortFunc(t.roots, func(a, b *node) int {
		switch {
		case a.covered == b.covered:
			return cmp.Or(cmp.Compare(a.layer(), b.layer()), cmp.Compare(a.rank, b.rank))
		case a.covered:
			return -1
		}
		return 1
	})
}

func (n *node) layer() int {
	if p := n.panel(); p != nil {
		return p.Layer
	}
	return 0
}

func (t *tree) newNode(e entity.Entity) *node {
	if t.used == len(t.pool) {
		t.pool = append(t.pool, new(node))
	}
	n := t.pool[t.used]
	t.used++
	*n = node{e: e, widget: widgetOf(e), children: n.children[:0]}
	return n
}

// gather adds n and what shows of its descendants to the nodes.
func (t *tree) gather(n *node) {
	n.first, t.nodes = len(t.nodes), append(t.nodes, n)
	if size := entity.Get[Size](n.e); size != nil {
		n.size = Size{t.length(n, "Size.Width", size.Width), t.length(n, "Size.Height", size.Height), t.length(n, "Size.Grow", size.Grow)}
	}
	switch w := n.widget.(type) {
	case control:
		n.isControl, n.disabled = true, n.disabled || w.disabled()
	case *Panel:
		n.disabled = n.disabled || w.Disabled
		for e := range n.e.Children() {
			if t.widgets.Has(e) && !entity.Has[render.Hidden](e) {
				child := t.newNode(e)
				child.parent, child.root, child.disabled = n, n.root, n.disabled
				n.children = append(n.children, child)
			}
		}
		for _, child := range n.children {
			t.gather(child)
		}
	}
	n.last = len(t.nodes) - 1
}

func find(nodes []*node, id entity.ID) *node {
	for i := 0; i < len(nodes) && id != 0; i++ {
		if nodes[i].e.ID() == id {
			return nodes[i]
		}
	}
	return nil
}

// isLive reports whether neither a scene nor a modal panel covers n.
func (t *tree) isLive(n *node) bool { return n.first >= len(t.nodes)-len(t.live) }

// at returns the topmost live control or solid panel at a point, or nil.
func (t *tree) at(point mgl64.Vec2) *node {
	for _, n := range slices.Backward(t.live) {
		if !n.box.within(n.clip).has(point) {
			continue
		}
		if p := n.panel(); n.isControl || p != nil && (!p.Plain || n.overflow > 0) {
			return n.barAt(point)
		}
	}
	return nil
}

// barAt returns the panel around n whose scroll bar lies over it at a point, or else n.
func (n *node) barAt(point mgl64.Vec2) *node {
	for p := n; p != nil; p = p.parent {
		if p.onBar(point) {
			return p
		}
	}
	return n
}

func (n *node) onBar(point mgl64.Vec2) bool { return n.overflow > 0 && point[0] >= n.thumb().x }

// line is the height of a line of the theme's text.
func (t *tree) line() float64 { return t.ruler.size("", t.look.style, 0).h }
