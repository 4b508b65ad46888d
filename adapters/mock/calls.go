package mock

import (
	"fmt"
	"slices"
	"strings"
)

// Call is one recorded call of a method of the adapter.
type Call struct {
	// Method is the method's name, such as "CreateMesh".
	Method string
	// Args is the arguments, in order. Poll's buffer is left out.
	Args []any
}

// Record starts recording calls, and forgets those recorded so far.
func (r *Renderer) Record() { r.recording, r.calls = true, nil }

// Calls returns the calls since [Renderer.Record], oldest first: all of them,
// or those of the named methods. It panics if Record was never called, or on a
// name that is no method of the adapter.
func (r *Renderer) Calls(methods ...string) []Call {
	if !r.recording {
		panic("mock: Calls has nothing to return; call Record first")
	}
	for _, method := range methods {
		mustBeAmong(slices.Concat(fallible, infallible), method, "Calls")
	}
	var calls []Call
	for _, call := range r.calls {
		if len(methods) == 0 || slices.Contains(methods, call.Method) {
			calls = append(calls, call)
		}
	}
	return calls
}

func (r *Renderer) record(method string, args ...any) { r.calls = append(r.calls, Call{method, args}) }

type failure struct {
	err  error
	once bool
}

// Fail makes every later call of the named method return err and change nothing,
// except that a failing Close still closes. A nil err ends that. It panics on a
// name that is not a method that returns an error.
func (r *Renderer) Fail(method string, err error) {
	mustBeAmong(fallible, method, "Fail")
	r.failures[method] = failure{err: err}
}

// FailNext is [Renderer.Fail] for the next call only.
func (r *Renderer) FailNext(method string, err error) {
	mustBeAmong(fallible, method, "FailNext")
	r.failures[method] = failure{err: err, once: true}
}

// failure returns the error that this call was told to give, if any.
func (r *Renderer) failure(method string) error {
	f := r.failures[method]
	if f.once {
		delete(r.failures, method)
	}
	return f.err
}

func mustBeAmong(methods []string, method, caller string) {
	if !slices.Contains(methods, method) {
		panic(fmt.Sprintf("mock: %s got the method %q; name one of %s", caller, method, strings.Join(methods, ", ")))
	}
}

var (
	fallible = []string{
		"Draw", "Resize", "Screenshot", "Close", "CreateMesh", "SetMesh", "SetMeshMaterial", "UpdateGeometry",
		"CreateLight", "SetLight", "SetCamera", "CreateText", "SetText", "CreateRect", "SetRect",
		"SetEnvironment", "SetEffects", "UpdateShader", "ShaderError", "DrawQuads",
	}
	infallible = []string{
		"Poll", "Size", "SetMeshVisible", "SetMeshPosition", "SetMeshTransform", "DisposeMesh", "DisposeLight",
		"SetClearColor", "Pick", "ScreenRay", "WorldToScreen", "DisposeText", "DisposeRect", "DrawLine",
		"SetCursor", "SetFullscreen", "SetTitle", "SetVSync", "SetTyping", "Copy", "Paste", "SetShaderTime",
	}
)
