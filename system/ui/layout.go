package ui

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/renderer"
)

// Layout goes over a root three times: up for the widths that widgets would like, down to give
// them widths and learn the heights that those need, and down again to place them.

func (t *tree) arrange(root *node) {
	t.measure(root)
	var anchor renderer.Anchor
	if p := root.panel(); p != nil {
		anchor = t.anchor(root, p.Anchor)
	}
	column, row := float64(anchor.Align%3)/2, float64(anchor.Align/3)/2
	room := extent{t.screen.w, t.screen.h}
	if anchor.Space == renderer.ScreenSpace { // An offset from an edge is a margin at the far one too.
		room.w -= margins(column, anchor.Offset[0], room.w)
		room.h -= margins(row, anchor.Offset[1], room.h)
	}
	width := root.natural
	if root.size.Grow > 0 {
		width = cmp.Or(root.size.Width, room.w)
	}
	t.fit(root, min(width, room.w))
	height := root.wanted
	if root.size.Grow > 0 {
		height = cmp.Or(root.size.Height, room.h)
	}
	root.box.h = min(height, room.h)

	pin, clip := mgl64.Vec2{column * t.screen.w, row * t.screen.h}, t.screen
	switch anchor.Space {
	case renderer.PercentSpace:
		pin = mgl64.Vec2{anchor.Position[0] * t.screen.w / 100, anchor.Position[1] * t.screen.h / 100}
	case renderer.WorldSpace:
		var inFront bool
		if pin, inFront = t.world.Renderer().WorldToScreen(anchor.Position.Add(t.place(root.e))); !inFront || !finite(pin.Len()) {
			pin, clip = mgl64.Vec2{}, rect{}
		}
	}
	x, y := pin[0]+anchor.Offset[0]-column*root.box.w, pin[1]+anchor.Offset[1]-row*root.box.h
	if anchor.Space != renderer.WorldSpace {
		x, y = min(max(x, 0), t.screen.w-root.box.w), min(max(y, 0), t.screen.h-root.box.h)
	}
	t.put(root, math.Round(x), math.Round(y), clip)
}

// margins is the room that an anchor keeps free along one axis. side is 0, 0.5 or 1.
func margins(side, offset, length float64) float64 {
	if side == 0.5 {
		return 0
	}
	return min(2*math.Abs(offset), math.Floor(length/4))
}

func (t *tree) measure(n *node) {
	if n.least, n.natural = n.widget.widths(t, n); n.size.Width > 0 {
		n.least, n.natural = n.size.Width, n.size.Width
	}
}

// fit gives n its width, and finds the height that it wants.
func (t *tree) fit(n *node, width float64) {
	n.box.w = width
	n.wanted = cmp.Or(n.size.Height, n.widget.height(t, n))
}

// fitColumn returns the height of the content.
func (t *tree) fitColumn(n *node, p *Panel, room float64) (height float64) {
	for _, child := range n.children {
		if p.Align == Stretch && child.size.Width == 0 {
			t.fit(child, room)
		} else {
			t.fit(child, min(child.natural, room))
		}
		height += child.wanted + n.gap
	}
	return max(height-n.gap, 0)
}

// fitRow breaks a row into lines where it must, and returns the height of the content.
func (t *tree) fitRow(n *node, room float64) (height float64) {
	used := math.Inf(1)
	for _, child := range n.children {
		if used += n.gap + child.least; used > room {
			child.startsLine, used = true, child.least
		}
	}
	for rest := n.children; len(rest) > 0; {
		var line []*node
		line, rest = cutLine(rest)
		t.fitLine(line, room-n.gap*float64(len(line)-1))
		height += tallest(line) + n.gap
	}
	return max(height-n.gap, 0)
}

func (t *tree) fitLine(line []*node, room float64) {
	var natural, slack, grow float64
	for _, child := range line {
		natural, slack, grow = natural+child.natural, slack+child.natural-child.least, grow+child.size.Grow
	}
	for _, child := range line {
		spare, change := room-natural, 0.0
		if give := child.natural - child.least; spare < 0 && give > 0 {
			change, slack = math.Floor(spare*give/slack), slack-give
		} else if spare > 0 && child.size.Grow > 0 {
			change, grow = math.Round(spare*min(child.size.Grow/grow, 1)), grow-child.size.Grow
		}
		natural += change
		t.fit(child, max(min(child.natural+change, room), 0))
	}
}

func cutLine(children []*node) (line, rest []*node) {
	end := 1
	for end < len(children) && !children[end].startsLine {
		end++
	}
	return children[:end], children[end:]
}

