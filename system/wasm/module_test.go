package wasm_test

import (
	"io/fs"
	"runtime"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/wasm"
	"github.com/orrery-ecs/orrery/world"
)

func TestAModuleIsFoundByTheNameItWasLoadedUnder(t *testing.T) {
	_, modules := start(t)
	files := fstest.MapFS{"mods/a.wasm": {Data: assemble(1, add)}}
	m, err := modules.LoadFS("rules", files, "mods/a.wasm")
	require.NoError(t, err)

	found, err := modules.Get("rules")
	require.NoError(t, err)
	assert.Same(t, m, found)
	assert.Equal(t, "rules", m.Name())

	_, err = modules.Get("rulez")
	assert.ErrorIs(t, err, world.ErrNotFound)
	assert.ErrorContains(t, err, `did you mean "rules"?`)
	_, err = modules.LoadFS("rules", files, "mods/a.wasm")
	assert.ErrorIs(t, err, world.ErrDuplicate)
	_, err = modules.LoadFS("other", files, "mods/b.wasm")
	assert.ErrorIs(t, err, fs.ErrNotExist)
}

func TestABadModuleIsRefusedWithTheCauseAndLeavesItsNameFree(t *testing.T) {
	_, modules := start(t, wasm.WithTimeLimit(20*time.Millisecond))
	for cause, code := range map[string][]byte{
		"not valid WebAssembly":                              []byte("hello"),
		`"step" has the signature (i32) -> (), not (f64) ->`: assemble(1, function{name: "step", params: i32}),
		`imports "roll" from "game", which is not there`:     assemble(1, function{from: "game", name: "roll"}),
		`imports "log" from "orrery" with the signature ()`:  assemble(1, function{from: "orrery", name: "log"}),
		"-buildmode=c-shared":                                assemble(1, function{name: "_start"}),
		"start-up: trap":                                     assemble(1, function{name: "_initialize", body: trap}),
		"start-up: over the time limit of 200ms":             assemble(1, function{name: "_initialize", body: spin.body}),
		"over the memory limit of 1048576 bytes":             assemble(17),
	} {
		_, err := modules.Load("mod", code)
		assert.ErrorContains(t, err, `module "mod"`)
		assert.ErrorContains(t, err, cause)
	}
	load(t, modules, add)
}

func TestEveryCutOfAModuleLoadsOrIsAnError(t *testing.T) {
	_, modules := start(t)
	code, loaded := assemble(1, add, step), 0
	for n := range code {
		if m, err := modules.Load("mod", code[:n]); err == nil {
			m.Close()
			loaded++
		}
	}
	assert.Less(t, loaded, 8, "only at the end of a section")
}

func TestADamagedModuleNeverPanicsOrTakesTheName(t *testing.T) {
	_, modules := start(t)
	code, refused := assemble(1, add, buffer, move, step), 0
	for i := range code {
		for _, bits := range []byte{0x01, 0x04, 0x40} {
			code[i] ^= bits
			if m, err := modules.Load("mod", code); err == nil {
				m.Close()
			} else {
				require.NotErrorIs(t, err, world.ErrDuplicate)
				refused++
			}
			code[i] ^= bits
		}
	}
	assert.Greater(t, refused, len(code))
}

func TestStepRunsEveryFrameButNotInAPause(t *testing.T) {
	w, modules := start(t)
	elapsed := floats(t, load(t, modules, step), 8, 1)

	w.Step(30)
	w.Pause()
	w.Step(30)

	assert.InDelta(t, 0.5, elapsed[0], 1e-12)
}

func TestAScenesModuleRestsAndEndsWithIt(t *testing.T) {
	w, modules := start(t)
	var m *wasm.Module
	require.NoError(t, w.AddScene(world.Scene{Name: "menu"}, world.Scene{Name: "play", Enter: func(*world.World) error {
		m = load(t, modules, step)
		return nil
	}}))
	require.NoError(t, w.SwitchScene("play"))
	elapsed := floats(t, m, 8, 1)

	w.Step(1)
	require.NoError(t, w.PushScene("menu"))
	w.Step(10)
	require.NoError(t, w.PopScene())
	w.Step(1)
	assert.InDelta(t, 2.0/60, elapsed[0], 1e-12)

	first := m
	require.NoError(t, w.SwitchScene("play"))
	assert.ErrorIs(t, first.Err(), wasm.ErrClosed)
	assert.NoError(t, m.Err())
	m.Close()
	assert.Equal(t, []string{wasm.StepSystem}, w.SystemNames())
}

