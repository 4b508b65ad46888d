package memento_test

import (
	"errors"
	"math"
	"math/big"
	"math/rand/v2"
	"reflect"
	"runtime/debug"
	"strings"
	"sync"
	"testing"
	"time"
	"unsafe"

	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/internal/core/memento"
	"github.com/orrery-ecs/orrery/renderer"
)

type item struct {
	Count  int
	Handle int `orrery:"transient"`
}

type link struct {
	N    int
	Next *link
}

func TestWhichTypesAreFlatAndDense(t *testing.T) {
	type skipped struct {
		A int32 `json:"-"`
	}
	for plan, want := range map[*memento.Plan][2]bool{
		planOf[[3]float64](memento.AsSave): {true, true},
		planOf[struct{}](memento.AsSave):   {true, true},
		planOf[rand.PCG](memento.AsSave):   {true, true},
		planOf[skipped](memento.AsPrefab):  {true, true},
		planOf[padded](memento.AsSave):     {true, false},
		planOf[[2]padded](memento.AsSave):  {true, false},
		planOf[skipped](memento.AsSave):    {},
		planOf[[2]item](memento.AsPrefab):  {},
		planOf[string](memento.AsPrefab):   {},
		planOf[*int](memento.AsPrefab):     {},
	} {
		assert.Equal(t, want, [2]bool{plan.Flat(), plan.Dense()})
	}
}

func TestTransientFieldsStayWhereverTheyAre(t *testing.T) {
	type bag struct {
		One  item
		List []item
		ByID map[int]item
		Held any
		To   *item
	}
	for _, d := range depths {
		v := bag{item{1, 1}, []item{{1, 1}, {1, 1}}, map[int]item{1: {1, 1}, 2: {1, 1}}, item{1, 1}, &item{1, 1}}
		s, sum := take(d, &v), digest(d, v)
		v.One, v.List[0], v.ByID[1], v.Held, v.To.Handle = item{2, 2}, item{2, 2}, item{2, 2}, item{2, 2}, 2
		v.List = v.List[:1]
		delete(v.ByID, 2)

		restore(&v, s)

		assert.Equal(t, bag{item{1, 2}, []item{{1, 2}, {1, 0}}, map[int]item{1: {1, 2}, 2: {1, 0}}, item{1, 2}, &item{1, 2}}, v)
		assert.True(t, same(&v, s))
		assert.Equal(t, sum, digest(d, v))
		assert.Empty(t, s.diff(take(d, &v)))
	}
}

func TestARestoreNeverWritesIntoAnotherArray(t *testing.T) {
	walk, run := []int{1, 2}, []int{3, 4}
	frames := walk
	s := take(memento.AsSave, &frames)
	frames = run

	restore(&frames, s)

	assert.Equal(t, [][]int{{1, 2}, {1, 2}, {3, 4}}, [][]int{frames, walk, run})
}

func TestSlicesThatCameToShareAnArrayPartAgain(t *testing.T) {
	v := [2][]int{{1}, {2}}
	s := take(memento.AsPrefab, &v)
	v[1][0], v[0] = 1, v[1]

	restore(&v, s)

	assert.Equal(t, [2][]int{{1}, {2}}, v)
}

func TestPointersAndMapsKeepTheirIdentity(t *testing.T) {
	type holder struct {
		Ring   *link
		Scores map[*link]int
		State  any
	}
	ring, state := &link{N: 1}, &link{N: 1}
	ring.Next = &link{2, ring}
	scores := map[*link]int{ring: 1}
	v := holder{ring, scores, state}
	s := take(memento.AsSave, &v)
	ring.Next.N, ring.Next.Next, scores[ring], scores[state], state.N, v = 9, nil, 9, 9, 9, holder{}

	restore(&v, s)

	assert.Same(t, ring, v.Ring)
	assert.Same(t, ring, ring.Next.Next)
	assert.Equal(t, [2]int{2, 1}, [2]int{ring.Next.N, state.N})
	assert.Equal(t, map[*link]int{ring: 1}, scores)
	scores[state] = 5
	assert.Equal(t, 5, v.Scores[state])
}

func TestVisitFillsAHeapForASharedValue(t *testing.T) {
	v := []*link{{N: 1}}
	var h memento.Heap
	planOf[[]*link](memento.AsSave).Visit(unsafe.Pointer(&v), &h)
	v[0].N = 2

	h.Restore()

	assert.Equal(t, 1, v[0].N)
}