func tallest(line []*node) (height float64) {
	for _, child := range line {
		height = max(height, child.wanted)
	}
	return height
}

// put places n, which has its size, and all that is in it.
func (t *tree) put(n *node, x, y float64, clip rect) {
	n.box.x, n.box.y, n.clip = x, y, clip
	p := n.panel()
	if p == nil {
		return
	}
	inner := rect{x + n.padding, y + n.padding, n.box.w - 2*n.padding, n.box.h - 2*n.padding}
	content := n.content
	if !p.Row {
		content = t.shareHeight(n, inner.h)
	}
	if n.overflow, n.scroll = max(content-inner.h, 0), 0; n.overflow > 0 {
		if math.IsNaN(p.Scroll) {
			t.faults.note(n.e, "Panel.Scroll", "it is NaN")
		} else {
			n.scroll = min(max(math.Round(p.Scroll), 0), n.overflow)
		}
		edge := min(n.padding, 2)
		clip = clip.within(rect{x, y + edge, n.box.w, n.box.h - 2*edge})
	}
	inner.y -= n.scroll
	if spare := max(inner.h-content, 0); p.Row {
		t.putRow(n, p, inner, spare, clip)
	} else {
		t.putColumn(n, p, inner, spare, clip)
	}
}

// shareHeight gives the children of a column their heights, and returns that of the content.
func (t *tree) shareHeight(n *node, room float64) (content float64) {
	var grow, slack float64
	for _, child := range n.children {
		grow, slack = grow+child.size.Grow, slack+t.give(child)
	}
	content = n.content
	for _, child := range n.children {
		spare, change := room-content, 0.0
		if give := t.give(child); spare < 0 && give > 0 {
			change, slack = max(math.Floor(spare*give/slack), -give), slack-give
		} else if spare > 0 && child.size.Grow > 0 {
			change, grow = math.Floor(spare*min(child.size.Grow/grow, 1)), grow-child.size.Grow
		}
		child.box.h, content = child.wanted+change, content+change
	}
	return content
}

// give is how much lower than it wants a child of a column can be.
func (t *tree) give(n *node) float64 {
	if n.size.Grow == 0 || n.panel() == nil {
		return 0
	}
	return max(n.wanted-t.look.ems(5), 0)
}

func (t *tree) putColumn(n *node, p *Panel, inner rect, spare float64, clip rect) {
	y := inner.y + math.Floor(spare*p.Justify.share())
	for _, child := range n.children {
		t.put(child, inner.x+math.Floor((inner.w-child.box.w)*p.Align.share()), y, clip)
		y += child.box.h + n.gap
	}
}

func (t *tree) putRow(n *node, p *Panel, inner rect, spare float64, clip rect) {
	y := inner.y
	for rest := n.children; len(rest) > 0; {
		var line []*node
		line, rest = cutLine(rest)
		height, width := tallest(line), -n.gap
		if len(line) == len(n.children) {
			height += spare
		}
		for _, child := range line {
			width += child.box.w + n.gap
		}
		x := inner.x + math.Floor((inner.w-width)*p.Justify.share())
		for _, child := range line {
			if child.box.h = child.wanted; p.Align == Stretch && child.size.Height == 0 {
				child.box.h = height
			}
			share := p.Align.share()
			if p.Align == Stretch {
				share = Center.share()
			}
			t.put(child, x, y+math.Floor((height-child.box.h)*share), clip)
			x += child.box.w + n.gap
		}
		y += height + n.gap
	}
}

// scrollBy scrolls n, or failing that the nearest panel around it that can go that way. It reports whether one did.
func (t *tree) scrollBy(n *node, points float64) bool {
	for ; n != nil; n = n.parent {
		if t.scrollTo(n, n.scroll+points) {
			return true
		}
	}
	return false
}

func (t *tree) scrollTo(n *node, to float64) (moved bool) {
	if to = min(max(math.Round(to), 0), n.overflow); to == n.scroll || math.IsNaN(to) {
		return false
	}
	n.panel().Scroll = to
	t.put(n, n.box.x, n.box.y, n.clip)
	return true
}

// reveal scrolls the panels around n until it shows.
func (t *tree) reveal(n *node) {
	for p := n.parent; p != nil; p = p.parent {
		margin := min(p.padding, max(p.box.h-n.box.h, 0)/2)
		above, below := p.box.y+margin-n.box.y, n.box.y+n.box.h+margin-p.box.y-p.box.h
		t.scrollTo(p, p.scroll+min(max(below, 0), -above))
	}
}
