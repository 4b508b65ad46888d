package wasm

import (
	"fmt"
	"math"
	"reflect"

	"github.com/tetratelabs/wazero/api"
)

// Func returns the module's export of that name as a Go function of type F. Fetch it
// once, in OnInitialize. If the export is missing or has another signature, the error
// names it.
//
// F takes and returns int32, uint32 and bool for i32, int64 and uint64 for i64, float32
// and float64, or types made from those, such as entity.ID. An address is a uint32. Func
// panics on any other type.
//
// When a call fails, or the module does not run, the results are zero. To learn of
// that in the caller, end F's results with an error.
func Func[F any](m *Module, name string) (fn F, err error) {
	t := reflect.TypeFor[F]()
	want, hasError := signatureFor(t)
	e, err := m.export(name, want)
	if err != nil {
		return fn, err
	}
	return reflect.MakeFunc(t, func(args []reflect.Value) []reflect.Value {
		results := make([]reflect.Value, t.NumOut())
		for i := range results {
			results[i] = reflect.New(t.Out(i)).Elem()
		}
		if name == "step" {
			m.adviseOfSecondStep()
		}
		err := m.turn(func() error {
			for i, arg := range args {
				e.stack[i] = encode(arg)
			}
			if err := e.call(); err != nil {
				return err
			}
			for i := range want.results {
				decode(e.stack[i], results[i])
			}
			return nil
		})
		if hasError && err != nil {
			results[len(results)-1].Set(reflect.ValueOf(err))
		}
		return results
	}).Interface().(F), nil
}

func (m *Module) adviseOfSecondStep() {
	if m.step != nil && !m.advised && m.err == nil {
		m.checkIdle()
		m.advised = true
		m.modules.world.Advise("wasm.step", "module %q steps twice, since the plugin calls its \"step\" too; load it with wasm.WithAutoStep(false)", m.name)
	}
}

func signatureFor(t reflect.Type) (s signature, hasError bool) {
	if t.Kind() != reflect.Func {
		panic(fmt.Sprintf("wasm: Func got the type %v; name a function type, such as Func[func(int32) float64]", t))
	}
	valueType := func(of reflect.Type) api.ValueType {
		switch of.Kind() {
		case reflect.Int32, reflect.Uint32, reflect.Bool:
			return api.ValueTypeI32
		case reflect.Int64, reflect.Uint64:
			return api.ValueTypeI64
		case reflect.Float32:
			return api.ValueTypeF32
		case reflect.Float64:
			return api.ValueTypeF64
		}
		panic(fmt.Sprintf("wasm: Func got the type %v, but a guest knows no %v; "+
			"use int32, uint32, int64, uint64, float32, float64 or bool, and wasm.Slice for more", t, of))
	}
	for in := range t.Ins() {
		s.params = append(s.params, valueType(in))
	}
	for i := range t.NumOut() {
		if hasError = i == t.NumOut()-1 && t.Out(i) == reflect.TypeFor[error](); !hasError {
			s.results = append(s.results, valueType(t.Out(i)))
		}
	}
	return s, hasError
}

func encode(v reflect.Value) uint64 {
	switch v.Kind() {
	case reflect.Bool:
		if v.Bool() {
			return 1
		}
		return 0
	case reflect.Int32:
		return uint64(uint32(v.Int()))
	case reflect.Int64:
		return uint64(v.Int())
	case reflect.Float32:
		return api.EncodeF32(float32(v.Float()))
	case reflect.Float64:
		return math.Float64bits(v.Float())
	}
	return v.Uint()
}

func decode(bits uint64, into reflect.Value) {
	switch into.Kind() {
	case reflect.Bool:
		into.SetBool(uint32(bits) != 0)
	case reflect.Int32, reflect.Int64:
		into.SetInt(int64(bits)) // cut to the size of the type
	case reflect.Float32:
		into.SetFloat(float64(api.DecodeF32(bits)))
	case reflect.Float64:
		into.SetFloat(math.Float64frombits(bits))
	default:
		into.SetUint(bits)
	}
}
