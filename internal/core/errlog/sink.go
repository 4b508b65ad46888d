package errlog

import "github.com/orrery-ecs/orrery/internal/core/scope"

// Sink is a [Log] behind a user's error handler. The zero value is ready.
type Sink struct {
	Log
	handling bool
}

// Handling reports whether the handler is running.
func (s *Sink) Handling() bool { return s.handling }

// Hand gives err to handle. If it returns false, the caller is to log err: handle
// is nil, has panicked, or is itself the source of err, and handing that back might
// never end.
func (s *Sink) Hand(rt *scope.Runtime, handle func(error), err error) (handled bool) {
	if handle == nil || s.handling {
		return false
	}
	s.handling = true
	defer func() { s.handling = false }()
	failure := rt.Try(rt.Root, "the error handler", func() error { handle(err); return nil })
	if failure != nil {
		s.Error(failure)
	}
	return failure == nil
}
