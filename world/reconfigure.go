package world

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/core/binding"
)

// Reconfigure has the world take up changes to a live system. Set its fields, then
// call this: the world asks again for its Options and its Query, applies opts on
// top of the earlier ones, tells it who joined and left its set, and calls
// OnReconfigure. A new order holds from the next frame. From a hook, these calls
// queue like any others.
//
// If the name would be taken or the order have a cycle, nothing changes.
func (w *World) Reconfigure(sys System, opts ...SystemOption) error {
	w.store.CheckSerial("Reconfigure")
	m := w.systems.of(sys)
	if m == nil || m.state != running {
		return fmt.Errorf("world: reconfiguring %T: %w; add the system first", sys, ErrNotFound)
	}
	switch {
	case m.reconfiguring:
		return fmt.Errorf("world: reconfiguring system %q from its own OnReconfigure would never end", m.Name)
	case w.store.Frozen():
		return fmt.Errorf("world: reconfiguring system %q: %w", m.Name, ErrEndlessChain)
	}
	query, given, before := sys.Query(), m.given.with(opts), firstSettings{m.given, m.settings}
	if err := w.systems.resettle(m, settingsOf(sys, given)); err != nil {
		return fmt.Errorf("world: reconfiguring system %q: %w", m.Name, err)
	}
	m.given, m.first, m.scope.Name = given, cmp.Or(m.first, &before), m.Name
	if owner := w.rt.Owner(); owner != w.rt.Root || m.addedIn == w.epoch {
		m.setUp = &setUpSettings{firstSettings{given, m.settings}, owner}
	}
	m.requery(query)
	if w.store.Busy() {
		w.store.Later(func() { w.tellReconfigured(m) })
	} else {
		w.tellReconfigured(m)
	}
	return nil
}

func (m *member) requery(q entity.Query) {
	m.query = copyOfQuery(q)
	m.watches[0].set.Requery(binding.Query(q))
}

// copyOfQuery shares no list with q, which its system may edit.
func copyOfQuery(q entity.Query) entity.Query {
	return entity.Query{
		Required: slices.Clone(q.Required), Excluded: slices.Clone(q.Excluded), AnyOf: slices.Clone(q.AnyOf),
		Tags: slices.Clone(q.Tags), ExcludedTags: slices.Clone(q.ExcludedTags),
	}
}

func (w *World) tellReconfigured(m *member) {
	if m.state != running {
		return
	}
	m.reconfiguring = true
	defer func() { m.reconfiguring = false }()
	w.rt.Guard(m.scope, "OnReconfigure", m.system.OnReconfigure)
}
