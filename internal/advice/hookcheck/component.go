package hookcheck

import "reflect"

// Bequeaths reports whether t or its pointer has the method Bequeath, and not by embedding.
func Bequeaths(t reflect.Type) bool {
	for _, t := range [...]reflect.Type{t, reflect.PointerTo(t)} {
		if method, ok := t.MethodByName("Bequeath"); ok && isWritten(t, method) {
			return true
		}
	}
	return false
}
