package stage

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/orrery-ecs/orrery/renderer"
)

// QuadHead is the part of a renderer.Quad that all have. It is the whole of a square that lies across
// X and Y and shows all its texture, as most particles are. So those take half the memory to sort and send.
type QuadHead struct {
	Position     mgl32.Vec3
	Right        mgl32.Vec2
	Color        renderer.Color
	Transparency float32
}

// QuadTail is the rest of a renderer.Quad.
type QuadTail struct {
	RightZ float32
	Up     mgl32.Vec3
	Region mgl32.Vec4
}

// JoinQuads fills quads from their heads and tails. With no tails they are squares.
func JoinQuads(quads []renderer.Quad, heads []QuadHead, tails []QuadTail) {
	for i := range heads {
		q, h := &quads[i], &heads[i]
		q.Position, q.Right[0], q.Right[1], q.Color, q.Transparency = h.Position, h.Right[0], h.Right[1], h.Color, h.Transparency
		if len(tails) == 0 {
			q.Right[2], q.Up[0], q.Up[1], q.Up[2], q.Region = 0, 0-h.Right[1], h.Right[0], 0, mgl32.Vec4{} // 0-0 is not -0
		} else {
			q.Right[2], q.Up, q.Region = tails[i].RightZ, tails[i].Up, tails[i].Region
		}
	}
}

func splitQuads(quads []renderer.Quad, heads []QuadHead, tails []QuadTail) {
	for i := range quads {
		q, h, t := &quads[i], &heads[i], &tails[i]
		h.Position, h.Right[0], h.Right[1], h.Color, h.Transparency = q.Position, q.Right[0], q.Right[1], q.Color, q.Transparency
		t.RightZ, t.Up, t.Region = q.Right[2], q.Up, q.Region
	}
}

// QuadList is quads in the order in which they were given.
type QuadList struct {
	Heads []QuadHead
	// Tails leaves out the groups of squares.
	Tails  []QuadTail
	Groups []QuadGroup
}

// QuadGroup is neighbours of one style in a [QuadList].
type QuadGroup struct {
	Style renderer.QuadStyle
	// Texture is nil for none.
	Texture *Texture
	// Cutoff is the least alpha that is kept, or 0 if the texture is not cut out.
	Cutoff uint8
	// Squares says that its quads have no tails.
	Squares bool
	// End is the index after its last quad.
	End int
	// Tailless is how many quads before End have no tail.
	Tailless int
}

// TailsOf returns the tails of those quads of a group from one index up to another, or nil for squares.
func (l *QuadList) TailsOf(g *QuadGroup, from, to int) []QuadTail {
	if g.Squares {
		return nil
	}
	return l.Tails[from-g.Tailless : to-g.Tailless]
}

// spare returns the room for n more quads.
func (l *QuadList) spare(n int) ([]QuadHead, []QuadTail) {
	l.Heads, l.Tails = slices.Grow(l.Heads, n), slices.Grow(l.Tails, n)
	return l.Heads[len(l.Heads):][:n:n], l.Tails[len(l.Tails):][:n:n]
}

// add takes in the first n quads of the spare room.
func (l *QuadList) add(group *QuadGroup, n int) {
	if last := len(l.Groups) - 1; last >= 0 && l.Groups[last].Style == group.Style && l.Groups[last].Squares == group.Squares {
		l.Groups = l.Groups[:last]
	}
	if l.Heads = l.Heads[:len(l.Heads)+n]; !group.Squares {
		l.Tails = l.Tails[:len(l.Tails)+n]
	}
	group.End, group.Tailless = len(l.Heads), len(l.Heads)-len(l.Tails)
	l.Groups = append(l.Groups, *group)
}

func (l *QuadList) empty() {
	clear(l.Groups) // They would keep released textures alive.
	l.Heads, l.Tails, l.Groups = l.Heads[:0], l.Tails[:0], l.Groups[:0]
}