func TestASystemsModuleEndsWithIt(t *testing.T) {
	w, modules := start(t)
	var m *wasm.Module
	owner := system.Func("owner", func(*system.Setup) error {
		m = load(t, modules, add)
		return nil
	})
	require.NoError(t, w.AddSystem(owner))
	sum := export[func(a, b int32) (int32, error)](t, m, "add")

	w.RemoveSystem(owner)

	_, err := sum(1, 2)
	assert.ErrorIs(t, err, wasm.ErrClosed)
	assert.ErrorIs(t, m.Restart(), wasm.ErrClosed)
	_, err = wasm.Slice[byte](m, 0, 1)
	assert.ErrorIs(t, err, wasm.ErrClosed)
	_, err = modules.Get("mod")
	assert.ErrorIs(t, err, world.ErrNotFound)
}

func TestAClosedWorldLeavesNoModuleAndNoGoroutine(t *testing.T) {
	before := runtime.NumGoroutine()
	w, modules := start(t)
	m := load(t, modules, step)
	w.Step(100)

	require.NoError(t, w.Close())

	assert.ErrorIs(t, m.Err(), wasm.ErrClosed)
	_, err := modules.Load("late", assemble(1))
	assert.ErrorIs(t, err, world.ErrClosed)
	for tries := 0; runtime.NumGoroutine() > before && tries < 1000; tries++ {
		time.Sleep(5 * time.Millisecond)
	}
	assert.LessOrEqual(t, runtime.NumGoroutine(), before)
}

func TestAFailureIsReportedOnceTheGameGoesOnAndARestartMendsIt(t *testing.T) {
	for _, c := range []struct {
		body, code string
		err        error
	}{
		{trap, "wasm.trap", wasm.ErrTrap},
		{number(page) + loadF64 + drop, "wasm.trap", wasm.ErrTrap},
		{get(0) + call(ownFrom), "wasm.trap", wasm.ErrTrap},
		{number(page-1) + number(2) + call(logIndex), "wasm.trap", wasm.ErrTrap},
		{loop + emitPing + again + end, "wasm.trap", wasm.ErrTrap},
		{spin.body, "wasm.time", wasm.ErrTimeLimit},
		{number(16) + growMemory + drop, "wasm.memory", wasm.ErrMemoryLimit},
	} {
		limit := time.Minute
		if c.code == "wasm.time" {
			limit = 300 * time.Millisecond
		}
		w, modules := start(t, wasm.WithTimeLimit(limit))
		bad := load(t, modules, function{name: "step", params: f64, body: c.body}, add)
		good, err := modules.Load("good", assemble(1, step))
		require.NoError(t, err)
		sum := export[func(a, b int32) (int32, error)](t, bad, "add")
		reports := 0
		world.ErrorReported.On(w.Events(), func(e *world.Error) {
			reports++
			assert.Equal(t, c.code, e.Code)
		})

		err = w.CatchErrors(func() { w.Step(6) })

		assert.ErrorIs(t, err, c.err)
		assert.ErrorContains(t, err, `module "mod": step`)
		assert.Equal(t, 1, reports)
		assert.InDelta(t, 0.1, floats(t, good, 8, 1)[0], 1e-12)
		_, err = sum(1, 2)
		assert.ErrorIs(t, err, c.err)

		require.NoError(t, bad.Restart())
		three, err := sum(1, 2)
		assert.NoError(t, err)
		assert.EqualValues(t, 3, three)
	}
}

func TestTheTimeLimitIsForEachCall(t *testing.T) {
	_, modules := start(t, wasm.WithTimeLimit(200*time.Millisecond))
	sum := export[func(a, b int32) int32](t, load(t, modules, add), "add")

	sum(1, 1)
	time.Sleep(250 * time.Millisecond)

	assert.EqualValues(t, 3, sum(1, 2))
}

func TestAListenerOfTheReportMayRestartTheModule(t *testing.T) {
	w, modules := start(t)
	m := load(t, modules, crash)
	world.ErrorReported.On(w.Events(), func(*world.Error) { assert.NoError(t, m.Restart()) })

	assert.Error(t, w.CatchErrors(func() { assert.ErrorIs(t, export[func() error](t, m, "crash")(), wasm.ErrTrap) }))

	assert.NoError(t, m.Err())
}

func TestOptionsOutOfRangePanic(t *testing.T) {
	assert.Panics(t, func() { wasm.WithTimeLimit(-1) })
	assert.Panics(t, func() { wasm.WithMemoryLimit(64) })
	assert.Panics(t, func() { wasm.WithMemoryLimit(5 << 30) })
	assert.Panics(t, func() { wasm.WithImport("roll", 4) })
}
