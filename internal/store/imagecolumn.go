package store

func (img *Image) valuesOf(c *Column) *sheet {
	if c.id < len(img.columns) {
		return &img.columns[c.id].values
	}
	return &noSheet
}

const shortPiece = 8 // values

// pieceLen returns how many of a column's values go into a piece. A change of one costs a history them
// all, so large ones get short pieces.
func (c *Column) pieceLen() int {
	if c.isLarge() {
		return int(min(shortPiece, c.blockLen()))
	}
	return 64
}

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
	if kind.flat && !c.isLarge() {
		takePlainColumn(sh, c, like)
		return
	}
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

// takePlainColumn is the usual case of takeColumn, in which a piece is the bytes of a word's values.
func takePlainColumn(sh *sheet, c *Column, like *sheet) {
	n, words := sh.kind.bytes(), c.realm.store.words
	for w, p := range sh.pieces {
		pg, k := &c.pages[w/pageWords], uint(w)%pageWords
		switch owners := pg.owners[64*k:][:64]; {
		case owners[0] == 0 && (pg.data == nil || words[w].pool == nil || !anyOwner(owners)):
			if p != nil {
				sh.drop(w)
			}
		case p != nil && p.users == 1 && like == &noSheet:
			copy(bytesAt(p.values, n), bytesAt(offset(pg.data, uintptr(k)*n), n))
		default:
			sh.takeBytes(w, offset(pg.data, uintptr(k)*n), n, like)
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
		if saved := &img.columns[id]; len(saved.values.pieces) > 0 {
			putColumn(saved.column, &saved.values)
		}
	}
	stash := ws.stash
	for _, at := range s.removed {
		if ws.columns[at.column.id].flat {
			stash = stash[copy(bytesAt(at.column.at(at.slot), at.column.size), stash):]
		}
	}
}

func putColumn(c *Column, sh *sheet) {
	kind, n := sh.kind, sh.kind.bytes()
	for k, p := range sh.pieces {
		switch first := uint32(k * kind.length); {
		case p == nil:
		case kind.flat:
			copy(bytesAt(c.at(first), n), bytesAt(p.values, n))
		default:
			kind.put(c.at(first), p, p.present, maskOf(c.ownersFrom(first, kind.length)))
		}
	}
}
