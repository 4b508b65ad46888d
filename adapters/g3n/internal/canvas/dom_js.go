package canvas

import "syscall/js"

// restyle sets CSS properties of an element, and returns what sets them back.
func restyle(element js.Value, properties map[string]string) (undo func()) {
	style, old := element.Get("style"), map[string]string{}
	for name, value := range properties {
		old[name] = style.Call("getPropertyValue", name).String()
		style.Call("setProperty", name, value)
	}
	return func() { restyle(element, old) }
}

// try calls a method that a browser may lack or refuse. Then ok is false.
func try(object js.Value, method string, args ...any) (result js.Value, ok bool) {
	if !object.Truthy() || object.Get(method).Type() != js.TypeFunction {
		return js.Undefined(), false
	}
	defer func() {
		if cause := recover(); cause != nil {
			if _, thrown := cause.(js.Error); !thrown {
				panic(cause)
			}
		}
	}()
	return object.Call(method, args...), true
}

// request is try for a method that returns a promise. done, which may be nil, gets its outcome.
func request(done func(result js.Value, ok bool), object js.Value, method string, args ...any) {
	if done == nil {
		done = func(js.Value, bool) {}
	}
	promise, ok := try(object, method, args...)
	if !promise.Truthy() {
		done(promise, ok)
		return
	}
	var kept, broken js.Func
	settle := func(ok bool) js.Func {
		return js.FuncOf(func(_ js.Value, args []js.Value) any {
			kept.Release()
			broken.Release()
			done(args[0], ok)
			return nil
		})
	}
	kept, broken = settle(true), settle(false)
	promise.Call("then", kept, broken)
}

func preventDefault(event js.Value) { event.Call("preventDefault") }
