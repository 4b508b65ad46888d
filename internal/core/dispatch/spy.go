package dispatch

import "github.com/orrery-ecs/orrery/internal/core/scope"

// Spy comes between a hub and its listeners, so that an emit costs no more in a hub that has none.
type Spy struct {
	// Around must call deliver, once.
	Around func(owner *scope.Scope, name string, deliver func())

	known map[*listener]bool
}

// Cover has Around deliver to the listeners that h has now.
func (s *Spy) Cover(h *Hub) {
	if s.known == nil {
		s.known = map[*listener]bool{}
	}
	s.cover(&h.patterns)
	for _, ch := range h.channels {
		s.cover(&ch.roster)
	}
}

func (s *Spy) cover(r *roster) {
	for _, l := range r.listeners {
		if l.ended || s.known[l] {
			continue
		}
		inner := l.dynamic
		s.known[l], l.typed = true, nil
		l.dynamic = func(name string, data any) { s.Around(l.owner, name, func() { inner(name, data) }) }
	}
}
