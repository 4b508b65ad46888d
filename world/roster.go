package world

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/core/binding"
	"github.com/orrery-ecs/orrery/internal/core/scope"
	"github.com/orrery-ecs/orrery/internal/schedule"
	"github.com/orrery-ecs/orrery/internal/store"
)

// member is a system in a world.
type member struct {
	system   System
	state    memberState
	disabled bool
	scope    *scope.Scope
	scene    *liveScene   // the scene it belongs to, if any
	addedBy  *scope.Scope // whose code added it
	addedIn  uint64       // the world's epoch
	settings
	query entity.Query // that of its own set

	passing   bool    // play or a scene added it, so a restore may remove it
	declared  bool    // it came with a plugin or a scene, so a save that lacks it is only older
	dismissed bool    // it was removed from outside play, so no restore brings it back
	since     uint64  // the roster's edits when it was added
	original  *member // if a restore has added it again, as whom it first was

	reconfiguring bool // OnReconfigure is running

	given   settings       // what the options of AddSystem and Reconfigure come to
	first   *firstSettings // nil unless it has been reconfigured
	setUp   *setUpSettings // nil unless that was part of setting up
	unseen  changes        // the input since its last fixed step
	rank    uint64         // its place in the order of hooks
	watches []watch        // the first is the set of its own query

	spent, lastSpent [Render + 1]time.Duration
}

// firstSettings are those that a system was added with.
type firstSettings struct{ given, inForce settings }

// setUpSettings are those that a Reconfigure gave in a set-up function, or before the system
// had seen a frame. While their owner lasts, a save that says nothing else leaves them.
type setUpSettings struct {
	firstSettings
	owner *scope.Scope
}

type memberState uint8

const (
	starting memberState = iota
	running
	removed
)

type watch struct {
	set   *store.Set
	hooks *store.Hooks
	plain *store.Hooks // what hooks were, while a trace wraps them
}

// rests reports whether m's four update phases stand still.
func (m *member) rests(pause pause) bool {
	switch {
	case m.unpausable:
		return false
	case m.scene == nil:
		return pause.on
	default:
		inMenu := pause.below > 0 && m.scene.scope.Layer >= pause.below
		return m.scene.covered || pause.on && !inMenu
	}
}

func (m *member) isAspect() bool { return binding.Of(m.system).Aspect != nil }

// firstSelf returns the member that holds since and dismissed.
func (m *member) firstSelf() *member { return cmp.Or(m.original, m) }

// roster is a world's systems. A change costs the same however many there are: they are
// sorted only when the order is asked for.
type roster struct {
	// The entries of these two are never overwritten, so that a loop keeps what it began with.
	added  []*member // with the removed, until those are half
	sorted []*member // nil if out of date

	byName   map[string]*member
	bySystem map[System]*member
	graph    schedule.Graph
	ranks    uint64
	edits    uint64 // counts changes to the systems, their settings and the scene stack
}

func (r *roster) edited() {
	r.sorted = nil
	r.edits++
}

// all yields the systems in the order added.
func (r *roster) all(yield func(*member) bool) {
	for _, m := range r.added {
		if m.state != removed && !yield(m) {
			return
		}
	}
}

func (r *roster) of(sys System) *member {
	if reflect.ValueOf(sys).Kind() != reflect.Pointer { // it may not even be comparable
		return nil
	}
	return r.bySystem[sys]
}

// add makes m a system, or changes nothing if its name is no good or there would be no order.
func (r *roster) add(m *member) error {
	if err := r.enter(m); err != nil {
		return err
	}
	r.added, r.bySystem[m.system] = append(r.added, m), m
	return nil
}

// resettle gives m other settings, or changes nothing, as add does.
func (r *roster) resettle(m *member, s settings) error {
	before := m.settings
	if s.Name == m.Name && slices.Equal(s.After, m.After) && slices.Equal(s.Before, m.Before) {
		m.settings = s
		r.edited()
		return nil
	}
	r.withdraw(m)
	m.settings = s
	err := r.enter(m)
	if err != nil {
		m.settings = before
		_ = r.enter(m) // these have held so far
	}
	return err
}

func (r *roster) remove(m *member) {
	if m.state == removed {
		return
	}
	m.state = removed
	r.withdraw(m)
	delete(r.bySystem, m.system)
	if len(r.added) > 2*len(r.byName) {
		r.added = slices.Collect(r.all)
	}
}

// enter takes m's name and place.
func (r *roster) enter(m *member) error {
	switch {
	case m.Name == "":
		return errors.New("it has no name; give it one with world.Named")
	case r.byName[m.Name] != nil:
		return fmt.Errorf("a system of that name is %w; give this one another with world.Named", ErrDuplicate)
	case !r.graph.Add(&m.Node):
		entered := slices.DeleteFunc(slices.Clone(r.added), func(other *member) bool { return other != m && r.byName[other.Name] != other })
		if r.bySystem[m.system] != m {
			entered = append(entered, m)
		}
		_, err := sortMembers(entered) // to describe the cycle
		return err
	}
	r.byName[m.Name] = m
	r.edited()
	return nil
}

func (r *roster) withdraw(m *member) {
	r.graph.Remove(&m.Node)
	delete(r.byName, m.Name)
	r.edited()
}

// running returns the systems in running order.
func (w *World) running() []*member {
	sorted := w.systems.sorted
	if sorted == nil {
		sorted, _ = sortMembers(w.systems.added) // the graph has let in no cycle
		if !w.rt.Parallel {
			w.systems.sorted = sorted
		}
	}
	return sorted
}

func sortMembers(members []*member) ([]*member, error) {
	members = slices.DeleteFunc(slices.Clone(members), func(m *member) bool { return m.state == removed })
	nodes := make([]schedule.Node, len(members))
	for i, m := range members {
		nodes[i] = m.Node
	}
	order, err := schedule.Sort(nodes)
	sorted := make([]*member, len(order))
	for i, from := range order {
		sorted[i] = members[from]
	}
	return sorted, err
}
