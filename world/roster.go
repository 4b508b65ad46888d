package world

import (
	"fmt"
	"reflect"
	"slices"
	"time"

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
	settings

	reconfiguring bool // OnReconfigure is running

	options []SystemOption // from AddSystem and Reconfigure
	rank    uint64         // its place in the order of hooks
	watches []watch        // the first is the set of its own query

	spent, lastSpent [Render + 1]time.Duration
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
}

func (m *member) covered() bool  { return m.scene != nil && m.scene.covered }
func (m *member) isAspect() bool { return binding.Of(m.system).Aspect != nil }

// roster is a world's systems. Its slices are replaced, never changed, so that a
// frame keeps the order it began with.
type roster struct {
	added   []*member
	running []*member
	ranks   uint64
}

// arrange makes members the systems, or changes nothing if they have no order.
func (r *roster) arrange(members []*member) error {
	nodes := make([]schedule.Node, len(members))
	for i, m := range members {
		nodes[i] = m.Node
	}
	order, err := schedule.Sort(nodes)
	if err != nil {
		return err
	}
	r.added, r.running = members, make([]*member, len(members))
	for i, from := range order {
		r.running[i] = members[from]
	}
	return nil
}

func (r *roster) remove(m *member) {
	rest := slices.DeleteFunc(slices.Clone(r.added), func(other *member) bool { return other == m })
	_ = r.arrange(rest) // taking a system away cannot make a cycle
}

func (r *roster) find(match func(*member) bool) *member {
	if i := slices.IndexFunc(r.added, match); i >= 0 {
		return r.added[i]
	}
	return nil
}

func (r *roster) named(name string) *member {
	return r.find(func(m *member) bool { return m.Name == name })
}

func (r *roster) of(sys System) *member {
	return r.find(func(m *member) bool { return m.system == sys })
}

// System returns the system of that name, or nil. The methods that take a system
// accept nil, so w.RemoveSystem(w.System("Movement")) removes by name.
func (w *World) System(name string) System {
	if m := w.systems.named(name); m != nil {
		return m.system
	}
	return nil
}

// SystemOf returns the first-added system of type T, such as *Movement, or that
// meets the interface T. If there is none, the error names T.
func SystemOf[T any](w *World) (T, error) {
	for _, m := range w.systems.added {
		if sys, ok := m.system.(T); ok {
			return sys, nil
		}
	}
	var zero T
	return zero, fmt.Errorf("world: system of type %v: %w", reflect.TypeFor[T](), ErrNotFound)
}

// HasSystem reports whether there is a system of that name.
func (w *World) HasSystem(name string) bool { return w.systems.named(name) != nil }

// SystemCount returns the number of systems, those of aspects and plugins too.
func (w *World) SystemCount() int { return len(w.systems.added) }

// SystemNames returns the names of the systems in running order.
func (w *World) SystemNames() []string {
	names := make([]string, len(w.systems.running))
	for i, m := range w.systems.running {
		names[i] = m.Name
	}
	return names
}

// SetSystemEnabled stops or restarts a system's five phases at once, and reports
// whether the world has that system. A disabled system's set stays true, and its
// entity hooks and listeners still run.
func (w *World) SetSystemEnabled(sys System, enabled bool) bool {
	m := w.systems.of(sys)
	if m != nil {
		m.disabled = !enabled
	}
	return m != nil
}

// SystemEnabled reports whether the world has that system, and it is enabled.
func (w *World) SystemEnabled(sys System) bool {
	m := w.systems.of(sys)
	return m != nil && !m.disabled
}
