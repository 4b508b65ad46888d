package stage

import (
	"math"
	"slices"

	"github.com/orrery-ecs/orrery/renderer"
)

// fileFrames is how long a file stays loaded after quads last showed it, so that the pictures
// of an animation are read once.
const fileFrames = 256

// QuadList is quads in the order in which they were given.
type QuadList struct {
	Quads  []renderer.Quad
	Groups []QuadGroup
}

// QuadGroup is neighbours of one style in a [QuadList].
type QuadGroup struct {
	Style renderer.QuadStyle
	// Texture is nil for none.
	Texture *Texture
	// Cutoff is the least alpha that is kept, or 0 if the texture is not cut out.
	Cutoff uint8
	// End is the index after its last quad.
	End int
}

// quads is what renderer.Quads is given.
type quads struct {
	solid, blended QuadList
	shown          bool             // the lists belong to a frame that has been drawn
	held           map[*Texture]int // for so many more frames
}

var _ renderer.Quads = (*Stage)(nil)

// DrawQuads adds quads to the next frame.
func (s *Stage) DrawQuads(style renderer.QuadStyle, quads []renderer.Quad) error {
	c := s.check("QuadStyle.")
	known(&c, "Facing", style.Facing, renderer.FacingStreak)
	c.between("AlphaCutoff", style.AlphaCutoff, 0, 1)
	if style.Picture != nil {
		c.picture("", style.Picture)
	}
	group := QuadGroup{Style: style, Cutoff: uint8(math.Ceil(255 * style.AlphaCutoff))}
	if c.err == nil && (style.Texture != "" || style.Picture != nil) {
		if group.Texture, c.err = s.assets.texture(style.Texture, style.Picture); c.err == nil {
			s.quads.hold(group.Texture)
		}
	}
	if c.err != nil || len(quads) == 0 {
		return c.err
	}
	s.quads.retire()
	list := &s.quads.blended
	if group.Cutoff != 0 && !style.Additive && opaque(quads) {
		list = &s.quads.solid
	}
	if last := len(list.Groups) - 1; last >= 0 && list.Groups[last].Style == style {
		list.Groups = list.Groups[:last]
	}
	if spare := list.Quads[len(list.Quads):cap(list.Quads)]; len(spare) > 0 && &spare[0] == &quads[0] {
		list.Quads = list.Quads[:len(list.Quads)+len(quads)]
	} else {
		list.Quads = append(list.Quads, quads...)
	}
	group.End = len(list.Quads)
	list.Groups = append(list.Groups, group)
	return nil
}

// SpareQuads lends room for n quads, which holds anything, until the next DrawQuads. That need not
// copy them, which saves an eighth of a frame of particles.
func (s *Stage) SpareQuads(n int) []renderer.Quad {
	s.quads.retire()
	list := &s.quads.blended
	list.Quads = slices.Grow(list.Quads, n)
	return list.Quads[len(list.Quads):][:n:n]
}

func opaque(quads []renderer.Quad) bool {
	for i := range quads {
		if quads[i].Transparency > 0 {
			return false
		}
	}
	return true
}

// QuadLists returns the quads for the next frame, or if it has none yet, those of the last.
func (s *Stage) QuadLists() (solid, blended *QuadList) { return &s.quads.solid, &s.quads.blended }

func (q *quads) hold(t *Texture) {
	if q.held[t] == 0 {
		t.users++
	}
	frames := 2 // this one, and the one that lets go
	if t.file {
		frames = fileFrames
	}
	put(&q.held, t, frames)
}

func (q *quads) retire() {
	if q.shown {
		q.solid.empty()
		q.blended.empty()
		q.shown = false
	}
}

func (l *QuadList) empty() {
	clear(l.Groups) // They would keep released textures alive.
	l.Quads, l.Groups = l.Quads[:0], l.Groups[:0]
}

// endFrame retires the quads of the frame before, and lets go of the textures that have had their time.
func (q *quads) endFrame(a *assets) {
	q.retire()
	q.shown = true
	for t, frames := range q.held {
		if q.held[t] = frames - 1; frames == 1 {
			delete(q.held, t)
			t.users--
			a.garbage = true
		}
	}
}
