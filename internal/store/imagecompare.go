package store

// numbersShapesAs reports whether a shape has the same number in the image as in s, which holds until a sweep.
func (img *Image) numbersShapesAs(s *Store) bool { return img.shapes[s.empty.id] == s.empty }

// compare lists the slots that may not be as in img.
func (ws *workshop) compare(s *Store, img *Image) {
	list, sameNumbers := ws.differing[:0], img.numbersShapesAs(s)
	for w := range s.words {
		mask := ^uint64(0)
		if sameNumbers {
			mask = differingSlots((*[64]slot)(s.realm.slots[64*w:]), img.word(w))
		}
		for k := range eachBit(mask) {
			list = append(list, uint32(w<<6|k))
		}
	}
	ws.differing = list
}

// slotBits is a slot as two numbers, which compare several times faster than its fields.
type slotBits [2]uint64

// differingSlots returns a bit for each slot that is not the same in both words.
func differingSlots(live, saved *[64]slot) (mask uint64) {
	if *live == *saved {
		return 0
	}
	as, bs := typed[[16][4]slotBits](address(live)), typed[[16][4]slotBits](address(saved))
	for k := range as {
		a, b := &as[k], &bs[k]
		x0, x1, x2, x3 := a[0].xor(&b[0]), a[1].xor(&b[1]), a[2].xor(&b[2]), a[3].xor(&b[3])
		if x0|x1|x2|x3 != 0 {
			mask |= (oneIfAny(x0) | oneIfAny(x1)<<1 | oneIfAny(x2)<<2 | oneIfAny(x3)<<3) << (4 * k & 63)
		}
	}
	return mask
}

func (a *slotBits) xor(b *slotBits) uint64 { return (a[0] ^ b[0]) | (a[1] ^ b[1]) }

// oneIfAny has no branch to mispredict.
func oneIfAny(x uint64) uint64 { return (x | -x) >> 63 }