func TestWhatIsOnlyReferredToIsNotPutBack(t *testing.T) {
	type service struct {
		mu    sync.Mutex
		Calls int
	}
	type holder struct {
		hidden  *link
		Service *service
		Foreign *strings.Builder
		Table   []int             `orrery:"shared"`
		Level   *link             `orrery:"shared"`
		Mesh    renderer.Geometry `orrery:"shared"`
		Shape   *renderer.Geometry
		Look    renderer.Material
		Call    func()
		Pipe    chan int
	}
	v := holder{
		hidden: &link{}, Service: &service{}, Foreign: &strings.Builder{}, Table: []int{0}, Level: &link{},
		Mesh: renderer.Geometry{Indices: []uint32{0}}, Shape: &renderer.Geometry{}, Call: func() {}, Pipe: make(chan int),
		Look: renderer.Material{Picture: &renderer.Picture{}, PBR: &renderer.PBR{}, Shader: &renderer.Shader{}},
	}
	v.Look.Shader.Set("count", 1)
	s, sum, was := take(memento.AsSave, &v), digest(memento.AsSave, v), v
	v.hidden.N, v.Service.Calls, v.Table[0], v.Level.N, v.Mesh.Indices[0] = 1, 1, 1, 1, 1
	v.Service.mu.Lock()
	v.Foreign.WriteString("x")
	v.Shape.Indices, v.Look.Picture.Pixelated = []uint32{1}, true
	assert.Equal(t, sum, digest(memento.AsSave, v))
	v.Look.Shader.Set("count", 2)
	v.Look.PBR.Metallic, v = 1, holder{}

	restore(&v, s)

	assert.Equal(t, []int{1, 1, 1, 1, 1}, []int{v.hidden.N, v.Service.Calls, v.Table[0], v.Level.N, v.Foreign.Len()})
	assert.Equal(t, [][]uint32{{1}, {1}}, [][]uint32{v.Mesh.Indices, v.Shape.Indices})
	assert.True(t, v.Look.Picture.Pixelated && v.Call != nil && v.Pipe == was.Pipe && !v.Service.mu.TryLock())
	assert.Equal(t, []float64{1}, v.Look.Shader.Params["count"], "a shader is edited in place")
	assert.Zero(t, v.Look.PBR.Metallic, "and so is a PBR")
}

func TestAPointerToAStructOfTheSamePackageIsFollowed(t *testing.T) {
	type holder struct{ To *private }
	v := holder{&private{[]string{"a"}, map[int8][]uint8{1: {1}}, 1}}
	s := take(memento.AsSave, &v)
	v.To.list[0], v.To.table[1][0], v.To.held = "b", 2, 2

	restore(&v, s)

	assert.Equal(t, private{[]string{"a"}, map[int8][]uint8{1: {1}}, 1}, *v.To)
}

// dice keeps its state behind an unexported pointer.
type dice struct {
	source *rand.PCG
	Handle int `orrery:"transient"`
}

func (d *dice) MarshalBinary() ([]byte, error) { return d.source.MarshalBinary() }

func (d *dice) UnmarshalBinary(data []byte) error {
	d.source = new(rand.PCG)
	return d.source.UnmarshalBinary(data)
}

type stubborn struct {
	n  int
	to *int
}

func (stubborn) MarshalText() ([]byte, error) { return nil, errors.New("no") }
func (*stubborn) UnmarshalText([]byte) error  { return errors.New("no") }

func TestTypesThatMarshalThemselvesComeBack(t *testing.T) {
	type holder struct {
		When         time.Time
		Gold         *big.Int
		Dice, Unused dice
		Stubborn     stubborn
	}
	fresh := func() holder {
		return holder{time.Unix(5, 0).In(time.FixedZone("", 3600)), big.NewInt(7), dice{source: rand.NewPCG(1, 2)}, dice{}, stubborn{1, new(int)}}
	}
	v := fresh()
	s := take(memento.AsSave, &v)
	for range 2 {
		assert.True(t, same(&v, s))
		assert.Equal(t, rand.NewPCG(1, 2).Uint64(), v.Dice.source.Uint64())
		assert.False(t, same(&v, s))
		assert.NotEqual(t, digest(memento.AsSave, fresh()), digest(memento.AsSave, v))
		v.Gold.SetInt64(8)
		v.When, v.Dice.Handle, v.Unused, v.Stubborn.n = time.Time{}, 3, dice{source: new(rand.PCG)}, 2

		restore(&v, s)

		want := fresh()
		want.Dice.Handle = 3
		assert.Equal(t, want, v)
		assert.Equal(t, digest(memento.AsSave, fresh()), digest(memento.AsSave, v))
	}
}

