package ui

import "github.com/orrery-ecs/orrery/internal/core/shadow"

// slots shows a list of specs that is made anew in each frame, and tells the renderer only of what
// differs. Handles come and go at the end alone, so the renderer keeps the order of the list.
type slots[S comparable, H ~uint64] struct {
	create  func(S) (H, error)
	set     func(H, S) error
	dispose func(H)

	all  []slot[S, H]
	used int
}

type slot[S, H any] struct {
	handle H
	tried  shadow.Of[S]
}

// put shows the next spec. For one that the renderer refuses it shows nothing, and returns the error that once.
func (s *slots[S, H]) put(spec S) error {
	var blank S
	if s.used == len(s.all) {
		handle, err := s.create(blank)
		if err != nil {
			return err
		}
		s.all = append(s.all, slot[S, H]{handle: handle})
	}
	s.used++
	if !shadow.Update(&s.all[s.used-1].tried, &spec) {
		return nil
	}
	err := s.amend(spec)
	if err != nil {
		_ = s.amend(blank) // The first error has the cause.
	}
	return err
}

// amend shows a stand-in for the spec that was put last.
func (s *slots[S, H]) amend(spec S) error { return s.set(s.all[s.used-1].handle, spec) }

// finish ends a list.
func (s *slots[S, H]) finish() {
	for _, spare := range s.all[s.used:] {
		s.dispose(spare.handle)
	}
	clear(s.all[s.used:])
	s.all, s.used = s.all[:s.used], 0
}
