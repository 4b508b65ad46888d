package walk

import "github.com/orrery-ecs/orrery/system/physics3d/internal/solid"

// Free moves the capsule out of whatever has come into it, but never into or through anything else. Between
// a mover and a wall it therefore stays in the mover. A walker that it cannot leave is not in its way for this
// step, or a crowd that starts in one place would never come apart.
func (w *Walker) Free() {
	if w.getOut() {
		return
	}
	capsule := w.shape.Moved(w.at)
	w.near(capsule.Bounds(), func(p *Piece) {
		if _, within := p.Solid.Gap(capsule, 0); within && p.Walks {
			w.ignored = append(w.ignored, p.Owner)
		}
	})
	if len(w.ignored) > 0 {
		w.getOut()
	}
}

// getOut reports whether the capsule is known to be clear of all.
func (w *Walker) getOut() bool {
	for range 8 {
		gap, ok := w.deepest()
		if !ok {
			return true
		}
		if gap.Distance < w.skin-w.shape.Radius && w.surface() {
			continue
		}
		start, depth, way := w.at, w.skin-gap.Distance, gap.Normal
		if way[1] >= w.cosine { // Straight up, or it would creep down the slope.
			way = up.Mul(1 / way[1])
		}
		w.slide(way.Mul(depth))
		gone := w.at.Sub(start)
		gained := gone.Dot(gap.Normal)
		if gained < depth/100 {
			w.at = start
			break
		}
		if gained < depth*0.99 { // It is being squeezed out along something.
			w.slide(gone.Mul(min(depth/gained-1, 8)))
		}
	}
	return false
}

// deepest returns the worst overlap.
func (w *Walker) deepest() (worst solid.Gap, found bool) {
	capsule := w.shape.Moved(w.at)
	worst.Distance = w.skin / 4
	w.near(capsule.Bounds().Grown(w.skin), func(p *Piece) {
		if gap, ok := p.Solid.Gap(capsule, worst.Distance); ok {
			worst, found = gap, true
		}
	})
	return worst, found
}

// surface lifts a capsule that is up to its middle in the ground, and reports whether there was room. The
// shortest way out of each small triangle would be sideways, into the next.
func (w *Walker) surface() bool {
	start := w.at
	lift := up.Mul(w.shape.Bounds().Max[1] + w.shape.Radius/2)
	if _, roofed := w.ray(start.Add(up.Mul(w.shape.Radius/2)), lift); !roofed {
		w.at = start.Add(lift)
		if _, taken := w.deepest(); !taken {
			w.sweep(lift.Mul(-1))
			return true
		}
	}
	w.at = start
	return false
}