// roundTrip spoils a value and restores it, at each of the depths.
func roundTrip[T any](t *testing.T, v *T, spoil func(), at ...memento.Depth) {
	t.Helper()
	for _, d := range at {
		s, sum := take(d, v), digest(d, *v)
		assert.True(t, same(v, s))
		assert.Positive(t, s.plan.Extra(s.saved)+s.heap.Bytes())
		spoil()
		assert.NotEqual(t, sum, digest(d, *v))
		lines := s.diff(take(d, v))
		assert.NotEmpty(t, lines)
		assert.Less(t, len(strings.Join(lines, "")), 1000)

		restore(v, s)

		assert.Equal(t, sum, digest(d, *v))
	}
}

func TestDepthTakesNoStack(t *testing.T) {
	defer debug.SetMaxStack(debug.SetMaxStack(1 << 20))
	const depth = 20_000
	type cons struct{ Rest any }
	last := &link{}
	list, nest, chain := last, tree{}, any(1)
	for range depth {
		list, nest, chain = &link{Next: list}, tree{Kids: []tree{nest}}, cons{chain}
	}

	roundTrip(t, &list, func() { last.N++ }, memento.AsSave)
	roundTrip(t, &nest, func() { nest.Kids[0].N++ }, memento.AsPrefab)
	roundTrip(t, &chain, func() { chain = cons{chain} }, memento.AsPrefab)
}

func TestAValueMayContainItself(t *testing.T) {
	list := make([]any, 3)
	list[0], list[1] = list, list
	table := map[string]any{}
	table["me"] = table

	roundTrip(t, &list, func() { list[2] = 1 }, depths...)
	roundTrip(t, &table, func() { table["x"] = 1 }, depths...)

	list[2] = 5
	assert.Equal(t, 5, list[0].([]any)[2])
}

func TestAMapMayHaveNaNsForKeys(t *testing.T) {
	m := map[float64][]int{math.NaN(): {1}, math.NaN(): {2}}

	roundTrip(t, &m, func() { m[math.NaN()] = []int{1} }, depths...)

	assert.Len(t, m, 2)
}

type usual struct {
	Position [3]float64
	Name     string
	Path     [][2]float32
	Tags     []string
	Items    []item
	Look     renderer.Material
}

func newUsual() usual {
	v := usual{Name: "orc", Path: make([][2]float32, 9), Tags: []string{"a"}, Items: make([]item, 3)}
	v.Look.PBR = &renderer.PBR{}
	return v
}

func TestUsualValuesAllocateNothingOnceWarm(t *testing.T) {
	v := newUsual()
	v.Look.Shader = &renderer.Shader{}
	v.Look.Shader.Set("count", 1)
	s, d, at := take(memento.AsSave, &v), new(memento.Digest), unsafe.Pointer(&v)

	assert.Zero(t, testing.AllocsPerRun(10, func() {
		s.take(s.plan, reflect.TypeFor[usual](), at)
		v.Path[0][0]++
		v.Look.PBR.Metallic++
		v.Look.Shader.Set("count", 2)
		v.Tags, v.Items = v.Tags[:0], v.Items[:1]
		s.plan.Same(s.saved, at)
		s.plan.Extra(s.saved)
		s.heap.Bytes()
		s.restore(at)
		d.Reset()
		s.plan.Digest(d, at)
	}))
}

func TestALongStringCountsOnceWhileAnyCaptureHoldsIt(t *testing.T) {
	pages := []string{strings.Repeat("a", 8192), strings.Repeat("b", 8192), "short"}
	first := take(memento.AsSave, &pages)
	pages[1] = strings.Repeat("c", 8192)
	second := take(memento.AsSave, &pages)
	var long memento.LongStrings

	long.Hold(first.plan, first.saved)
	long.Hold(second.plan, second.saved)
	assert.Equal(t, 3*8192, long.Bytes())
	long.Release(first.plan, first.saved)
	assert.Equal(t, 2*8192, long.Bytes())
	long.Release(second.plan, second.saved)
	assert.Zero(t, long.Bytes())
}

func BenchmarkCaptureAndRestore(b *testing.B) {
	v := newUsual()
	s := take(memento.AsSave, &v)
	for b.Loop() {
		s.plan.Capture(s.saved, unsafe.Pointer(&v), &s.heap)
		s.plan.Restore(unsafe.Pointer(&v), s.saved)
	}
}
