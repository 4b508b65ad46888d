package wasm_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"log/slog"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/eventbus"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/wasm"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/rewind"
	"github.com/orrery-ecs/orrery/world/save"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func take(t *testing.T, w *worldtest.World) *rewind.Snapshot {
	s, err := rewind.Take(w.World, nil)
	require.NoError(t, err)
	return s
}

func restore(t *testing.T, w *worldtest.World, s *rewind.Snapshot) {
	require.NoError(t, rewind.Restore(w.World, s))
}

func checksum(t *testing.T, w *worldtest.World) uint64 {
	sum, err := rewind.Checksum(w.World)
	require.NoError(t, err)
	return sum
}

// withSection adds a section to a module of assemble's.
func withSection(code []byte, id byte, content string) []byte {
	at := 8
	for code[at] < id {
		size, n := binary.Uvarint(code[at+1:])
		at += 1 + n + int(size)
	}
	return []byte(string(code[:at]) + string(id) + sized(content) + string(code[at:]))
}

func TestMemoryGoesBackAndForthWithItsSize(t *testing.T) {
	w, modules := start(t, wasm.WithRewind())
	m := load(t, modules, step, grow, poke, peek, ping)
	elapsed, pages := floats(t, m, 8, 1), export[func(int32) int32](t, m, "grow")
	poke, peek := export[func(uint32, float64)](t, m, "poke"), export[func(uint32) float64](t, m, "peek")
	w.Step(6)
	small, smallSum := take(t, w), checksum(t, w)
	pages(15)
	poke(3*page, 7)
	assert.NotEqual(t, smallSum, checksum(t, w))
	w.Step(6)
	large, largeSum := take(t, w), checksum(t, w)

	for range 2 {
		restore(t, w, small)
		assert.Equal(t, smallSum, checksum(t, w))
		assert.InDelta(t, 0.1, elapsed[0], 1e-12, "a slice stays true")
		assert.Equal(t, int32(1), pages(3))
		assert.Zero(t, peek(3*page), "new memory is blank")

		restore(t, w, large)
		assert.Equal(t, largeSum, checksum(t, w))
		assert.Equal(t, int32(16), pages(0))
		assert.Equal(t, 7.0, peek(3*page))
	}
}

func TestAGlobalGoesBackAndTheStartFunctionRunsOnce(t *testing.T) {
	const getGlobal, setGlobal = "\x23\x00", "\x24\x00"
	started := 0
	w, modules := start(t, wasm.WithRewind(), wasm.WithImport("started", func() { started++ }))
	code := assemble(1, function{from: "game", name: "started"}, function{name: "begin", body: call(ownFrom)}, grow,
		function{name: "count", results: i32, body: getGlobal + number(1) + addI32 + setGlobal + getGlobal})
	code = withSection(code, 6, unsigned(1)+i32+"\x01"+number(10)+end)
	m, err := modules.Load("mod", withSection(code, 8, unsigned(ownFrom+1)))
	require.NoError(t, err)
	count := export[func() int32](t, m, "count")
	count()
	then, sum := take(t, w), checksum(t, w)
	count()
	assert.NotEqual(t, sum, checksum(t, w))
	export[func(int32) int32](t, m, "grow")(1)

	restore(t, w, then)

	assert.Equal(t, int32(12), count())
	assert.Equal(t, 1, started)
}

func TestAModuleStopsAndRunsAgainAsItDidThen(t *testing.T) {
	w, modules := start(t, wasm.WithRewind())
	m := load(t, modules, step, crash, grow)
	w.Step(6)
	running := take(t, w)
	export[func(int32) int32](t, m, "grow")(1)
	require.ErrorIs(t, w.CatchErrors(export[func()](t, m, "crash")), wasm.ErrTrap)
	stopped, sum, failure := take(t, w), checksum(t, w), m.Err()

	restore(t, w, running)
	w.Step(6)
	require.NoError(t, m.Err())
	assert.InDelta(t, 0.2, floats(t, m, 8, 1)[0], 1e-12)

	restore(t, w, stopped)
	assert.ErrorIs(t, m.Err(), wasm.ErrTrap)
	assert.EqualError(t, m.Err(), failure.Error())
	assert.Equal(t, sum, checksum(t, w))
	assert.NoError(t, m.Restart())
}

