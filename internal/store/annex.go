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
	name        string
	serial      uint64 // no other of its store has had it
	transient   bool
	notCompared bool        // it is in no digest or diff
	private     bool        // it is a private table
	known       []annexPart // nil until an image asks
}

// addAnnex lists a, until the result is handed to dropAnnex.
func (s *Store) addAnnex(a annex, kind string, owner *scope.Scope) *annexEntry {
	s.annexesMade++
	entry := &annexEntry{annex: a, name: kind + " of " + owner.Name, serial: s.annexesMade}
	s.annexes = append(s.annexes, entry)
	return entry
}

func (s *Store) dropAnnex(entry *annexEntry) {
	s.annexes = slices.DeleteFunc(s.annexes, func(other *annexEntry) bool { return other == entry })
}
