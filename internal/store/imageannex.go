package store

import (
	"reflect"
	"slices"

	"github.com/orrery-ecs/orrery/internal/core/memento"
)

// annexImage is one part of an annex.
type annexImage struct {
	annexKey
	serial uint64
	values sheet
}

// annexKey knows a part again, also in an annex that has been made anew.
type annexKey struct {
	name string
	of   reflect.Type // the values of the table or the tracker
	annexPart
	part, nth   int // nth counts the earlier annexes of that name and type
	notCompared bool
}

// annexParts yields each part of each annex that is not transient.
func (s *Store) annexParts(yield func(*annexEntry, annexKey) bool) {
	for i, a := range s.annexes {
		if a.transient {
			continue
		}
		if a.known == nil {
			a.known = a.parts()
		}
		nth := 0
		for _, earlier := range s.annexes[:i] {
			if !earlier.transient && earlier.known[0] == a.known[0] && earlier.name == a.name {
				nth++
			}
		}
		for part, layout := range a.known {
			if !yield(a, annexKey{a.name, a.known[0].typ, layout, part, nth, a.notCompared}) {
				return
			}
		}
	}
}

// annexOf returns the sheet of a part, which is likely the i'th.
func (img *Image) annexOf(key annexKey, i int) *sheet {
	for k := range img.annexes {
		if saved := &img.annexes[(i+k)%len(img.annexes)]; saved.annexKey == key {
			return &saved.values
		}
	}
	return &noSheet
}

// sheetFor returns what a part of a, which is likely the i'th, gets back: its own, or else that of a
// namesake which has ended since. Those that are new take the place of those in their order.
func (img *Image) sheetFor(s *Store, a *annexEntry, key annexKey, i int) *sheet {
	for k := range img.annexes {
		if saved := &img.annexes[(i+k)%len(img.annexes)]; saved.serial == a.serial && saved.part == key.part {
			return &saved.values
		}
	}
	earlier := 0
	for other, otherKey := range s.annexParts {
		isOld := func(saved annexImage) bool { return saved.serial == other.serial }
		if other.serial < a.serial && otherKey.isNamesake(key) && !slices.ContainsFunc(img.annexes, isOld) {
			earlier++
		}
	}
	for k := range img.annexes {
		saved := &img.annexes[k]
		lasts := func(other *annexEntry) bool { return other.serial == saved.serial }
		if !saved.isNamesake(key) || slices.ContainsFunc(s.annexes, lasts) {
			continue
		}
		if earlier--; earlier < 0 {
			return &saved.values
		}
	}
	return &noSheet
}

func (key annexKey) isNamesake(other annexKey) bool {
	key.nth = other.nth
	return key == other
}

func (img *Image) takeAnnexes(s *Store, like *Image) {
	release := func(a *annexImage) { a.values.release() }
	n := 0
	for a, key := range s.annexParts {
		if n == len(img.annexes) {
			img.annexes = resized(img.annexes, n+1, release)
		}
		saved := &img.annexes[n]
		kind := saved.values.kind
		if saved.annexKey != key {
			saved.annexKey, kind = key, img.pieces.kindOf(key.typ, memento.AsPrefab, key.length)
		}
		saved.serial = a.serial
		saved.values.begin(kind, a.pieces(key.part))
		model := like.annexOf(key, n)
		for k := range saved.values.pieces {
			live, present := a.piece(key.part, k)
			saved.values.take(k, live, present, model, &img.heap)
		}
		n++
	}
	img.annexes = resized(img.annexes, n, release)
}

// putAnnexes writes the annexes back. One that the image lacks is emptied. If hooks are
// pending, the private values that it lacks stay for them to read, until putPrivatesAgain.
func (img *Image) putAnnexes(s *Store, hooks bool) {
	n := 0
	for a, key := range s.annexParts {
		saved := img.sheetFor(s, a, key, n)
		for k := range max(a.pieces(key.part), len(saved.pieces)) {
			var spared uint64
			if hooks && a.private {
				spared = a.present(key.part, k)
			}
			a.put(key.part, k, saved, ^uint64(0), spared)
		}
		n++
	}
}

// putPrivatesAgain undoes what hooks have done to the private values of the image's entities. A hook
// cannot tell a rewind from a load, after which it has to make them anew.
func (img *Image) putPrivatesAgain(s *Store) {
	n := 0
	for a, key := range s.annexParts {
		if !a.private {
			n++
			continue
		}
		saved := img.sheetFor(s, a, key, n)
		for k := range max(a.pieces(key.part), len(saved.pieces)) {
			has, intact := a.present(key.part, k), uint64(0)
			for bit := range eachBit(has | saved.present(k)) {
				if i := uint32(k*key.length + bit); s.entityAt(i).Alive() && img.has(i) {
					intact |= 1 << bit
				}
			}
			a.put(key.part, k, saved, intact, has&^intact)
		}
		n++
	}
}

func (a *annexEntry) present(part, k int) (mask uint64) {
	if k < a.pieces(part) {
		_, mask = a.piece(part, k)
	}
	return mask
}

// put writes back those values of the k'th piece that are wanted, and drops all others but the spared.
func (a *annexEntry) put(part, k int, saved *sheet, wanted, spared uint64) {
	wanted &= saved.present(k)
	if live := a.remake(part, k, wanted|spared); wanted != 0 {
		saved.kind.put(live, saved.pieces[k], wanted, wanted|spared)
	}
}