func TestABatchAsksAgainForABufferThatItGotSince(t *testing.T) {
	w, modules := start(t, wasm.WithRewind())
	noisy := function{name: "buffer", params: i32, results: i32, body: number(0) + number(4) + number(8) + loadF64 + call(emitIndex) + buffer.body}
	moving, run := movers(t, w, load(t, modules, noisy, move), 0)
	asked := worldtest.Collect(w, eventbus.NewTopic[float64]("mod.ping"))
	e := w.Spawn(Position{}, Velocity{1})
	then := take(t, w)
	require.NoError(t, run(moving, 1))

	restore(t, w, then)
	require.NoError(t, run(moving, 1))

	assert.Len(t, *asked, 2)
	assert.Equal(t, Position{1}, *entity.Get[Position](e))
}

func TestWithoutTheOptionAGuestGoesOnAsItIs(t *testing.T) {
	w, modules := start(t)
	elapsed := floats(t, load(t, modules, step), 8, 1)
	then, sum := take(t, w), checksum(t, w)
	w.Step(6)

	restore(t, w, then)

	assert.InDelta(t, 0.1, elapsed[0], 1e-12)
	assert.Equal(t, sum, checksum(t, w))
}

// stage has the scenes "menu" and "play", whose module steps.
func stage(t *testing.T, opts ...wasm.Option) (w *worldtest.World, elapsed func() float64) {
	w, modules := start(t, opts...)
	var m *wasm.Module
	require.NoError(t, w.AddScene(world.Scene{Name: "menu"}, world.Scene{Name: "play", Enter: func(*world.World) error {
		m = load(t, modules, step)
		return nil
	}}))
	require.NoError(t, w.SwitchScene("play"))
	return w, func() float64 { return floats(t, m, 8, 1)[0] }
}

func TestACoveredModuleRestsInAFrameThatItHadPlayed(t *testing.T) {
	w, elapsed := stage(t)
	then := take(t, w)
	w.Step(1)
	restore(t, w, then)

	require.NoError(t, w.PushScene("menu"))
	w.Step(1)

	assert.InDelta(t, 1.0/60, elapsed(), 1e-12)
}

func TestAScenesModuleComesBackWithIt(t *testing.T) {
	w, elapsed := stage(t, wasm.WithRewind())
	w.Step(6)
	then := take(t, w)
	require.NoError(t, w.SwitchScene("menu"))

	restore(t, w, then)
	w.Step(6)

	assert.InDelta(t, 0.2, elapsed(), 1e-12)
}

func TestAModuleThatCannotGoBackIsReportedAndLeftAlone(t *testing.T) {
	w, modules := start(t, wasm.WithRewind())
	before := take(t, w)
	m := load(t, modules, step)
	after := take(t, w)
	assert.ErrorContains(t, w.CatchErrors(func() { restore(t, w, before) }), `"mod": it was loaded after the snapshot`)

	m.Close()
	assert.ErrorContains(t, w.CatchErrors(func() { restore(t, w, after) }), `"mod": it has been closed or replaced`)

	other := floats(t, load(t, modules, step, add), 8, 1)
	other[0] = 5
	assert.ErrorContains(t, w.CatchErrors(func() { restore(t, w, after) }), "closed or replaced")
	assert.Equal(t, 5.0, other[0])
}

func TestAGuestWithStateOutOfReachIsRefused(t *testing.T) {
	const null = "\xd0\x70"
	table := func(body string) []byte {
		return withSection(assemble(1, function{name: "f", body: body}), 4, unsigned(1)+"\x70\x00\x01")
	}
	for _, c := range []struct {
		code  []byte
		cause string
	}{
		{table(number(0) + null + "\x26\x00"), "changes a table"},
		{table(null + number(1) + "\xfc\x0f\x00" + drop), "changes a table"},
		{withSection(assemble(1), 6, unsigned(1)+"\x70\x01"+null+end), "a vector or a reference"},
	} {
		_, modules := start(t)
		_, err := modules.Load("mod", c.code, wasm.WithRewind())
		assert.ErrorContains(t, err, c.cause+"; load it without wasm.WithRewind")
		_, err = modules.Load("mod", c.code)
		assert.NoError(t, err)
	}
}

