package stage

import (
	"math"

	"github.com/orrery-ecs/orrery/renderer"
)

// fileFrames is how long a file stays loaded after quads last showed it, so that the pictures
// of an animation are read once.
const fileFrames = 256

// quads is what renderer.Quads is given.
type quads struct {
	solid, blended QuadList
	shown          bool             // the lists belong to a frame that has been drawn
	held           map[*Texture]int // for so many more frames
}

var _ renderer.Quads = (*Stage)(nil)

// DrawQuads adds quads to the next frame.
func (s *Stage) DrawQuads(style renderer.QuadStyle, quads []renderer.Quad) error {
	group, err := s.quadGroup(style)
	if err != nil || len(quads) == 0 {
		return err
	}
	s.quads.retire()
	list := &s.quads.blended
	if group.Cutoff != 0 && !style.Additive && opaque(quads) {
		list = &s.quads.solid
	}
	heads, tails := list.spare(len(quads))
	splitQuads(quads, heads, tails)
	list.add(&group, len(quads))
	return nil
}

// SpareQuads lends room for n quads, which holds anything, until the next call for quads.
func (s *Stage) SpareQuads(n int) ([]QuadHead, []QuadTail) {
	s.quads.retire()
	return s.quads.blended.spare(n)
}

// DrawSpareQuads is DrawQuads, with no copy, for the first n of [Stage.SpareQuads]. They are at least
// one, and are never solid. The tails of squares are not read.
func (s *Stage) DrawSpareQuads(style renderer.QuadStyle, n int, squares bool) error {
	group, err := s.quadGroup(style)
	if err == nil {
		group.Squares = squares
		s.quads.blended.add(&group, n)
	}
	return err
}

// quadGroup checks a style, and holds its texture.
func (s *Stage) quadGroup(style renderer.QuadStyle) (QuadGroup, error) {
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
	return group, c.err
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
