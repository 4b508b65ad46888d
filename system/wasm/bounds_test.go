package wasm_test

import (
	"io/fs"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/system/wasm"
	"github.com/orrery-ecs/orrery/world"
)

const hugeCount = "\xff\xff\xff\xff\x0f"

func TestADeclaredCountTakesNoMemory(t *testing.T) {
	_, modules := start(t)

	_, err := modules.Load("mod", []byte("\x00asm\x01\x00\x00\x00\x02\x05"+hugeCount))

	assert.EqualError(t, err, `wasm: module "mod": not valid WebAssembly: import section: at byte 15: `+
		"it declares 4294967295 imports, and only 0 bytes follow")
}

func TestAModuleWithBytesOverwrittenAnywhereLoadsOrIsAnError(t *testing.T) {
	_, modules := start(t)
	code, random, refused := assemble(1, add, buffer, move, step), rand.New(rand.NewPCG(1, 2)), 0
	for i := range code {
		noise := []byte{byte(random.Int()), byte(random.Int()), byte(random.Int()), byte(random.Int())}
		for _, damage := range []string{hugeCount, "\xff\xff\xff\x7f", string(noise)} {
			damaged := slices.Clone(code)
			copy(damaged[i:], damage)
			if m, err := modules.Load("mod", damaged); err == nil {
				m.Close()
			} else {
				refused++
			}
		}
	}
	assert.Greater(t, refused, 2*len(code))
}

// withTable returns a module whose export "grow" grows a table of that many entries and no maximum.
func withTable(entries int) []byte {
	const memorySection, growTable = "\x05\x03\x01\x00\x01", "\xfc\x0f\x00"
	code := assemble(1, function{name: "grow", params: i32, results: i32, body: "\xd0\x70" + get(0) + growTable})
	return []byte(strings.Replace(string(code), memorySection, "\x04"+sized("\x01\x70\x00"+unsigned(entries))+memorySection, 1))
}

func TestATableStartsAndGrowsWithinItsCap(t *testing.T) {
	_, modules := start(t)
	_, err := modules.Load("mod", withTable(1<<20+1))
	assert.ErrorIs(t, err, wasm.ErrMemoryLimit)
	_, err = modules.Load("roomy", withTable(1<<20+1), wasm.WithMemoryLimit(16<<20))
	assert.NoError(t, err)

	m, err := modules.Load("mod", withTable(10))
	require.NoError(t, err)
	grow := export[func(int32) int32](t, m, "grow")
	assert.EqualValues(t, -1, grow(1<<30))
	assert.EqualValues(t, 10, grow(1<<20-10))
	assert.EqualValues(t, -1, grow(1))
}

func TestAModulesFileGetsTheChecksOfEveryAsset(t *testing.T) {
	_, modules := start(t)
	files := fstest.MapFS{
		"mods/a.wasm": {Data: assemble(1)}, "lfs.wasm": {Data: []byte("version https://git-lfs.github.com/spec/v1")},
		"zero": {Mode: fs.ModeDevice},
	}
	for path, cause := range map[string]string{"mods": "not a file", "zero": "not a file", "lfs.wasm": "git lfs pull", "../a.wasm": "leaves"} {
		_, err := modules.LoadFS("mod", files, path)
		assert.ErrorContains(t, err, cause)
		assert.ErrorContains(t, err, path)
	}
	_, err := modules.LoadFS("mod", files, "./mods/a.wasm")
	assert.NoError(t, err)
}

func TestAModuleCanBeLeftToTheGameToStep(t *testing.T) {
	w, modules := start(t, wasm.WithAutoStep(false))
	var advice []string
	world.ErrorReported.On(w.Events(), func(e *world.Error) { advice = append(advice, e.Err.Error()) })
	own := load(t, modules, step)
	both, err := modules.Load("both", assemble(1, step), wasm.WithAutoStep(true))
	require.NoError(t, err)
	_, err = modules.Load("other", assemble(1, function{name: "step", params: i32}))
	require.NoError(t, err, "its step may have any signature")

	for range 30 {
		export[func(float64)](t, own, "step")(1.0 / 60)
		export[func(float64)](t, both, "step")(1.0 / 60)
		w.Step(1)
	}

	assert.InDelta(t, 0.5, floats(t, own, 8, 1)[0], 1e-12)
	assert.InDelta(t, 1, floats(t, both, 8, 1)[0], 1e-12)
	assert.Equal(t, []string{`module "both" steps twice, since the plugin calls its "step" too; load it with wasm.WithAutoStep(false)`}, advice)
}