func TestAGuestIsInNoSaveEvenWithTheOption(t *testing.T) {
	w, modules := start(t, wasm.WithRewind())
	elapsed := floats(t, load(t, modules, step), 8, 1)
	var file bytes.Buffer
	require.NoError(t, save.Write(w.World, &file))
	w.Step(6)

	require.NoError(t, save.Read(w.World, bytes.NewReader(file.Bytes())))

	assert.InDelta(t, 0.1, elapsed[0], 1e-12)
	assert.NotContains(t, file.String(), "ping")
	plain, _ := start(t)
	assert.NoError(t, save.Read(plain.World, &file))
}

func TestAHistorySharesPagesAndCountsThem(t *testing.T) {
	w, modules := start(t, wasm.WithRewind())
	m, err := modules.Load("mod", assemble(16, step))
	require.NoError(t, err)
	memory, err := wasm.Slice[byte](m, 0, 16*page)
	require.NoError(t, err)
	copy(memory[page:], strings.Repeat("x", 15*page))
	history, err := rewind.NewHistory(w.World, 64<<20)
	require.NoError(t, err)

	w.Step(60)

	assert.Greater(t, history.Bytes(), 15*page)
	assert.Less(t, history.Bytes(), 2*16*page)
	s := take(t, w)
	assert.Zero(t, testing.AllocsPerRun(5, func() {
		_, _ = rewind.Take(w.World, s)
		_ = rewind.Restore(w.World, s)
	}))
}

func TestAGoGuestRewindsExactly(t *testing.T) {
	const frames, back = 60, 3
	deeper := int32(50) // calls, in each frame
	if runtime.GOARCH != "amd64" && runtime.GOARCH != "arm64" {
		deeper = 25 // wazero's interpreter allows 2,000 in all
	}
	play := func() (*worldtest.World, map[uint64]uint64) {
		w, modules := start(t, wasm.WithRewind(), wasm.WithMemoryLimit(32<<20), wasm.WithTimeLimit(0), wasm.WithLogger(slog.New(slog.DiscardHandler)))
		m, err := modules.Load("go", goGuest(t))
		require.NoError(t, err)
		churn, results := export[func(int32) uint64](t, m, "churn"), map[uint64]uint64{}
		require.NoError(t, w.AddSystem(&caller{call: func() { results[w.Frame()] = churn(int32(w.Frame()) * deeper) }}))
		return w, results
	}
	straight, want := play()
	rolled, got := play()
	history, err := rewind.NewHistory(rolled.World, 256<<20)
	require.NoError(t, err)
	first, firstSum := take(t, rolled), checksum(t, rolled)

	for frame := uint64(1); frame <= frames; frame++ {
		straight.Step(1)
		if rolled.Step(1); frame > back {
			require.NoError(t, history.Rollback(frame-back+1, nil))
		}
		require.Equal(t, want, got)
		require.Equal(t, checksum(t, straight), checksum(t, rolled), "frame %d", frame)
	}
	t.Logf("%d frames take %d KB", frames, history.Bytes()>>10)

	last := take(t, rolled)
	restore(t, rolled, first)
	assert.Equal(t, firstSum, checksum(t, rolled))
	restore(t, rolled, last)
	straight.Step(5)
	rolled.Step(5)
	assert.Equal(t, want, got)
}

type caller struct {
	system.Base
	call func()
}

func (c *caller) OnUpdate(float64) { c.call() }

func TestAStoppedGuestKeepsItsErrorAndHasOneChecksum(t *testing.T) {
	sums := map[uint64]bool{}
	for _, words := range []string{"at 0xc000100000", "at 0xc000200000"} {
		cause := errors.New(words)
		w, modules := start(t, wasm.WithRewind(), wasm.WithImport("fail", func() { panic(cause) }))
		m := load(t, modules, function{from: "game", name: "fail"}, function{name: "run", body: call(ownFrom)})
		require.ErrorIs(t, w.CatchErrors(export[func()](t, m, "run")), cause)
		stopped := take(t, w)
		sums[checksum(t, w)] = true
		require.NoError(t, m.Restart())

		restore(t, w, stopped)

		assert.ErrorIs(t, m.Err(), cause)
	}
	assert.Len(t, sums, 1, "a panic's text has addresses, and the stack of whoever called")
}

