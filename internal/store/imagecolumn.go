package store

func (img *Image) valuesOf(c *Column) *sheet {
	if c.id < len(img.columns) {
		return &img.columns[c.id].values
	}
	return &noSheet
}

// pieceLen returns how many of a column's values go into a piece.
func (c *Column) pieceLen() int { return int(min(64, c.blockLen())) }

// ownersFrom returns the owners of n slots of one page.
func (c *Column) ownersFrom(first uint32, n int) []uint32 {
	return c.pages[first>>pageBits].owners[first&pageMask:][:n]
}

func (img *Image) takeColumn(c *Column, how treatment, like *sheet) {
	saved := &img.columns[c.id]
	sh, kind := &saved.values, saved.values.kind
	if saved.column != c || saved.treatment != how {
		kind = img.pieces.kindOf(c.typ, how.depth, c.pieceLen())
	}
	saved.column, saved.treatment = c, how
	if how.transient || c.size == 0 {
		sh.begin(kind, 0)
		return
	}
	sh.begin(kind, min(len(c.pages)*pageSize, len(c.realm.slots))/kind.length)
	for k := range sh.pieces {
		first := uint32(k * kind.length)
		switch owners := c.ownersFrom(first, kind.length); {
		case !anyOwner(owners):
			sh.drop(k)
		case kind.flat:
			sh.takeBytes(k, c.at(first), kind.bytes(), like)
		default:
			sh.take(k, c.at(first), maskOf(owners), like, &img.heap)
		}
	}
}

func anyOwner(owners []uint32) bool {
	return owners[0] != 0 || !sameBytes(address(&owners[0]), address(&noOwners), 4*uintptr(len(owners)))
}

// maskOf returns a bit for each of up to 64 slots that has an owner.
func maskOf(owners []uint32) (mask uint64) {
	for k, gen := range owners {
		mask |= uint64(min(gen, 1)) << (k & 63)
	}
	return mask
}

// putValues writes the components back, around those that survivors are losing.
func (ws *workshop) putValues(s *Store, img *Image) {
	ws.stash = ws.stash[:0]
	for _, at := range s.removed {
		if ws.columns[at.column.id].flat {
			ws.stash = append(ws.stash, bytesAt(at.column.at(at.slot), at.column.size)...)
		}
	}
	for id := range img.columns {
		c, sh := img.columns[id].column, &img.columns[id].values
		for k, p := range sh.pieces {
			if p == nil {
				continue
			}
			first := uint32(k * sh.kind.length)
			if live := c.at(first); sh.kind.flat {
				copy(bytesAt(live, sh.kind.bytes()), bytesAt(p.values, sh.kind.bytes()))
			} else {
				sh.kind.put(live, p, p.present, maskOf(c.ownersFrom(first, sh.kind.length)))
			}
		}
	}
	stash := ws.stash
	for _, at := range s.removed {
		if ws.columns[at.column.id].flat {
			stash = stash[copy(bytesAt(at.column.at(at.slot), at.column.size), stash):]
		}
	}
}

// tellOfRewrites calls those who watch a column for each survivor whose value putValues will change.
func tellOfRewrites(s *Store, img *Image) {
	for id := range img.columns {
		c, sh := img.columns[id].column, &img.columns[id].values
		for k := 0; len(c.rewriteWatchers) > 0 && k < len(sh.pieces); k++ {
			first := uint32(k * sh.kind.length)
			for bit := range eachBit(sh.kind.changed(sh.pieces[k], c, first)) {
				i := first + uint32(bit)
				if !img.shapes[img.slot(i).shape].has(c) { // a flat piece does not say
					continue
				}
				for _, fn := range c.rewriteWatchers {
					(*fn)(s.entityAt(i))
				}
			}
		}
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
