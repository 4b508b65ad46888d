// Package wasm runs WebAssembly modules inside a game, for mods and scripts. A guest
// that traps, loops for ever or takes too much memory is stopped, and the game goes on.
//
//	err := w.Use(wasm.Plugin())
//	modules, err := world.Service[*wasm.Modules](w)
//	rules, err := modules.Load("rules", code)
//
//	damage, err := wasm.Func[func(attack, armour int32) int32](rules, "damage")
//	health -= damage(12, 5)
//
// By task:
//   - Load and find a module: [Modules.Load], [Modules.LoadFS], [Modules.Get].
//   - Call it: [Func], and [StepSystem] for its export "step", unless [WithAutoStep] leaves that to you.
//   - Share numbers with it: [Slice].
//   - Run it over components: [Batch].
//   - Limit it: [WithTimeLimit], [WithMemoryLimit].
//   - Give it more: [WithImport], [WithFS], [WithEnv], [WithRealClock], [WithRandom].
//   - Have it go back in time with the world: [WithRewind].
//   - Recover: [Module.Err], [Module.Restart].
//
// Everything here belongs to the world's goroutine. A guest's memory is not in saves.
//
// # The guest's side
//
// A guest may import WASI preview 1, and these, as Go writes them. A string is an
// address and a length, two i32.
//
//	//go:wasmimport orrery log
//	func log(message string)
//
//	//go:wasmimport orrery emit
//	func emit(name string, value float64)
//
// The event's name on the bus is the module's, a dot and the guest's, and its payload is
// a float64. It is delivered when the call has returned, so a listener may call the
// module again. Build a Go guest with
//
//	GOOS=wasip1 GOARCH=wasm go build -buildmode=c-shared
//
// # Failures
//
// A failed call stops its module, and is reported once, with the code "wasm.trap",
// "wasm.time" or "wasm.memory". Its events are dropped. Until [Module.Restart], calls
// do nothing and return the same error.
package wasm