func TestAScenesModuleComesBackInItsPlace(t *testing.T) {
	w, _ := stage(t, wasm.WithRewind())
	modules, err := world.Service[*wasm.Modules](w.World)
	require.NoError(t, err)
	_, err = modules.Load("later", assemble(1, step))
	require.NoError(t, err)
	then, sum := take(t, w), checksum(t, w)
	require.NoError(t, w.SwitchScene("menu"))

	restore(t, w, then)

	assert.Equal(t, sum, checksum(t, w))
}

func TestAGuestIsNotRewoundFromInsideACallNorToThere(t *testing.T) {
	var inside func()
	w, modules := start(t, wasm.WithRewind(), wasm.WithImport("inside", func() { inside() }))
	m := load(t, modules, function{from: "game", name: "inside"}, function{name: "run", body: call(ownFrom)})
	run, value, idle := export[func()](t, m, "run"), floats(t, m, 8, 1), take(t, w)
	var busy *rewind.Snapshot
	inside = func() { busy = take(t, w) }
	run()
	value[0] = 5

	assert.ErrorContains(t, w.CatchErrors(func() { restore(t, w, busy) }), "the snapshot was taken from its own import")
	inside = func() { restore(t, w, idle) }
	assert.ErrorContains(t, w.CatchErrors(run), "it was rewound from its own import")
	assert.Equal(t, 5.0, value[0])
}

func TestAGuestThatNoLongerHasTheRoomIsLeftAlone(t *testing.T) {
	w, modules := start(t, wasm.WithRewind())
	m := load(t, modules, grow)
	export[func(int32) int32](t, m, "grow")(3)
	large := take(t, w)
	m.Close()
	_, err := modules.Load("mod", assemble(1, grow), wasm.WithMemoryLimit(2*page))
	require.NoError(t, err)

	assert.ErrorContains(t, w.CatchErrors(func() { restore(t, w, large) }), "a limit of 131072 bytes, and had 262144")
}

func TestAGuestOverItsMemoryLimitGoesBack(t *testing.T) {
	w, modules := start(t, wasm.WithRewind())
	m := load(t, modules, grow)
	pages, before := export[func(int32) int32](t, m, "grow"), take(t, w)
	require.ErrorIs(t, w.CatchErrors(func() { pages(16) }), wasm.ErrMemoryLimit)

	restore(t, w, before)

	assert.Equal(t, int32(1), pages(15))
}

func TestTheOptionLoadsWhatLoadsWithoutItAndNothingElse(t *testing.T) {
	started := 0
	plain := assemble(1, function{from: "game", name: "started"}, function{name: "begin", body: call(ownFrom)}, add)
	startAt := func(index int) []byte { return withSection(plain, 8, unsigned(index)) }
	for name, c := range map[string]struct {
		code    []byte
		started int
		invalid bool
	}{
		"nothing at all":                {code: plain[:8]},
		"an import as its start":        {code: startAt(ownFrom), started: 1},
		"a start with parameters":       {code: startAt(ownFrom + 2), invalid: true},
		"a start that is not there":     {code: startAt(99), invalid: true},
		"two starts":                    {code: withSection(startAt(ownFrom+1), 8, unsigned(ownFrom+1)), invalid: true},
		"a start after the code":        {code: append(slices.Clone(plain), 8, 1, ownFrom+1), invalid: true},
		"an export of the start's name": {code: assemble(1, function{name: "\x00orrery.start", body: trap})},
	} {
		for _, opts := range [][]wasm.Option{nil, {wasm.WithRewind()}} {
			w, modules := start(t, wasm.WithImport("started", func() { started++ }))
			started = 0
			_, err := modules.Load("mod", c.code, opts...)
			if c.invalid {
				assert.ErrorContains(t, err, "not valid WebAssembly", "%s, %d options", name, len(opts))
			} else if assert.NoError(t, err, "%s, %d options", name, len(opts)) {
				restore(t, w, take(t, w))
			}
			assert.Equal(t, c.started, started, "%s, %d options", name, len(opts))
		}
	}
}

func TestAHintNamesNoExportOfTheHosts(t *testing.T) {
	_, modules := start(t, wasm.WithRewind())
	m, err := modules.Load("mod", withSection(assemble(1, function{name: "f"}), 8, unsigned(ownFrom)))
	require.NoError(t, err)
	_, err = wasm.Func[func()](m, "restart_game")
	assert.ErrorContains(t, err, `the nearest known is "f"`)
}
