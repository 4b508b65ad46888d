package world

import (
	"reflect"
	"slices"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/advice/hookcheck"
	"github.com/orrery-ecs/orrery/internal/advice/stock"
	"github.com/orrery-ecs/orrery/internal/core/binding"
	"github.com/orrery-ecs/orrery/internal/gfx/headless"
	"github.com/orrery-ecs/orrery/internal/store"
)

// warnOfDeadHooks reports what a system has that looks as if it would run, but never will.
func (w *World) warnOfDeadHooks(m *member) {
	t := reflect.TypeOf(m.system)
	misspelt := hookcheck.Misspelt(t, reflect.TypeFor[System]())
	for _, err := range misspelt {
		w.report(&Error{Level: LevelWarning, Code: "hook.misspelt", Err: err})
	}
	if m.isAspect() {
		w.aspects.settle(m.Type)
	}
	if hook := entityHookOf(t.Elem()); hook != "" && len(misspelt) == 0 && !hookcheck.Writes(t.Elem(), "Query") {
		w.Advise("query.missing", "%v has %s, %s", t.Elem(), hook, giveQuery)
	}
}

const giveQuery = "but no Query, so its set is always empty; give it the method Query() entity.Query"

// entityHookOf returns the name of an entity hook that the system type t has, or "".
func entityHookOf(t reflect.Type) string {
	for _, hook := range []string{"OnEntityAdded", "OnEntityRemoved"} {
		if hookcheck.Writes(t, hook) {
			return hook
		}
	}
	return ""
}

// watchForEntities has a system with no Query warned of if it asks for its set.
func (w *World) watchForEntities(m *member) {
	t, b := reflect.TypeOf(m.system).Elem(), binding.Of(m.system)
	if hookcheck.Writes(t, "Query") || entityHookOf(t) != "" {
		return
	}
	b.OnEntities = func() {
		if !w.rt.Parallel {
			b.OnEntities = nil
			w.Advise("query.missing", "%v calls Entities, %s", t, giveQuery)
		}
	}
}

// warnOfBareRelations warns, once for each type, of a relation that q asks for as a component.
func (w *World) warnOfBareRelations(q entity.Query) {
	for _, clause := range [...][]entity.Type{q.Required, q.Excluded, q.AnyOf} {
		for _, named := range clause {
			if t := store.Type(named).Go(); t != nil && store.HasKind(t) && !slices.Contains(w.bareRelations, t) {
				w.bareRelations = append(w.bareRelations, t)
				w.Advise("query.relation", "a query has %v, which there means a component; for its pairs, write entity.Related[%[1]v]()", t)
			}
		}
	}
}

func (w *World) warnIfPassedOver(p Plugin) {
	m := w.pluginsByName[p.Name]
	if m == nil || m.warned || p.Settings == nil || reflect.DeepEqual(p.Settings, m.Settings) {
		return
	}
	m.warned = true
	w.Advise("plugin.duplicate", "the plugin %q is mounted already, so what this one was given does nothing; "+
		"give it all to the first, in one call", p.Name)
}

// firstUses finds the moment at which an entity first has a type of component. A type may be known long
// before, or never used: one plugin may only look for another's components, as tween does.
type firstUses struct {
	seen    int // component types
	waiting []*store.Column
}

// each calls used once for each type that is suspect and has come into use.
func (f *firstUses) each(s *store.Store, suspect func(reflect.Type) bool, used func(reflect.Type)) {
	columns := s.Columns()
	for _, column := range columns[f.seen:] {
		if suspect(column.Type().Go()) {
			f.waiting = append(f.waiting, column)
		}
	}
	f.seen = len(columns)
	f.waiting = slices.DeleteFunc(f.waiting, func(column *store.Column) bool {
		if !column.Used() {
			return false
		}
		used(column.Type().Go())
		return true
	})
}

// aspectWatch warns, once for each type, of a component that has an aspect's hooks and
// no system to run them.
type aspectWatch struct {
	uses    firstUses
	settled map[reflect.Type]bool
}

// settle notes that the aspect t has had a system.
func (a *aspectWatch) settle(t reflect.Type) {
	if a.settled == nil {
		a.settled = map[reflect.Type]bool{}
	}
	a.settled[t] = true
}

func (a *aspectWatch) check(w *World) {
	a.uses.each(w.store, binding.IsAspect, func(t reflect.Type) {
		if !a.settled[t] {
			w.Advise("aspect.missing", "the hooks of %v never run; add its system with w.AddSystem(system.Aspect[%[1]v]())", t)
		}
	})
}

// pluginWatch warns, once for each plugin, of stock components that are used without it.
// Only Run keeps one, since a unit test may well leave a plugin out.
type pluginWatch struct {
	uses   firstUses
	warned map[string]bool
}

func (p *pluginWatch) check(w *World) {
	lacksPlugin := func(t reflect.Type) bool {
		plugin := stock.PluginOf(t)
		needless := plugin == "" || plugin == "transform" || plugin == "render" && headless.Is(w.renderer)
		return !needless && !w.hasPlugin(plugin)
	}
	p.uses.each(w.store, lacksPlugin, func(t reflect.Type) {
		if plugin := stock.PluginOf(t); !p.warned[plugin] && !w.hasPlugin(plugin) && w.life == open {
			p.warned[plugin] = true
			w.Report(LevelWarning, "plugin.missing", "%v does nothing; %s", t, stock.Remedy(plugin))
		}
	})
}
