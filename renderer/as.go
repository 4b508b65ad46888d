package renderer

import (
	"reflect"
	"runtime"
)

// maxWrappers ends a search through wrappers that hold one another.
const maxWrappers = 256

// As finds an optional ability, such as [FileSource], in r or in the adapters that
// it wraps. It returns the outermost that is a T.
//
// An adapter wraps the result of its method Unwrap() RendererAdapter, which may
// be nil to hide all that is inside. Without that method it wraps the adapters
// that it embeds, at any depth, as struct{ renderer.RendererAdapter } does. One
// that it holds in a named field, or embeds as an unexported interface, is found
// only through Unwrap.
//
// Calls to the result pass by the wrappers around it. The search may use
// reflection, so keep the result rather than asking in every frame.
func As[T any](r RendererAdapter) (ability T, ok bool) {
	if ability, ok = r.(T); ok {
		return ability, true
	}
	queue := []reflect.Value{reflect.ValueOf(r)}
	for i := 0; i < min(len(queue), maxWrappers); i++ {
		v := queue[i]
		if isNil(v) {
			continue
		}
		adapter := adapterIn(v)
		if ability, ok = adapter.(T); ok {
			return ability, true
		}
		if w, says := adapter.(wrapper); says {
			queue = append(queue, reflect.ValueOf(unwrap(w)))
		} else {
			queue = appendEmbedded(queue, v)
		}
	}
	return ability, false
}

type wrapper interface{ Unwrap() RendererAdapter }

// unwrap returns nil if Unwrap was promoted from a nil field. A call is the only
// way to tell such a method from one of w's own.
func unwrap(w wrapper) RendererAdapter {
	defer func() {
		cause := recover()
		_, crashed := cause.(runtime.Error)
		if hollow := crashed && embedsNil(reflect.ValueOf(w)); cause != nil && !hollow {
			panic(cause)
		}
	}()
	return w.Unwrap()
}

// embedsNil reports whether a field that v embeds, at any depth, is nil.
func embedsNil(v reflect.Value) bool {
	queue := []reflect.Value{v}
	for i := 0; i < min(len(queue), maxWrappers); i++ {
		if isNil(queue[i]) {
			return true
		}
		queue = appendEmbedded(queue, queue[i])
	}
	return false
}

func isNil(v reflect.Value) bool { return !v.IsValid() || v.Kind() == reflect.Pointer && v.IsNil() }

// adapterIn returns v, or nil if that is no adapter or is unexported. The exported
// fields of an unexported struct can still be read.
func adapterIn(v reflect.Value) RendererAdapter {
	if !v.CanInterface() {
		return nil
	}
	if v.Kind() == reflect.Struct && v.CanAddr() {
		v = v.Addr() // for the methods of its pointer, and so that nothing is copied
	}
	adapter, _ := reflect.TypeAssert[RendererAdapter](v)
	return adapter
}

// appendEmbedded appends the values of the fields that v, a struct or a pointer to one, embeds.
func appendEmbedded(values []reflect.Value, v reflect.Value) []reflect.Value {
	if v = reflect.Indirect(v); v.Kind() != reflect.Struct {
		return values
	}
	for field, value := range v.Fields() {
		if !field.Anonymous {
			continue
		}
		if value.Kind() == reflect.Interface {
			value = value.Elem()
		}
		values = append(values, value)
	}
	return values
}
