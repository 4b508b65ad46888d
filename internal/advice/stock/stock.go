// Package stock tells from a component's package or name which plugin it comes with,
// so that packages below the plugins can name the one that was forgotten.
//
//	stock.RemedyForName("Body2D") // mount its plugin with w.Use(physics2d.Plugin())
package stock

import (
	"reflect"
	"slices"
	"strings"
)

// firstNames are the bare names that files have held from the start, and so always may.
// The list is closed. A later component is registered under its plugin's name, as
// "render.Sky" would be, which says by itself where it is from.
var firstNames = map[string]string{
	"transform": "Transform Interpolated",
	"input":     "Mover KeyboardMover",
	"physics2d": "Body2D Collider2D",
	"render":    "Mesh Model Light ClearColor Camera Orbit Follow Text Rect MeshPrimitive DirectionalLight HemisphericLight PointLight ArcCamera",
}

// RemedyForName says which plugin to mount for a name that is not registered, or
// returns "" if the name does not tell.
func RemedyForName(name string) string {
	for plugin, names := range firstNames {
		if slices.Contains(strings.Fields(names), name) {
			return Remedy(plugin)
		}
	}
	return ""
}

// PluginHint returns what to add to a message about an unregistered name that may be a
// plugin's, such as "render.Sky", or "".
func PluginHint(name string) string {
	plugin, _, qualified := strings.Cut(name, ".")
	if !qualified || !isPackageName(plugin) {
		return ""
	}
	return "; if " + plugin + " is a plugin, mount it with w.Use(" + plugin + ".Plugin())"
}

// PluginOf returns the stock plugin whose package declares t, or "". A plugin has the
// name of its package.
func PluginOf(t reflect.Type) string {
	plugin, ok := strings.CutPrefix(t.PkgPath(), "github.com/orrery-ecs/orrery/system/")
	if !ok || !isPackageName(plugin) {
		return ""
	}
	return plugin
}

// isPackageName is false for a path of several parts, and for the package of a test.
func isPackageName(name string) bool {
	return name != "" && len(name) <= 32 && strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789") == ""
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
