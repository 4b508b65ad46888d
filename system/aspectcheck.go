package system

import (
	"reflect"

	"github.com/orrery-ecs/orrery/internal/core/binding"
)

func init() { binding.IsAspect = isAspect }

// isAspect names the methods by constants, which lets the linker drop all others.
func isAspect(t reflect.Type) bool {
	p := reflect.PointerTo(t)
	return takesSelf(p.MethodByName("OnStart")) || takesSelf(p.MethodByName("OnEnd")) ||
		takesSelf(p.MethodByName("OnReconfigure")) || takesSelf(p.MethodByName("OnBeforeUpdate")) ||
		takesSelf(p.MethodByName("OnFixedUpdate")) || takesSelf(p.MethodByName("OnUpdate")) ||
		takesSelf(p.MethodByName("OnAfterUpdate")) || takesSelf(p.MethodByName("OnRender"))
}

func takesSelf(method reflect.Method, exists bool) bool {
	return exists && method.Type.NumIn() >= 2 && method.Type.In(1) == reflect.TypeFor[Self]()
}
