package dispatch

import (
	"slices"

	"github.com/orrery-ecs/orrery/internal/core/scope"
)

// This file comes between a hub and its listeners, so that an emit costs no more in a hub that
// nobody spies on. None of it is for a hub with an emit under way.

// Spy has each listener, also a later one, delivered to by what standIn returns for it, until
// stop is called. That must call deliver, once. A hub has one spy at a time.
func (h *Hub) Spy(standIn func(owner *scope.Scope) func(name string, deliver func())) (stop func()) {
	h.cover = func(l *listener) {
		if l.ended || l.plain != nil || l.ear {
			return
		}
		plain, around := l.calls, standIn(l.owner)
		l.plain, l.calls = &plain, calls{dynamic: func(name string, data any) {
			around(name, func() { plain.dynamic(name, data) })
		}}
	}
	h.eachListener(h.cover)
	return func() {
		h.cover = nil
		h.eachListener(func(l *listener) {
			if l.plain != nil {
				l.calls, l.plain = *l.plain, nil
			}
		})
	}
}

// Overhear has fn hear every emit before its listeners do, until stop is called. It does not count
// as a listener, so nothing is emitted for its sake.
func (h *Hub) Overhear(fn func(name string, data any)) (stop func()) {
	ear := &listener{calls: calls{dynamic: fn}, owner: h.rt.Root, pattern: "*", ear: true}
	for r := range h.rosters {
		r.listeners = append([]*listener{ear}, r.listeners...)
	}
	return func() {
		for r := range h.rosters {
			r.listeners = slices.DeleteFunc(slices.Clone(r.listeners), func(l *listener) bool { return l == ear })
		}
	}
}

func (h *Hub) rosters(yield func(*roster) bool) {
	if !yield(&h.patterns) {
		return
	}
	for _, ch := range h.channels {
		if !yield(&ch.roster) {
			return
		}
	}
}

// eachListener visits one on a pattern once for each name that it fits, too.
func (h *Hub) eachListener(visit func(*listener)) {
	for r := range h.rosters {
		for _, l := range r.listeners {
			visit(l)
		}
	}
}
