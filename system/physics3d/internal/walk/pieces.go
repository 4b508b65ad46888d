package walk

import (
	"slices"

	"github.com/orrery-ecs/orrery/system/physics3d/internal/solid"
)

// Piece is a convex solid that is in the way.
type Piece struct {
	Solid  solid.Solid
	Bounds solid.Bounds
	Owner  uint64
	// Walks is set for one that walks too.
	Walks bool
}

// cover makes sure that all the pieces within b are at hand.
func (w *Walker) cover(b solid.Bounds) {
	if !w.covered.Holds(b) {
		w.covered = b.Grown(w.margin)
		w.pieces = w.Gather(w.pieces[:0], w.covered)
	}
}

// near visits the pieces whose bounds meet b. visit must not call it.
func (w *Walker) near(b solid.Bounds, visit func(*Piece)) {
	w.cover(b)
	for i := range w.pieces {
		if p := &w.pieces[i]; p.Bounds.Meets(b) && !slices.Contains(w.ignored, p.Owner) {
			visit(p)
		}
	}
}

// hit is what stopped a move.
type hit struct {
	fraction float64
	normal   vec
}

// sweep goes by move, or to a skin away from the first thing in its way.
func (w *Walker) sweep(move vec) (first hit, ok bool) {
	length := move.Len()
	if length < none {
		return hit{}, false
	}
	hull := w.shape.Moved(w.at)
	hull.Radius += w.skin / 2
	first.fraction = 1
	w.near(hull.Bounds().Swept(move), func(p *Piece) {
		if h, met := p.Solid.Cast(hull, move, first.fraction); met {
			first, ok = hit{h.Fraction, h.Normal}, true
		}
	})
	if ok {
		back := w.skin / 2 / max(-first.normal.Dot(move), length/8)
		if first.fraction -= back; first.fraction*length < none {
			first.fraction = 0
		}
	}
	w.at = w.at.Add(move.Mul(first.fraction))
	return first, ok
}

// ray returns the first surface between from and from plus move.
func (w *Walker) ray(from, move vec) (first solid.Hit, ok bool) {
	first.Fraction = 1
	w.near(solid.Bounds{Min: from, Max: from}.Swept(move).Grown(none), func(p *Piece) {
		if h, met := p.Solid.Ray(from, move, first.Fraction); met {
			first, ok = h, true
		}
	})
	return first, ok
}
