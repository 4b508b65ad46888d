package world

import (
	"reflect"
	"slices"
	"strconv"

	"github.com/orrery-ecs/orrery/internal/advice/hookcheck"
	"github.com/orrery-ecs/orrery/internal/core/bridge"
	"github.com/orrery-ecs/orrery/internal/core/scope"
	"github.com/orrery-ecs/orrery/internal/store"
)

// trace knows whose code is running, and tells the exam and the followers. It wraps hooks and
// listeners, so that their paths cost no more in a world without one.
type trace struct {
	w       *World
	written hookTable
	unspy   func()

	running   bridge.Code
	followers []*func(ran, called bridge.Code) // replaced, never changed
}

// The code that is no system's, hook's or listener's.
var (
	outside = bridge.Code{Doing: "code between frames", Kind: bridge.Outside}
	opening = bridge.Code{Doing: "the delivery of input and posted events"}
	drawing = bridge.Code{Doing: "the renderer's Draw"}
)

// traced returns the world's trace, which it starts if need be. The store is at rest.
func (w *World) traced() *trace {
	if t, ok := w.trace.(*trace); ok {
		return t
	}
	t := &trace{w: w, written: hookTable{}, running: outside}
	t.unspy = w.hub.Spy(t.standIn)
	for m := range w.systems.all {
		for i := range m.watches {
			t.cover(m, i)
		}
	}
	w.store.Rerank(nil) // the store forgets the hooks that it has cached
	w.trace = t
	return t
}

// standIn returns what delivers to one listener. Only that of a pattern ever needs a second label.
func (t *trace) standIn(owner *scope.Scope) func(name string, deliver func()) {
	var last, label string
	return func(name string, deliver func()) {
		if name != last || label == "" {
			last, label = name, "a listener of "+strconv.Quote(name)
		}
		t.call(bridge.Code{Owner: owner.Name, Doing: label, Kind: bridge.Listener}, deliver)
	}
}

// endIfIdle gives the world its own hooks and listeners back, unless somebody needs the trace.
func (t *trace) endIfIdle() {
	w := t.w
	if len(t.followers) > 0 || w.exam != nil || w.trace != tracer(t) {
		return
	}
	t.unspy()
	for m := range w.systems.all {
		for i, wt := range m.watches {
			*wt.hooks, m.watches[i].plain = *wt.plain, nil
		}
	}
	w.store.Rerank(nil)
	w.trace = nil
}

func (t *trace) follow(fn func(ran, called bridge.Code)) (stop func()) {
	t.followers = append(slices.Clip(t.followers), &fn)
	return func() {
		t.followers = slices.DeleteFunc(slices.Clone(t.followers), func(other *func(_, _ bridge.Code)) bool { return other == &fn })
		t.endIfIdle()
	}
}

func (t *trace) cover(m *member, i int) {
	hooks := m.watches[i].hooks
	m.watches[i].plain = new(*hooks)
	wrap := func(name string, hook *func(store.Entity)) {
		if inner, isMethod := *hook, i == 0; !isMethod || t.written.has(m, name) {
			*hook = func(e store.Entity) {
				t.call(bridge.Code{Owner: m.scope.Name, Doing: name, Kind: bridge.Hook}, func() { inner(e) })
			}
		}
	}
	wrap("OnEntityAdded", &hooks.Added)
	wrap("OnEntityRemoved", &hooks.Removed)
}

// pass tells the followers that other code runs from now on.
func (t *trace) pass(to, called bridge.Code) {
	for _, fn := range t.followers {
		(*fn)(t.running, called)
	}
	t.running = to
}

func (t *trace) enter(code bridge.Code) (leave func()) {
	outer := t.running
	t.pass(code, bridge.Code{})
	return func() { t.pass(outer, bridge.Code{}) }
}

func (t *trace) draws() { t.pass(drawing, bridge.Code{}) }

func (t *trace) turn(m *member) {
	x, examined := t.w.exam.(*exam)
	if examined {
		x.beforeTurn()
	}
	if hook := hookNames[t.w.phase]; t.written.has(m, hook) {
		code := bridge.Code{Owner: m.Name, Doing: hook, Kind: bridge.Turn}
		if t.pass(code, bridge.Code{}); examined && x.following {
			x.hand(code)
		}
	}
}

func (t *trace) call(code bridge.Code, fn func()) {
	defer t.pass(t.running, bridge.Code{})
	t.pass(code, code)
	if x, examined := t.w.exam.(*exam); examined {
		x.call(code, fn)
	} else {
		fn()
	}
}

// hookTable remembers which hooks the types of systems have written.
type hookTable map[method]bool

type method struct {
	of   reflect.Type
	name string
}

func (table hookTable) has(m *member, hook string) bool {
	key := method{reflect.TypeOf(m.system).Elem(), hook}
	writes, known := table[key]
	if !known {
		writes = hookcheck.Writes(key.of, hook)
		table[key] = writes
	}
	return writes
}
