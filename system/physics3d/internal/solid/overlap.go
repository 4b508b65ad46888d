package solid

// Overlap reports whether a and b are no more than margin apart. What is wholly within a closed mesh does not
// overlap it.
func Overlap(a, b *Solid, margin float64) (found bool) {
	margin += touch
	if a.kind == surface && (b.kind != surface || b.mesh.Len() < a.mesh.Len()) {
		a, b = b, a
	}
	a.pieces(b.Bounds().Grown(margin), func(mine Solid) bool {
		b.pieces(mine.Bounds().Grown(margin), func(other Solid) bool {
			found = near(&mine, &other, margin)
			return !found
		})
		return !found
	})
	return found
}

// near is Overlap for convex solids.
func near(a, b *Solid, margin float64) bool {
	if b.kind == round {
		a, b = b, a
	}
	if a.kind == round {
		return b.gap(a.centre.sub(a.axes[1]), a.centre.add(a.axes[1])).distance <= a.radius+margin
	}
	return closest(a, b, margin).square <= margin*margin
}
