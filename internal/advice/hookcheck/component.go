package hookcheck

import "reflect"

// Every world asks these questions of its components. So each names its methods by
// constants, which lets the linker drop the others.

// IsAspect reports whether the component type t has a method that is a hook of an aspect.
func IsAspect(t reflect.Type) bool {
	p := reflect.PointerTo(t)
	return takesSelf(p.MethodByName("OnStart")) || takesSelf(p.MethodByName("OnEnd")) ||
		takesSelf(p.MethodByName("OnReconfigure")) || takesSelf(p.MethodByName("OnBeforeUpdate")) ||
		takesSelf(p.MethodByName("OnFixedUpdate")) || takesSelf(p.MethodByName("OnUpdate")) ||
		takesSelf(p.MethodByName("OnAfterUpdate")) || takesSelf(p.MethodByName("OnRender"))
}

// takesSelf reports whether a method first takes a system.Self, which this package cannot import.
func takesSelf(method reflect.Method, exists bool) bool {
	if !exists || method.Type.NumIn() < 2 {
		return false
	}
	first := method.Type.In(1)
	return first.Name() == "Self" && first.PkgPath() == "github.com/orrery-ecs/orrery/system"
}

// Bequeaths reports whether t or its pointer has the method Bequeath, and not by embedding.
func Bequeaths(t reflect.Type) bool {
	for _, t := range [...]reflect.Type{t, reflect.PointerTo(t)} {
		if method, ok := t.MethodByName("Bequeath"); ok && isWritten(t, method) {
			return true
		}
	}
	return false
}
