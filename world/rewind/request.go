package rewind

import (
	"errors"
	"fmt"

	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/world"
)

// action is something that needs the world at rest.
type action struct {
	name string
	do   func(*request) error

	aside bool // it runs the user's code, or frames
	moves bool // it is a history's, which needs all else that the frame asked for done first
}

// arguments are those of any action.
type arguments struct {
	snapshot *Snapshot
	fn       func() error
	history  *History
	frame    uint64
	correct  func(uint64, []renderer.Event) []renderer.Event
}

// request is one call of an action. It is used again, with its bound methods, so that asking allocates nothing.
type request struct {
	*machine
	*action
	arguments
	bound struct{ do, later, lookAhead func() error }
}

func (m *machine) newRequest() *request {
	if last := len(m.spare) - 1; last >= 0 {
		r := m.spare[last]
		m.spare = m.spare[:last]
		return r
	}
	r := &request{machine: m}
	r.bound.do = func() error { return r.do(r) }
	r.bound.later, r.bound.lookAhead = r.later, r.lookAhead
	return r
}

// ask acts now if the world is at rest, and else when the frame ends.
func (m *machine) ask(a *action, args arguments) error {
	atRest, err := m.rest(a.name)
	switch {
	case err != nil:
		return failed(a.name, err)
	case a.moves && atRest && m.inside.LookingAhead():
		return failed(a.name, errors.New("a history does not move inside Ahead"))
	case a.moves && m.world.Repeating(), !atRest && m.inside.LookingAhead():
		return nil
	case a.moves && m.rollingBack:
		return failed(a.name, errors.New("a history does not move inside a Rollback"))
	}
	r := m.newRequest()
	r.action, r.arguments = a, args
	switch {
	case atRest:
		return failed(a.name, r.run())
	case a.moves:
		return m.inside.Last(r.bound.later)
	default:
		return m.host.AtRest(r.bound.later)
	}
}

func (r *request) run() (err error) {
	if r.aside {
		err = r.inside.Aside(r.bound.do)
	} else {
		err = r.do(r)
	}
	r.arguments, r.spare = arguments{}, append(r.spare, r)
	return err
}

// later is run for a caller who has gone. The world reports its error.
func (r *request) later() error {
	op := r.name
	return failed(op, unreported(r.run()))
}

// unreported returns err without the errors of frames, which the world's handler has had.
func unreported(err error) error {
	switch e := err.(type) { //nolint:errorlint // it walks the tree itself
	case *world.Error:
		return nil
	case interface{ Unwrap() []error }:
		if _, some := errors.AsType[*world.Error](err); !some {
			return err
		}
		var rest error
		for _, part := range e.Unwrap() {
			rest = errors.Join(rest, unreported(part))
		}
		return rest
	case interface{ Unwrap() error }:
		if cause := e.Unwrap(); cause != nil && unreported(cause) == nil {
			return nil
		}
	}
	return err
}

func failed(op string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("rewind: %s: %w", op, err)
}
