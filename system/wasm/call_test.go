package wasm_test

import (
	"log/slog"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/eventbus"
	"github.com/orrery-ecs/orrery/system/wasm"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

var pinged = eventbus.NewTopic[float64]("mod.ping")

func TestEveryKindOfNumberGoesThereAndBack(t *testing.T) {
	_, modules := start(t)
	all := i32 + i32 + i32 + i64 + i64 + f32 + f64
	m := load(t, modules, function{name: "echo", params: all, results: all, body: get(0) + get(1) + get(2) + get(3) + get(4) + get(5) + get(6)})
	echo := export[func(int32, uint32, bool, int64, entity.ID, float32, float64) (int32, uint32, bool, int64, entity.ID, float32, float64)](t, m, "echo")

	a, b, c, d, e, f, g := echo(-1, math.MaxUint32, true, math.MinInt64, math.MaxUint64, 0.1, -math.Pi)

	assert.Equal(t, []any{int32(-1), uint32(math.MaxUint32), true, int64(math.MinInt64), entity.ID(math.MaxUint64), float32(0.1), -math.Pi},
		[]any{a, b, c, d, e, f, g})
}

func TestAMissingExportOrAWrongSignatureIsNamed(t *testing.T) {
	_, modules := start(t)
	m := load(t, modules, add)

	_, err := wasm.Func[func()](m, "ad")
	assert.EqualError(t, err, `wasm: module "mod": export "ad": not found (did you mean "add"?)`)
	_, err = wasm.Func[func(float64) error](m, "add")
	assert.EqualError(t, err, `wasm: module "mod": export "add" has the signature (i32, i32) -> (i32), not (f64) -> ()`)
	assert.Panics(t, func() { _, _ = wasm.Func[func(a, b int) int](m, "add") })
	assert.Panics(t, func() { _, _ = wasm.Func[int32](m, "add") })
}

func TestAListenerMayCallTheModuleThatEmitted(t *testing.T) {
	w, modules := start(t)
	emit := export[func(float64) float64](t, load(t, modules, ping), "ping")
	heard := worldtest.Collect(w, pinged)
	pinged.On(w.Events(), func(v float64) {
		if v > 0 {
			assert.Equal(t, v-1, emit(v-1))
		}
	})

	assert.Equal(t, 3.0, emit(3))
	assert.Equal(t, []float64{3, 2, 1, 0}, *heard)
}

func TestAnEndlessChainThroughAGuestIsCutOff(t *testing.T) {
	w, modules := start(t)
	emit := export[func(float64) float64](t, load(t, modules, ping), "ping")
	pinged.On(w.Events(), func(v float64) { emit(v) })

	assert.ErrorIs(t, w.CatchErrors(func() { emit(1) }), eventbus.ErrEndlessChain)
}

func TestAListenerMayCloseModulesInMidStep(t *testing.T) {
	w, modules := start(t)
	first := load(t, modules, function{name: "step", params: f64, body: emitPing + emitPing})
	second, err := modules.Load("second", assemble(1, function{name: "step", params: f64, body: trap}))
	require.NoError(t, err)
	heard := worldtest.Collect(w, pinged)
	pinged.On(w.Events(), func(float64) { first.Close(); second.Close() })

	w.Step(2)

	assert.Len(t, *heard, 2)
}

func TestTheEventsOfAFailedCallAreDropped(t *testing.T) {
	w, modules := start(t)
	m := load(t, modules, function{name: "step", params: f64, body: emitPing + trap})
	heard := worldtest.Collect(w, pinged)

	assert.Error(t, w.CatchErrors(func() { w.Step(1) }))
	require.NoError(t, m.Restart())

	assert.Empty(t, *heard)
}

func TestAChattyGuestDoesNotFloodTheLog(t *testing.T) {
	var log strings.Builder
	w, modules := start(t, wasm.WithLogger(slog.New(slog.NewTextHandler(&log, nil))))
	load(t, modules, function{name: "step", params: f64, body: number(0) + number(4) + call(logIndex)})

	w.Step(500)

	assert.Equal(t, 100, strings.Count(log.String(), "level=INFO msg=ping module=mod"))
	assert.Equal(t, 1, strings.Count(log.String(), "logs too much"))
}

func TestAnImportServesTheGuestAndCannotBreakTheGame(t *testing.T) {
	var during func()
	w, modules := start(t, wasm.WithImport("double", func(n int32) int32 { during(); return 2 * n }))
	m := load(t, modules, function{from: "game", name: "double", params: i32, results: i32},
		function{name: "ask", params: i32, results: i32, body: get(0) + call(ownFrom)})
	ask := export[func(int32) (int32, error)](t, m, "ask")

	during = func() {}
	answer, err := ask(21)
	require.NoError(t, err)
	assert.EqualValues(t, 42, answer)

	during = func() { _, _ = ask(1) }
	assert.ErrorContains(t, w.CatchErrors(func() { _, _ = ask(1) }), "from its own import")
	require.NoError(t, m.Restart())

	during = m.Close
	_, err = ask(1)
	assert.ErrorIs(t, err, wasm.ErrClosed)
}

func TestAnImportOfTheWrongTypesIsNamed(t *testing.T) {
	_, modules := start(t)

	_, err := modules.Load("mod", assemble(1), wasm.WithImport("greet", func(string) {}))

	assert.ErrorContains(t, err, "greet")
}

func TestACallInsideParallelIsMisuse(t *testing.T) {
	w, modules := start(t)
	sum := export[func(a, b int32) int32](t, load(t, modules, add), "add")
	w.Spawn(world.Persistent{})

	assert.Panics(t, func() { w.Track(entity.Query{}).Parallel(func(entity.Chunk) { sum(1, 2) }) })
}
