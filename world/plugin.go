package world

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/orrery-ecs/orrery/internal/core/scope"
)

// Plugin bundles systems, services and registrations. It stays mounted until the
// world closes, whatever the scene.
type Plugin struct {
	// Name identifies the plugin: a world mounts one plugin of a name.
	Name string
	// Requires are mounted first, unless plugins of their names already are.
	Requires []Plugin
	// Mount adds the plugin's systems and services. A Plugin with only a Name
	// stands for one that the user must mount.
	Mount func(w *World) error
	// Unmount, if set, runs as the world closes, after all systems have ended.
	// Plugins are unmounted last-mounted first.
	Unmount func(w *World)
}

type mounted struct {
	Plugin
	scope *scope.Scope
}

// Use mounts plugins, each after those it requires. One whose name is mounted
// already is passed over. A plugin given here takes the place of a requirement of
// the same name, so the order of the arguments does not matter.
//
// If a Mount fails or panics, its systems, scenes, services, sets and subscriptions
// are removed, and Use stops there.
func (w *World) Use(plugins ...Plugin) error {
	w.store.CheckSerial("Use")
	for _, p := range plugins {
		if err := w.mount(p, plugins, nil); err != nil {
			return fmt.Errorf("world: %w", err)
		}
	}
	return nil
}

func (w *World) mount(p Plugin, given []Plugin, path []string) error {
	if i := slices.IndexFunc(given, func(g Plugin) bool { return g.Name == p.Name && !g.nameOnly() }); i >= 0 {
		p = given[i]
	}
	switch {
	case p.Name == "":
		return errors.New("a plugin has no Name")
	case w.life >= closing:
		return fmt.Errorf("plugin %q: %w", p.Name, ErrClosed)
	case w.hasPlugin(p.Name):
		return nil
	case slices.Contains(path, p.Name):
		return fmt.Errorf("plugins require each other: %s", strings.Join(append(path, p.Name), " requires "))
	case p.nameOnly():
		return fmt.Errorf("plugin %q: %w; pass it to Use", p.Name, ErrNotFound)
	}
	for _, required := range p.Requires {
		if err := w.mount(required, given, append(path, p.Name)); err != nil {
			return fmt.Errorf("for plugin %q: %w", p.Name, err)
		}
	}
	if w.hasPlugin(p.Name) { // the Mount of a requirement passed it to Use
		return nil
	}
	return w.runMount(&mounted{p, w.rt.Root.Child("plugin " + p.Name)})
}

func (p Plugin) nameOnly() bool { return p.Mount == nil && p.Unmount == nil && p.Requires == nil }

func (w *World) hasPlugin(name string) bool {
	return slices.ContainsFunc(w.plugins, func(m *mounted) bool { return m.Name == name })
}

func (w *World) runMount(m *mounted) error {
	firstRank, scenes := w.systems.ranks+1, w.scenes
	w.plugins = append(w.plugins, m) // already, so that its Mount cannot mount it again
	at := len(w.plugins) - 1
	var err error
	if m.Mount != nil {
		err = w.rt.SetUp(m.scope, "Mount", func() error { return m.Mount(w) })
	}
	nested := slices.Clone(w.plugins[at+1:]) // those that its Mount passed to Use
	w.plugins = w.plugins[:at]
	if err == nil {
		w.plugins = append(append(w.plugins, nested...), m)
		return nil
	}
	w.endSystems(func(sys *member) bool { return sys.rank >= firstRank })
	for _, inner := range slices.Backward(nested) {
		w.unmount(inner)
	}
	m.scope.Close()
	w.scenes = scenes
	return fmt.Errorf("mounting plugin %q: %w", m.Name, err)
}

func (w *World) unmount(m *mounted) {
	if m.Unmount != nil {
		w.rt.Guard(m.scope, "Unmount", func() { m.Unmount(w) })
	}
	m.scope.Close()
}
