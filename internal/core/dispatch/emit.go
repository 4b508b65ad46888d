package dispatch

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/orrery-ecs/orrery/internal/core/scope"
)

// maxDepth is how many emits may be under way, one inside another.
const maxDepth = 1000

// The causes of reported errors.
var (
	ErrEndlessChain = errors.New("endless chain of emits")
	ErrPayloadType  = errors.New("payload of the wrong type")
)

// Listen subscribes fn to the payloads of type T that are sent under name.
func Listen[T any](v *View, name Name, fn func(T), once bool) (off func()) {
	checkListener(fn == nil)
	l := &listener{calls: calls{typed: fn}, once: once}
	l.dynamic = func(_ string, data any) {
		payload, ok := data.(T)
		if !ok && (data != nil || !acceptsNil(reflect.TypeFor[T]())) {
			v.hub.rt.Report(fmt.Errorf("eventbus: %w: %q was sent with %T, but a listener takes %v",
				ErrPayloadType, name, data, reflect.TypeFor[T]()))
			return
		}
		if once {
			v.hub.end(l)
		}
		fn(payload)
	}
	return v.listen(name, l)
}

func acceptsNil(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Interface, reflect.Pointer, reflect.Slice, reflect.Map, reflect.Func, reflect.Chan:
		return true
	default:
		return t.Size() == 0
	}
}

// Emit calls the listeners of name. The payload is boxed only for a listener
// that does not take a T.
func Emit[T any](v *View, name Name, payload T) {
	h := v.hub
	if h.rt.Parallel {
		h.checkSerial("Emit")
	}
	ch := h.recent[name.bucket%64]
	if ch == nil || ch.name.text != name.text {
		if ch = h.channels[name.text]; ch != nil {
			h.recent[ch.name.bucket] = ch
		}
	}
	listeners := h.patterns.listeners
	if ch != nil {
		listeners = ch.listeners
	}
	for _, l := range listeners {
		if l.ended || ch == nil && !l.wants(name.text) {
			continue
		}
		if h.cut || h.rt.Emits >= maxDepth {
			h.cutChain(name.text)
			return
		}
		deliver(h, l, name.text, payload)
	}
	if h.reported && h.rt.Emits == 0 {
		h.reported = false
	}
}

// Emit is the function Emit for a name and a type chosen at run time.
func (v *View) Emit(name string, data any) { Emit(v, NewName(name), data) }

func deliver[T any](h *Hub, l *listener, name string, payload T) {
	outer, done := h.rt.Current, false
	h.rt.Current = l.owner
	h.rt.Emits++
	defer func() {
		if done {
			h.returnTo(outer)
		} else {
			h.abandon(recover(), l, name, outer)
		}
	}()
	if fn, ok := l.typed.(func(T)); ok {
		if l.once {
			h.end(l)
		}
		fn(payload)
	} else {
		l.dynamic(name, payload)
	}
	done = true
}

// returnTo ends a delivery.
func (h *Hub) returnTo(outer *scope.Scope) {
	h.rt.Current = outer
	if h.rt.Emits--; h.rt.Emits == 0 {
		h.cut = false
	}
}

// abandon ends a delivery whose listener panicked with v or, if v is nil, ended
// its goroutine. Whoever hears the report may end the goroutine too.
func (h *Hub) abandon(v any, l *listener, name string, outer *scope.Scope) {
	defer h.returnTo(outer)
	if v != nil {
		h.rt.Report(scope.Recovered(v, l.owner, fmt.Sprintf("a listener of %q", name)))
	}
}

// cutChain drops every emit until the outermost listener has returned. Cutting
// only the deepest would leave a forking chain all but endless.
func (h *Hub) cutChain(name string) {
	if h.reported {
		h.cut = true
		return
	}
	h.reported = true
	// The report goes out as an event too, so it needs room of its own.
	h.rt.Emits -= maxDepth / 2
	defer func() {
		h.rt.Emits += maxDepth / 2
		h.cut = true
	}()
	h.rt.Report(fmt.Errorf("eventbus: %w, cut off %d deep at %q: does a listener emit the event that calls it?",
		ErrEndlessChain, maxDepth, name))
}
