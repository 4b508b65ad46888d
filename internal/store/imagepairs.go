package store

import "slices"

// relationImage is the pairs of one relation.
type relationImage struct {
	relation *relation
	counts   pairIndex // without its arrays
	sheets   [relationSheets]sheet
}

// The sheets of a relation.
const (
	pairSheet = iota
	sourcePageSheet
	targetPageSheet
	listSheet
	tieSheet
	bucketSheet
	pairValueSheet
	relationSheets
)

// noRelation is the image of a relation that has had no pair. It is never written.
var noRelation relationImage

func (img *Image) pairsOf(r *relation) *relationImage {
	for i := range img.relations {
		if img.relations[i].relation == r {
			return &img.relations[i]
		}
	}
	return &noRelation
}

func (saved *relationImage) release() {
	saved.relation = nil
	for k := range saved.sheets {
		saved.sheets[k].release()
	}
}

func (img *Image) takeRelations(s *Store, ws *workshop, like *Image) {
	all := s.allRelations()
	img.relations = resized(img.relations, len(all), (*relationImage).release)
	for i, r := range all {
		if fact := &ws.columns[r.marker.id]; fact.transient {
			img.relations[i].release()
		} else {
			img.takeRelation(&img.relations[i], r, fact, &like.pairsOf(r).sheets)
		}
	}
}

func (img *Image) takeRelation(saved *relationImage, r *relation, fact *columnFact, like *[relationSheets]sheet) {
	saved.relation = r
	saved.counts = pairIndex{clock: r.clock, freePair: r.freePair, freeBlocks: r.freeBlocks, pairHash: pairHash{hashed: r.hashed}}
	takeSlice(&saved.sheets[pairSheet], img.pieces, r.pairs, &like[pairSheet])
	takeSlice(&saved.sheets[sourcePageSheet], img.pieces, r.listPages[AsSource], &like[sourcePageSheet])
	takeSlice(&saved.sheets[targetPageSheet], img.pieces, r.listPages[AsTarget], &like[targetPageSheet])
	takeSlice(&saved.sheets[listSheet], img.pieces, r.lists, &like[listSheet])
	takeSlice(&saved.sheets[tieSheet], img.pieces, r.ties, &like[tieSheet])
	takeSlice(&saved.sheets[bucketSheet], img.pieces, r.buckets, &like[bucketSheet])

	values, kind := &saved.sheets[pairValueSheet], saved.sheets[pairValueSheet].kind
	if kind == nil || kind.plan != fact.plan {
		kind = img.pieces.kindOf(r.typ, fact.depth, 64)
	}
	if kind.size == 0 || len(r.pages) == 0 {
		values.begin(kind, 0)
		return
	}
	values.begin(kind, (len(r.pairs)+63)/64)
	for k := range values.pieces {
		if live := r.valueAt(uint32(64 * k)); kind.flat {
			values.takeBytes(k, live, kind.bytes(), &like[pairValueSheet])
		} else {
			values.take(k, live, r.livePairs(k), &like[pairValueSheet], &img.heap)
		}
	}
}

func (r *relation) valueAt(p uint32) address {
	return offset(r.pages[p/pairPageSize], uintptr(p%pairPageSize)*r.typ.Size())
}

func (x *pairIndex) isLive(p int) bool {
	return p > 0 && p < len(x.pairs) && x.pairs[p].state == tieLive
}

// livePairs returns a bit for each of the k'th 64 numbers that is a pair's.
func (x *pairIndex) livePairs(k int) (mask uint64) {
	for i := range 64 {
		if x.isLive(64*k + i) {
			mask |= 1 << i
		}
	}
	return mask
}

// index returns the saved index, in the memory of old.
func (saved *relationImage) index(old *pairIndex) pairIndex {
	x := saved.counts
	x.pairs, x.lists = putSlice(old.pairs, &saved.sheets[pairSheet]), putSlice(old.lists, &saved.sheets[listSheet])
	x.ties, x.buckets = putSlice(old.ties, &saved.sheets[tieSheet]), putSlice(old.buckets, &saved.sheets[bucketSheet])
	x.listPages[AsSource] = putSlice(old.listPages[AsSource], &saved.sheets[sourcePageSheet])
	x.listPages[AsTarget] = putSlice(old.listPages[AsTarget], &saved.sheets[targetPageSheet])
	// An index that has had no pair still has the entries that stand for none.
	x.pairs, x.lists, x.ties = grown(x.pairs, 1), grown(x.lists, 64), grown(x.ties, 1)
	return x
}

// keeps reports whether the saved relation has the pair p of r, which is live, under that number.
func (saved *relationImage) keeps(r *relation, p int) bool {
	sh := &saved.sheets[pairSheet]
	if p >= sh.length {
		return false
	}
	then := typed[pair](sh.value(p))
	return then.state == tieLive && then.slot == r.pairs[p].slot
}

func (ws *workshop) putRelations(s *Store, img *Image) {
	ws.newPairs = ws.newPairs[:0]
	for _, r := range s.allRelations() {
		if fact := &ws.columns[r.marker.id]; !fact.transient {
			ws.putRelation(r, img.pairsOf(r), fact, s.listening&PairAdded != 0)
		}
	}
}

func (ws *workshop) putRelation(r *relation, saved *relationImage, fact *columnFact, heard bool) {
	if pairs := &saved.sheets[pairSheet]; heard || !fact.flat {
		for p := 1; p < max(len(r.pairs), pairs.length); p++ {
			if r.isLive(p) && saved.keeps(r, p) {
				continue
			}
			begins := p < pairs.length && typed[pair](pairs.value(p)).state == tieLive
			if begins && heard {
				ws.newPairs = append(ws.newPairs, pairRef{r, uint32(p)})
			}
			if begins && fact.startsAsRegistered() {
				r.value(uint32(p)).Set(fact.entry.New())
			} else if begins || r.isLive(p) {
				r.value(uint32(p)).SetZero()
			}
		}
	}
	r.pairIndex = saved.index(&r.pairIndex)
	values := &saved.sheets[pairValueSheet]
	for k, p := range values.pieces {
		if live := r.valueAt(uint32(64 * k)); values.kind.flat {
			copy(bytesAt(live, values.kind.bytes()), bytesAt(p.values, values.kind.bytes()))
		} else if p != nil {
			values.kind.put(live, p, p.present, p.present)
		}
	}
}

func (ws *workshop) tellOfNewPairs(s *Store) {
	for _, at := range ws.newPairs {
		s.notePair(PairAdded, at.relation, at.pair, Loaded)
	}
}

// liveTies returns the other entities of a list, and the numbers of their pairs.
func (x *pairIndex) liveTies(side Side, i uint32) []tie {
	return slices.DeleteFunc(slices.Clone(x.tiesOf(x.list(side, i))), func(t tie) bool { return t.state != tieLive })
}
