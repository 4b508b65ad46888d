package world

import (
	"reflect"

	"github.com/orrery-ecs/orrery/internal/advice/hookcheck"
	"github.com/orrery-ecs/orrery/internal/advice/stock"
	"github.com/orrery-ecs/orrery/internal/gfx/headless"
)

// warnOfMisspeltHooks reports the methods of sys that look like hooks, but will never run.
func (w *World) warnOfMisspeltHooks(sys System) {
	for _, err := range hookcheck.Misspelt(reflect.TypeOf(sys), reflect.TypeFor[System]()) {
		w.report(&Error{Level: LevelWarning, Code: "hook.misspelt", Err: err})
	}
}

// pluginWatch warns, once for each plugin, of stock components that are used without it.
// Only Run keeps one, since a unit test may well leave a plugin out.
type pluginWatch struct {
	seen   int // component types
	warned map[string]bool
}

func (p *pluginWatch) check(w *World) {
	columns := w.store.Columns()
	for _, column := range columns[p.seen:] {
		t := column.Type().Go()
		plugin := stock.PluginOf(t)
		needless := plugin == "" || plugin == "transform" || plugin == "render" && headless.Is(w.renderer)
		if !needless && !p.warned[plugin] && !w.hasPlugin(plugin) && w.life == open {
			p.warned[plugin] = true
			w.Report(LevelWarning, "plugin.missing", "%v does nothing; %s", t, stock.Remedy(plugin))
		}
	}
	p.seen = len(columns)
}
