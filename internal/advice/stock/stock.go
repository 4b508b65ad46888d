// Package stock knows which stock plugin a component comes with, so that packages
// below the plugins can name the one that was forgotten.
//
//	stock.Remedy(stock.PluginOfName("Body2D")) // mount its plugin with w.Use(physics2d.Plugin())
package stock

import (
	"reflect"
	"slices"
	"strings"
)

// names are what each plugin registers. A plugin has the name of its package.
var names = map[string][]string{
	"transform": {"Transform", "Interpolated"},
	"input":     {"Mover", "KeyboardMover"},
	"physics2d": {"Body2D", "Collider2D"},
	"render": {
		"Mesh", "Model", "Light", "ClearColor", "Camera", "Orbit", "Follow", "Text", "Rect",
		"MeshPrimitive", "DirectionalLight", "HemisphericLight", "PointLight", "ArcCamera",
	},
}

// PluginOfName returns the plugin that registers a name, or "".
func PluginOfName(name string) string {
	for plugin, registered := range names {
		if slices.Contains(registered, name) {
			return plugin
		}
	}
	return ""
}

// PluginOf returns the plugin whose package declares t, or "".
func PluginOf(t reflect.Type) string {
	plugin, ok := strings.CutPrefix(t.PkgPath(), "github.com/orrery-ecs/orrery/system/")
	if !ok || names[plugin] == nil {
		return ""
	}
	return plugin
}

// Remedy says how to mount a plugin.
func Remedy(plugin string) string { return "mount its plugin with w.Use(" + plugin + ".Plugin())" }

// Unregistered says what to do about a component of type t that has no name in files.
func Unregistered(t reflect.Type) string {
	if plugin := PluginOf(t); plugin != "" {
		return Remedy(plugin)
	}
	return "give it a name with entity.Register, with entity.Transient() to leave it out"
}
