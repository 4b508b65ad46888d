package entity_test

import (
	"math"
	"math/big"
	"math/rand/v2"
	"runtime"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/rewind"
)

// oddity has what few components have, and any may.
type oddity struct {
	Flag    bool
	Count   atomic.Int64
	Counts  []atomic.Int64
	Lock    *sync.Mutex
	When    time.Time
	Gold    big.Int
	Dice    rand.PCG
	Call    func() int
	Pipe    chan int
	Nested  map[string]map[int][]string
	ByFloat map[float64]int
	Threat  map[entity.Entity]int
	Held    any
	Nothing [4]struct{}
	Huge    [3000]*int
	secret  []string
	_       struct{}
}

func (o *oddity) become(n int, foe entity.Entity) {
	word := strconv.Itoa(1000 + n)
	if o.Nested == nil {
		o.Nested, o.ByFloat, o.Threat = map[string]map[int][]string{"a": {}}, map[float64]int{}, map[entity.Entity]int{}
		o.Counts, o.Lock = make([]atomic.Int64, 1), new(sync.Mutex)
	}
	o.Flag, o.When, o.Call, o.Pipe = n%2 == 0, time.Unix(int64(n), 0), func() int { return n }, make(chan int, n)
	o.Count.Add(1)
	o.Counts[0].Add(1)
	o.Gold.Add(o.Gold.Lsh(&o.Gold, 40), big.NewInt(int64(n)))
	o.Dice.Uint64()
	o.Nested["a"][n%2] = append(o.Nested["a"][n%2], word)
	o.ByFloat[math.NaN()] = n
	o.Threat[foe]++
	o.Held, o.Huge[2999], o.secret = []any{word, map[int]string{n: word}}, &n, append(o.secret, word)
}

func (o *oddity) summary(foe entity.Entity) []any {
	return []any{
		o.Flag, o.Count.Load(), o.Counts[0].Load(), o.When.Unix(), o.Gold.String(), o.Dice, o.Call(), cap(o.Pipe),
		slices.Clone(o.Nested["a"][1]), len(o.ByFloat), o.Threat[foe], o.Held, *o.Huge[2999], slices.Clone(o.secret),
	}
}

func TestOddComponentsComeBackFromAHistoryAndHashAlikeInTwoWorlds(t *testing.T) {
	const frames = 6
	var sums [2][]uint64
	for k := range sums {
		w := world.New()
		foe, e := w.Spawn(), w.Spawn(oddity{})
		h, err := rewind.NewHistory(w, 1<<30)
		require.NoError(t, err)
		h.KeepChecksums()
		var want [][]any
		for n := range frames {
			entity.Get[oddity](e).become(n, foe)
			want = append(want, entity.Get[oddity](e).summary(foe))
			require.NoError(t, w.Update(0.01))
			sum, err := h.Checksum(w.Frame())
			require.NoError(t, err)
			assert.NotContains(t, sums[k], sum)
			sums[k] = append(sums[k], sum)
		}
		for i, n := range []int{2, 5, 0, 3, 3, 1} {
			if entity.Get[oddity](e).become(9, foe); i%2 == 1 {
				e.Destroy()
			}
			runtime.GC()

			require.NoError(t, h.Seek(uint64(n+1)))

			assert.Equal(t, want[n], entity.Get[oddity](e).summary(foe))
			sum, err := rewind.Checksum(w)
			require.NoError(t, err)
			assert.Equal(t, sums[k][n], sum)
		}
	}
	assert.Equal(t, sums[0], sums[1])
}

func TestAnArrayThatChangedHandsIsNotWrittenForBothOwners(t *testing.T) {
	type (
		route  struct{ Stops []int }
		detour struct{ Stops []int }
	)
	w, moved := world.New(), []int{1}
	e := w.Spawn(route{}, detour{})
	first, second := entity.Get[route](e), entity.Get[detour](e)
	first.Stops = moved
	h, err := rewind.NewHistory(w, 1<<20)
	require.NoError(t, err)
	require.NoError(t, w.Update(0.01))
	require.NoError(t, w.Update(0.01))
	first.Stops, second.Stops, moved[0] = []int{1}, moved, 2
	require.NoError(t, w.Update(0.01))
	require.NoError(t, w.Update(0.01))
	first.Stops = moved

	require.NoError(t, h.Seek(3))

	assert.Equal(t, [][]int{{1}, {2}}, [][]int{first.Stops, second.Stops})
}

func TestAHistoryLetsGoOfTheArraysThatAComponentHasLeft(t *testing.T) {
	type route struct {
		Turn  int
		Stops []byte
	}
	heap := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	w := world.New()
	routes := []*route{entity.Get[route](w.Spawn(route{})), entity.Get[route](w.Spawn(route{}))}
	h, err := rewind.NewHistory(w, 1<<30)
	require.NoError(t, err)
	before := heap()

	for turn := range 50 {
		for _, r := range routes {
			*r = route{turn, make([]byte, 64<<10)}
		}
		require.NoError(t, w.Update(0.01))
	}

	assert.InEpsilon(t, heap()-before, h.Bytes(), 0.25)
}

func TestTheRevivedGetTheDefaultsOfTransientFieldsAtAnyDepth(t *testing.T) {
	type voice struct {
		Name    string
		Channel int `orrery:"transient"`
	}
	type choir struct{ Voices []voice }
	w := world.New()
	require.NoError(t, entity.Register(w.Store(), "voice", voice{Channel: -1}))
	require.NoError(t, entity.Register(w.Store(), "choir", choir{[]voice{{Channel: -2}}}))
	e := w.Spawn(voice{"alto", 1}, choir{[]voice{{"bass", 2}}})
	s, err := rewind.Take(w, nil)
	require.NoError(t, err)
	e.Destroy()

	require.NoError(t, rewind.Restore(w, s))

	assert.Equal(t, &voice{"alto", -1}, entity.Get[voice](e))
	assert.Equal(t, &choir{[]voice{{"bass", -2}}}, entity.Get[choir](e))
}

func TestRevivingARegisteredComponentWithAStringAllocatesNothing(t *testing.T) {
	type label struct{ Text string }
	w := world.New()
	require.NoError(t, entity.Register(w.Store(), "label", label{"nobody"}))
	e := w.Spawn(label{"hero"})
	s, err := rewind.Take(w, nil)
	require.NoError(t, err)

	assert.Zero(t, testing.AllocsPerRun(3, func() {
		e.Destroy()
		err = rewind.Restore(w, s)
	}))

	require.NoError(t, err)
	assert.Equal(t, &label{"hero"}, entity.Get[label](e))
}

func TestAPointerToAnotherEntitysComponentIsGoodAgainOnceThatIsRevived(t *testing.T) {
	type (
		cargo struct{ Crates []int }
		crane struct{ Serves *cargo }
	)
	w := world.New()
	require.NoError(t, entity.Register(w.Store(), "crane", crane{}))
	ship := w.Spawn(cargo{[]int{1}})
	dock := entity.Get[crane](w.Spawn(crane{entity.Get[cargo](ship)}))
	s, err := rewind.Take(w, nil)
	require.NoError(t, err)
	ship.Destroy()
	strangers := []int{2}
	dock.Serves = entity.Get[cargo](w.Spawn(cargo{strangers}))

	require.NoError(t, rewind.Restore(w, s))

	assert.Same(t, entity.Get[cargo](ship), dock.Serves)
	assert.Equal(t, [][]int{{1}, {2}}, [][]int{dock.Serves.Crates, strangers})
}
