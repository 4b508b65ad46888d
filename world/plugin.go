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
	// Settings, if not nil, is what the plugin was made with, such as its options. The
	// world warns if it passes over a plugin whose Settings are not deeply equal to those
	// of the one that is mounted, since they do nothing.
	Settings any
}

type mounted struct {
	Plugin
	scope  *scope.Scope
	warned bool
}

// Use mounts plugins, each after those it requires. One whose name is mounted
// already is passed over, with a warning if it has other Settings. A plugin given here
// takes the place of a requirement of the same name, so the order of the arguments
// does not matter.
//
// If a Mount fails or panics, its systems, scenes, services, sets and subscriptions
// are removed, and Use stops there.
func (w *World) Use(plugins ...Plugin) error {
	w.store.CheckSerial("Use")
	given := map[string]Plugin{}
	for _, p := range slices.Backward(plugins) {
		if !p.nameOnly() {
			given[p.Name] = p
		}
	}
	for _, p := range plugins {
		if err := w.mount(p, given, nil); err != nil {
			return fmt.Errorf("world: %w", err)
		}
		w.warnIfPassedOver(p)
	}
	return nil
}

func (w *World) mount(p Plugin, given map[string]Plugin, path []string) error {
	if instead, ok := given[p.Name]; ok {
		p = instead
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
		if _, replaced := given[required.Name]; !replaced {
			w.warnIfPassedOver(required)
		}
	}
	if w.hasPlugin(p.Name) { // the Mount of a requirement passed it to Use
		return nil
	}
	return w.runMount(&mounted{Plugin: p, scope: w.rt.Root.Child("plugin " + p.Name)})
}

func (p Plugin) nameOnly() bool { return p.Mount == nil && p.Unmount == nil && p.Requires == nil }

func (w *World) hasPlugin(name string) bool { return w.pluginsByName[name] != nil }

func (w *World) runMount(m *mounted) error {
	firstRank, scenes := w.systems.ranks+1, len(w.sceneNames)
	w.plugins = append(w.plugins, m) // already, so that its Mount cannot mount it again
	w.pluginsByName[m.Name] = m
	at := len(w.plugins) - 1
	var err error
	if m.Mount != nil {
		w.mounting++
		err = w.rt.SetUp(m.scope, "Mount", func() error { return m.Mount(w) })
		w.mounting--
	}
	nested := slices.Clone(w.plugins[at+1:]) // those that its Mount passed to Use
	w.plugins = w.plugins[:at]
	if err == nil {
		w.plugins = append(append(w.plugins, nested...), m)
		return nil
	}
	for _, failed := range append(nested, m) {
		delete(w.pluginsByName, failed.Name)
	}
	w.endSystems(func(sys *member) bool { return sys.rank >= firstRank })
	for _, inner := range slices.Backward(nested) {
		w.unmount(inner)
	}
	m.scope.Close()
	w.forgetScenes(scenes)
	return fmt.Errorf("mounting plugin %q: %w", m.Name, err)
}

func (w *World) unmount(m *mounted) {
	if m.Unmount != nil {
		w.rt.Guard(m.scope, "Unmount", func() { m.Unmount(w) })
	}
	m.scope.Close()
}
