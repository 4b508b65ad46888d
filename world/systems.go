package world

import (
	"fmt"
	"reflect"
)

// System returns the system of that name, or nil. The methods that take a system
// accept nil, so w.RemoveSystem(w.System("Movement")) removes by name.
func (w *World) System(name string) System {
	if m := w.systems.byName[name]; m != nil {
		return m.system
	}
	return nil
}

// SystemOf returns the first-added system of type T, such as *Movement, or that
// meets the interface T. If there is none, the error names T.
func SystemOf[T any](w *World) (T, error) {
	for m := range w.systems.all {
		if sys, ok := m.system.(T); ok {
			return sys, nil
		}
	}
	var zero T
	return zero, fmt.Errorf("world: system of type %v: %w", reflect.TypeFor[T](), ErrNotFound)
}

// HasSystem reports whether there is a system of that name.
func (w *World) HasSystem(name string) bool { return w.systems.byName[name] != nil }

// SystemCount returns the number of systems, those of aspects and plugins too.
func (w *World) SystemCount() int { return len(w.systems.byName) }

// SystemNames returns the names of the systems in running order.
func (w *World) SystemNames() []string {
	names := make([]string, w.SystemCount())
	for i, m := range w.running() {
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
