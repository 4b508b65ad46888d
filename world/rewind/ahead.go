package rewind

import (
	"errors"

	"github.com/orrery-ecs/orrery/world"
)

// Between runs fn with the world at rest: now, or when the frame ends if it is called from a system,
// hook or listener. fn may edit the world, call [world.World.Simulate], and use all of this package,
// which then acts at once. Its error, or its panic, is that of Between.
//
// A system that simulates frames this way takes its turn in them too, so it should not ask
// while [world.World.Simulating].
func Between(w *world.World, fn func() error) error {
	checkFunc(between.name, fn)
	return machineOf(w).ask(&between, arguments{fn: fn})
}

var between = action{name: "Between", aside: true, do: func(r *request) error { return r.fn() }}

// Ahead is [Between], and then restores a snapshot from before fn. So fn can try a move,
// simulate some frames and note the outcome in a variable that is not kept.
//
// In those frames [world.World.Repeating] is true. No [History] or recording keeps them, events that
// other goroutines post wait, and it is dropped if their systems ask to save, load, rewind, quit or close.
func Ahead(w *world.World, fn func() error) error {
	checkFunc(ahead.name, fn)
	return machineOf(w).ask(&ahead, arguments{fn: fn})
}

var ahead = action{name: "Ahead", aside: true, do: func(r *request) error { return r.inside.LookAhead(r.bound.lookAhead) }}

func (r *request) lookAhead() error {
	if r.aheads == len(r.aheadOrigins) {
		r.aheadOrigins = append(r.aheadOrigins, new(Snapshot))
	}
	origin := r.aheadOrigins[r.aheads]
	if err := r.take(origin, nil); err != nil {
		return err
	}
	r.aheads++
	defer func() { r.aheads-- }()
	err := r.inside.Aside(r.fn)
	if _, closed := r.rest(r.name); closed != nil {
		return errors.Join(err, closed)
	}
	return errors.Join(err, r.restore(origin))
}

func checkFunc(op string, fn func() error) {
	if fn == nil {
		panic("rewind: " + op + " got a nil function")
	}
}
