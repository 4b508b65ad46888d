package solid

import "math"

// AppendOutline adds lines that show s, each as its two ends.
func (s *Solid) AppendOutline(ends [][3]float32) [][3]float32 {
	line := func(a, b vec) {
		ends = append(ends, [3]float32{float32(a.x), float32(a.y), float32(a.z)}, [3]float32{float32(b.x), float32(b.y), float32(b.z)})
	}
	switch a := &s.axes; s.kind {
	case box:
		for i := range 12 {
			along, u, v := a[i%3], a[(i+1)%3], a[(i+2)%3]
			middle := s.centre.plus(u, float64(i/3%2*2-1)).plus(v, float64(i/6*2-1))
			line(middle.sub(along), middle.add(along))
		}
	case round:
		up := a[1].unit()
		side := up.across()
		outlineCapsule(s.centre, a[1], &basis{side.mul(s.radius), up.mul(s.radius), side.cross(up).mul(s.radius)}, line)
	case oval:
		outlineCapsule(s.centre, a[1].mul(s.radius), a, line)
	default:
		for i := range s.mesh.faces {
			corners := s.piece(&s.mesh.faces[i]).axes
			for k := range corners {
				line(corners[k], corners[(k+1)%3])
			}
		}
	}
	return ends
}

// outlineCapsule draws a ball with these axes, whose halves are drawn apart to centre ± half.
func outlineCapsule(centre, half vec, axes *basis, line func(a, b vec)) {
	arc := func(middle, u, v vec) { // half a turn
		const pieces = 12
		last := middle.add(u)
		for i := 1; i <= pieces; i++ {
			sin, cos := math.Sincos(math.Pi * float64(i) / pieces)
			next := middle.plus(u, cos).plus(v, sin)
			line(last, next)
			last = next
		}
	}
	x, z := axes[0], axes[2]
	for _, side := range [2]float64{1, -1} {
		end, out := centre.plus(half, side), axes[1].mul(side)
		arc(end, x, out)
		arc(end, z, out)
		if arc(end, x, z.mul(side)); half != (vec{}) {
			arc(end, x, z.mul(-side))
			line(centre.plus(x, side).sub(half), centre.plus(x, side).add(half))
			line(centre.plus(z, side).sub(half), centre.plus(z, side).add(half))
		}
	}
}
