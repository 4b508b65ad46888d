package wasm_test

import (
	"encoding/binary"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/system/wasm"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

// The value types and instructions that the tests' modules use, as binary.
const (
	i32, i64, f32, f64 = "\x7f", "\x7e", "\x7d", "\x7c"

	trap, drop, loop, end        = "\x00", "\x1a", "\x03\x40", "\x0b"
	again, againIf               = "\x0c\x00", "\x0d\x00"
	addI32, addF64               = "\x6a", "\xa0"
	mulF64, loadF64, storeF64    = "\xa2", "\x2b\x03\x00", "\x39\x03\x00"
	growMemory                   = "\x40\x00"
	page                         = 1 << 16
	logIndex, emitIndex, ownFrom = 0, 1, 2
)

func unsigned(n int) string { return string(binary.AppendUvarint(nil, uint64(n))) }
func sized(s string) string { return unsigned(len(s)) + s }
func get(local int) string  { return "\x20" + unsigned(local) }
func set(local int) string  { return "\x21" + unsigned(local) }
func call(index int) string { return "\x10" + unsigned(index) }

func number(n int32) string {
	code := []byte{0x41}
	for ; n < -64 || n > 63; n >>= 7 {
		code = append(code, byte(n)|0x80)
	}
	return string(append(code, byte(n)&0x7f))
}

// function is an export or, if it has a from, an import.
type function struct{ from, name, params, results, body string }

// assemble returns a module that imports log and emit, and has "ping" at address 0.
// Imports must come first among the functions.
func assemble(pages int, functions ...function) []byte {
	var types, imports, declared, exports, bodies []string
	for i, f := range slices.Concat([]function{
		{from: "orrery", name: "log", params: i32 + i32},
		{from: "orrery", name: "emit", params: i32 + i32 + f64},
	}, functions) {
		types = append(types, "\x60"+sized(f.params)+sized(f.results))
		if f.from != "" {
			imports = append(imports, sized(f.from)+sized(f.name)+"\x00"+unsigned(i))
			continue
		}
		declared = append(declared, unsigned(i))
		exports = append(exports, sized(f.name)+"\x00"+unsigned(i))
		bodies = append(bodies, sized("\x00"+f.body+end))
	}
	section := func(id string, items ...string) string {
		content := unsigned(len(items))
		for _, item := range items {
			content += item
		}
		return id + sized(content)
	}
	return []byte("\x00asm\x01\x00\x00\x00" + section("\x01", types...) + section("\x02", imports...) +
		section("\x03", declared...) + section("\x05", "\x00"+unsigned(pages)) + section("\x07", exports...) +
		section("\x0a", bodies...) + section("\x0b", "\x00"+number(0)+end+sized("ping")))
}

// emitPing emits "ping" with the first parameter.
var emitPing = number(0) + number(4) + get(0) + call(emitIndex)

var (
	add   = function{name: "add", params: i32 + i32, results: i32, body: get(0) + get(1) + addI32}
	crash = function{name: "crash", body: trap}
	spin  = function{name: "spin", body: loop + again + end}
	grow  = function{name: "grow", params: i32, results: i32, body: get(0) + growMemory}
	peek  = function{name: "peek", params: i32, results: f64, body: get(0) + loadF64}
	poke  = function{name: "poke", params: i32 + f64, body: get(0) + get(1) + storeF64}
	ping  = function{name: "ping", params: f64, results: f64, body: emitPing + get(0)}
	// step adds dt to the number at address 8.
	step = function{name: "step", params: f64, body: number(8) + number(8) + loadF64 + get(0) + addF64 + storeF64}
	// buffer hands out all from an odd address on.
	buffer = function{name: "buffer", params: i32, results: i32, body: number(1021)}
	// move is positions[i] += velocities[i] * dt, and spoils each velocity.
	move = function{name: "move", params: i32 + i32 + i32 + f64, body: loop +
		get(0) + get(0) + loadF64 + get(1) + loadF64 + get(3) + mulF64 + addF64 + storeF64 +
		get(1) + get(3) + storeF64 +
		get(0) + number(8) + addI32 + set(0) + get(1) + number(8) + addI32 + set(1) +
		get(2) + number(-1) + addI32 + set(2) + get(2) + againIf + end}
)

func start(t *testing.T, opts ...wasm.Option) (*worldtest.World, *wasm.Modules) {
	opts = append([]wasm.Option{wasm.WithMemoryLimit(16 * page)}, opts...)
	w := worldtest.Config{Plugins: []world.Plugin{wasm.Plugin(opts...)}}.New(t)
	modules, err := world.Service[*wasm.Modules](w.World)
	require.NoError(t, err)
	return w, modules
}

func load(t *testing.T, modules *wasm.Modules, functions ...function) *wasm.Module {
	m, err := modules.Load("mod", assemble(1, functions...))
	require.NoError(t, err)
	return m
}

func export[F any](t *testing.T, m *wasm.Module, name string) F {
	fn, err := wasm.Func[F](m, name)
	require.NoError(t, err)
	return fn
}

func floats(t *testing.T, m *wasm.Module, address uint32, n int) []float64 {
	values, err := wasm.Slice[float64](m, address, n)
	require.NoError(t, err)
	return values
}
