package walk

import (
	"cmp"
	"slices"

	"github.com/orrery-ecs/orrery/system/physics3d/internal/solid"
)

// Ground is what a capsule stands on. The zero Ground is none.
type Ground struct {
	// Normal is that of the surface; on the edge of a stair it is straight up.
	Normal vec
	contact
}

// Found reports whether there is any.
func (g Ground) Found() bool { return g.Normal[1] > 0 }

// contact is where the capsule touches a piece.
type contact struct {
	gap   solid.Gap
	Owner uint64
}

// Ground returns what the capsule stands on: a gentle slope, the edge of a stair, or steep slopes that hold it
// between them.
func (w *Walker) Ground() Ground {
	contacts := w.touching()
	for _, c := range contacts {
		if c.gap.Normal[1] >= w.cosine {
			return Ground{c.gap.Normal, c}
		}
	}
	var (
		steep  planes
		lowest contact
	)
	for _, c := range contacts {
		if w.isStair(c.gap) {
			return Ground{up, c}
		}
		if steep.add(c.gap.Normal); c.gap.Normal[1] > lowest.gap.Normal[1] {
			lowest = c
		}
	}
	if held := steep.allow(up.Mul(-1)).Add(up); held.Len() >= w.cosine {
		return Ground{held.Normalize(), lowest}
	}
	return Ground{}
}

// touching returns the contacts, the nearest first. It leaves out those that are not in front of a nearer
// one: the normal of a seam is not that of the surface. What has come into the capsule hides nothing.
func (w *Walker) touching() []contact {
	capsule, reach := w.shape.Moved(w.at), 2*w.skin
	w.contacts = w.contacts[:0]
	w.near(capsule.Bounds().Grown(reach), func(p *Piece) {
		if gap, ok := p.Solid.Gap(capsule, reach); ok {
			w.contacts = append(w.contacts, contact{gap, p.Owner})
		}
	})
	slices.SortStableFunc(w.contacts, func(a, b contact) int { return cmp.Compare(a.gap.Distance, b.gap.Distance) })
	kept := w.contacts[:0]
	for _, c := range w.contacts {
		hides := func(nearer contact) bool {
			return nearer.gap.Distance > -w.skin && c.gap.Point.Sub(nearer.gap.Point).Dot(nearer.gap.Normal) < w.skin/32
		}
		if !slices.ContainsFunc(kept, hides) {
			kept = append(kept, c)
		}
	}
	return kept
}

// isStair reports whether a steep contact is with something that has a floor before it, and room to stand
// no more than a step above that.
func (w *Walker) isStair(c solid.Gap) bool {
	if c.Normal[1] < 1e-3 || level(c.Normal).Len() < 1e-6 || w.step == 0 {
		return false
	}
	out, tallest := level(c.Normal).Normalize().Mul(w.shape.Radius), w.step+w.skin
	for _, before := range [...]float64{1.0 / 32, 0.5, 1} {
		floor, ok := w.ray(c.Point.Add(out.Mul(before)), up.Mul(-tallest))
		if !ok || floor.Normal[1] < w.cosine {
			continue
		}
		above := floor.Point.Add(up.Mul(tallest))
		for _, beyond := range [...]float64{1.0 / 8, 0.5, 1} {
			across := out.Mul(-before - beyond)
			if _, taller := w.ray(above, across); taller {
				break
			}
			if top, ok := w.ray(above.Add(across), up.Mul(-2*tallest)); ok && top.Normal[1] >= w.cosine {
				return true
			}
		}
	}
	return false
}
