package store

// tellOfRewrites calls those who watch a column for each survivor that is about to gain it, lose it
// or get another value.
func (ws *workshop) tellOfRewrites(s *Store, img *Image) {
	for _, c := range s.columns {
		if len(c.rewriteWatchers) == 0 || ws.columns[c.id].transient {
			continue
		}
		had := func(i uint32) bool { return img.shapes[img.slot(i).shape].has(c) }
		for _, i := range ws.differing {
			if e := s.entityAt(i); e.Alive() && e.shape().has(c) != had(i) {
				c.tellOfRewrite(e)
			}
		}
		sh := img.valuesOf(c)
		for k, p := range sh.pieces {
			first := uint32(k * sh.kind.length)
			for bit := range eachBit(sh.kind.changed(p, c, first)) {
				if i := first + uint32(bit); had(i) { // a flat piece does not say
					c.tellOfRewrite(s.entityAt(i))
				}
			}
		}
	}
}

func (c *Column) tellOfRewrite(e Entity) {
	for _, fn := range c.rewriteWatchers {
		(*fn)(e)
	}
}

// changed returns a bit for each component from slot first on that is not as in p, which may be nil.
func (kind *pieceKind) changed(p *piece, c *Column, first uint32) (mask uint64) {
	if p == nil || kind.wholePiece != nil && sameBytes(p.values, c.at(first), kind.bytes()) {
		return 0
	}
	live := c.at(first)
	for i := range eachBit(p.present & maskOf(c.ownersFrom(first, kind.length))) {
		if !kind.plan.Same(kind.at(p.values, i), kind.at(live, i)) {
			mask |= 1 << i
		}
	}
	return mask
}
