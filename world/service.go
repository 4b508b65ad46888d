package world

import (
	"fmt"
	"reflect"
)

// Provide makes service available to [Service] under the type T, which is usually
// a pointer or an interface: world.Provide[Audio](w, mixer). One provided in a
// set-up function ends with that function's plugin, scene or system. It fails if
// the world has a T already.
func Provide[T any](w *World, service T) error {
	w.store.CheckSerial("Provide")
	t := reflect.TypeFor[T]()
	if w.life == closed {
		return fmt.Errorf("world: providing service %v: %w", t, ErrClosed)
	}
	if _, taken := w.services[t]; taken {
		return fmt.Errorf("world: providing service %v: one is %w", t, ErrDuplicate)
	}
	if v := reflect.ValueOf(service); !v.IsValid() || (v.Kind() == reflect.Pointer || v.Kind() == reflect.Func) && v.IsNil() {
		return fmt.Errorf("world: providing service %v: it is nil", t)
	}
	w.services[t] = service
	w.rt.Owner().Defer(func() { delete(w.services, t) })
	return nil
}

// Service returns what was provided under the type T. If nothing was, the error
// names T.
func Service[T any](w *World) (T, error) {
	t := reflect.TypeFor[T]()
	service, ok := w.services[t].(T)
	if !ok {
		if _, asPointer := w.services[reflect.PointerTo(t)]; asPointer {
			return service, fmt.Errorf("world: service %v: %w; ask for *%[1]v", t, ErrNotFound)
		}
		return service, fmt.Errorf("world: service %v: %w; mount its plugin or call world.Provide first", t, ErrNotFound)
	}
	return service, nil
}
