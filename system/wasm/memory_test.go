package wasm_test

import (
	"math"
	"runtime"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/system/wasm"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func TestASliceIsSharedBothWaysAcrossGrowthAndRestarts(t *testing.T) {
	_, modules := start(t)
	m := load(t, modules, grow, peek, poke)
	read, write := export[func(uint32) float64](t, m, "peek"), export[func(uint32, float64)](t, m, "poke")
	extend := export[func(int32) int32](t, m, "grow")
	shared := floats(t, m, 64, 2)

	for range 2 {
		require.EqualValues(t, 1, extend(15))
		assert.Equal(t, []float64{0, 0}, shared)
		assert.Zero(t, read(15*page))
		shared[0] = 1.5
		write(72, 2.5)
		floats(t, m, 15*page, 1)[0] = 3.5

		assert.Equal(t, 1.5, read(64))
		assert.Equal(t, 2.5, shared[1])
		assert.Equal(t, 3.5, read(15*page))
		require.NoError(t, m.Restart())
	}
}

func TestASliceOutlivesItsModule(t *testing.T) {
	_, modules := start(t)
	m := load(t, modules, poke)
	kept := floats(t, m, 64, 1)
	kept[0] = 7

	m.Close()
	runtime.GC()
	export[func(uint32, float64)](t, load(t, modules, poke), "poke")(64, 8)

	assert.Equal(t, []float64{7}, kept)
}

func TestASliceMustBeInsideTheMemoryAndAligned(t *testing.T) {
	_, modules := start(t)
	m := load(t, modules)
	try := func(address uint32, n int) error {
		_, err := wasm.Slice[float64](m, address, n)
		return err
	}

	assert.Equal(t, 1, cap(floats(t, m, page-8, 1)))
	assert.Empty(t, floats(t, m, page, 0))
	for _, err := range []error{try(page-8, 2), try(math.MaxUint32-7, 1), try(0, -1), try(8, math.MaxInt)} {
		assert.ErrorContains(t, err, "outside its memory of 65536 bytes")
	}
	assert.ErrorContains(t, try(4, 1), "not a multiple of 8")
}

func TestOnlyNumbersThatLieAsInAGuestAreShared(t *testing.T) {
	type gap struct {
		A int32
		B float64
	}
	assert.NotPanics(t, func() { wasm.In[transform.Transform]() })
	assert.Panics(t, func() { wasm.In[struct{ Names [2]string }]() })
	assert.Panics(t, func() { wasm.In[struct{ Next *int32 }]() })
	assert.Panics(t, func() { wasm.In[int]() })
	assert.Panics(t, func() { wasm.In[bool]() })
	assert.Panics(t, func() { wasm.In[struct{}]() })
	if strconv.IntSize == 32 {
		assert.Panics(t, func() { wasm.In[gap]() })
	} else {
		assert.NotPanics(t, func() { wasm.In[gap]() })
	}
}

type (
	Position struct{ X float64 }
	Velocity struct{ X float64 }
)

func movers(t *testing.T, w *worldtest.World, m *wasm.Module, n int) (*entity.Set, func(*entity.Set, float64) error) {
	w.SpawnMany(n, entity.NewPrefab(Position{}), func(i int, e entity.Entity) { entity.Add(e, Velocity{float64(i)}) })
	run, err := wasm.Batch(m, "move", wasm.InOut[Position](), wasm.In[Velocity]())
	require.NoError(t, err)
	return w.Track(entity.Query{Required: entity.Types(Position{}, Velocity{}), ExcludedTags: []string{"frozen"}}), run
}

func TestABatchChangesOnlyTheInOutColumnsOfMembers(t *testing.T) {
	w, modules := start(t)
	m, err := modules.Load("mod", assemble(4, buffer, move))
	require.NoError(t, err)
	moving, run := movers(t, w, m, 10_000)
	for e, v := range entity.Each[Velocity](moving) {
		if int(v.X)%7 == 3 {
			e.AddTag("frozen")
		}
	}

	require.NoError(t, run(moving, 0.5))
	require.NoError(t, m.Restart())
	require.NoError(t, run(moving, 1.5))
	require.NoError(t, run(w.Track(entity.None()), 1))

	var sum float64
	for e, v := range entity.Each[Velocity](w.Track(entity.Query{Required: entity.Types(Velocity{})})) {
		want := Position{2 * v.X}
		if e.HasTag("frozen") {
			want = Position{}
		}
		require.Equal(t, want, *entity.Get[Position](e))
		sum += v.X
	}
	assert.Equal(t, 10_000*9_999/2.0, sum)
}

func TestAListenerOfABatchSeesItsResultsAndMayDestroyTheSet(t *testing.T) {
	w, modules := start(t)
	loud := move
	loud.body += number(0) + number(4) + get(3) + call(emitIndex)
	moving, run := movers(t, w, load(t, modules, buffer, loud), 3)
	var sum float64
	pinged.On(w.Events(), func(float64) {
		for _, p := range entity.Each[Position](moving) {
			sum += p.X
		}
		moving.DestroyAll()
	})

	require.NoError(t, run(moving, 1))

	assert.Equal(t, 3.0, sum)
	assert.Zero(t, moving.Len())
}

func TestAFailedBatchChangesNoComponent(t *testing.T) {
	late := move
	late.body += trap
	for cause, c := range map[string]struct {
		move function
		n    int
	}{
		"move: trap":                            {late, 10},
		"buffer: trap: it returned address 102": {move, 5000},
		"70000 entities need 1120000":           {move, 70_000},
	} {
		w, modules := start(t)
		moving, run := movers(t, w, load(t, modules, buffer, c.move), c.n)

		assert.ErrorContains(t, w.CatchErrors(func() { assert.Error(t, run(moving, 1)) }), cause)

		for _, p := range entity.Each[Position](moving) {
			require.Zero(t, *p)
		}
	}
}

func TestABatchNamesTheExportThatDoesNotFit(t *testing.T) {
	_, modules := start(t)
	m := load(t, modules, move)

	_, err := wasm.Batch(m, "move", wasm.In[Position]())
	assert.ErrorContains(t, err, `"move" has the signature (i32, i32, i32, f64) -> (), not (i32, i32, f64) -> ()`)
	_, err = wasm.Batch(m, "move", wasm.In[Position](), wasm.In[Velocity]())
	assert.ErrorContains(t, err, `export "buffer": not found`)
}
