package store

import (
	"reflect"
	"slices"

	"github.com/orrery-ecs/orrery/internal/core/scope"
)

// annex is state beside the components that an image holds: a private table, or a tracker's memory.
// It has parts, each an array in pieces.
type annex interface {
	// parts returns the type of each part's values, and how many lie in a piece.
	parts() []annexPart
	// pieces returns how many pieces a part has.
	pieces(part int) int
	// piece returns a piece's values, and a bit for each that is present.
	piece(part, k int) (values address, present uint64)
	// remake has just the given values present, and returns their place. Those that are new are zero.
	remake(part, k int, present uint64) address
}

type annexPart struct {
	typ      reflect.Type
	length   int
	byEntity bool // the i'th value is that of slot i
}

// annexEntry is an annex in its store's list. Its name finds it again when its owner has been made anew.
type annexEntry struct {
	annex
	name      string
	transient bool
	known     []annexPart // nil until an image asks
}

// addAnnex lists a, until the result is handed to dropAnnex.
func (s *Store) addAnnex(a annex, kind string, owner *scope.Scope) *annexEntry {
	entry := &annexEntry{annex: a, name: kind + " of " + owner.Name}
	s.annexes = append(s.annexes, entry)
	return entry
}

func (s *Store) dropAnnex(entry *annexEntry) {
	s.annexes = slices.DeleteFunc(s.annexes, func(other *annexEntry) bool { return other == entry })
}

const wordsInPrivatePage = privatePageSize / 64

func (p *Private[T]) parts() []annexPart { return []annexPart{{reflect.TypeFor[T](), 64, true}} }

func (p *Private[T]) pieces(int) int { return len(p.pages) * wordsInPrivatePage }

func (p *Private[T]) piece(_, w int) (address, uint64) {
	page, first := p.pages[w/wordsInPrivatePage], w%wordsInPrivatePage*64
	if page == nil {
		return nil, 0
	}
	return address(&page.values[first]), maskOf(page.owners[first:][:64])
}

func (p *Private[T]) remake(part, w int, present uint64) (values address) {
	var had uint64
	if w < p.pieces(part) {
		values, had = p.piece(part, w)
	}
	for k := range eachBit(had ^ present) {
		if e := p.store.entityAt(uint32(w<<6 | k)); present>>k&1 != 0 {
			p.Ensure(e)
			values = address(&p.pages[w/wordsInPrivatePage].values[w%wordsInPrivatePage*64])
		} else {
			p.Remove(e)
		}
	}
	return values
}
