package walk

// planes is the surfaces that a move has met, by their unit normals.
type planes struct {
	normals [6]vec
	count   int
}

// add reports whether there was room.
func (p *planes) add(normal vec) bool {
	if p.count == len(p.normals) {
		return false
	}
	p.normals[p.count] = normal
	p.count++
	return true
}

// allow returns the move closest to want that leads into no plane. It is exact, so a capsule that is pressed
// into a corner comes to rest.
func (p *planes) allow(want vec) (best vec) {
	normals, slack := p.normals[:p.count], -1e-10*want.Len()
	try := func(move vec) {
		for _, n := range normals {
			if move.Dot(n) < slack {
				return
			}
		}
		if move.LenSqr() > best.LenSqr() {
			best = move
		}
	}
	try(want)
	for i, a := range normals {
		try(want.Sub(a.Mul(want.Dot(a))))
		for _, b := range normals[:i] {
			if crease := a.Cross(b); crease.LenSqr() > 1e-12 {
				try(crease.Mul(want.Dot(crease) / crease.LenSqr()))
			}
		}
	}
	return best
}

// seenFrom returns upright planes that stop the same level moves as these do for one who keeps to a floor.
func (p *planes) seenFrom(floor vec) (walls planes) {
	for _, n := range p.normals[:p.count] {
		if n = level(n.Sub(floor.Mul(n[1] / floor[1]))); n.Len() > 1e-9 {
			walls.add(n.Normalize())
		}
	}
	return walls
}
