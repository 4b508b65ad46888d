package store

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/zeebo/xxh3"

	"github.com/orrery-ecs/orrery/internal/core/memento"
	"github.com/orrery-ecs/orrery/internal/registry"
)

type (
	spot   struct{ X, Y int }
	mark   struct{}
	bag    struct{ Items []int }
	bulky  [300]int16
	handle struct{ N int } // registered as transient
	likes  struct{ Notes []int }
	partOf struct {
		Dependent
		N int
	}
)

// sandbox is a store with some of everything, which random steps change.
type sandbox struct {
	*Store
	t       *testing.T
	rand    *rand.Rand
	sets    []*Set
	told    []map[Entity]bool // by set
	heard   int
	small   bool // it spawns no crowds
	notes   *Private[[]int]
	tracker *Changes[spot]
}

func newSandbox(t *testing.T, seed uint64) *sandbox {
	b := &sandbox{Store: newStore(t), t: t, rand: rand.New(rand.NewPCG(seed, 1))}
	require.NoError(t, b.components.Add(&registry.Entry{Name: "handle", Type: reflect.TypeFor[handle](), Transient: true}))
	require.NoError(t, b.components.Add(&registry.Entry{Name: "bag", Type: reflect.TypeFor[bag](), Value: reflect.ValueOf(bag{})}))
	types := func(sample any) []reflect.Type { return []reflect.Type{reflect.TypeOf(sample)} }
	for i, q := range []Query{
		{Required: types(spot{})}, {Required: types(bag{}), Excluded: types(mark{})}, {Tags: []string{"1"}},
		{Required: []reflect.Type{Related("Related", reflect.TypeFor[likes]()).typ}},
	} {
		set, told := b.Track(q, b.rt.Root, uint64(i+1)), map[Entity]bool{}
		hear := func(joins bool) func(Entity) {
			return func(e Entity) {
				b.heard++
				require.Equal(t, !joins, told[e], "hooks pair")
				require.True(t, i != 0 || Get[spot](e) != nil, "a hook can read the component")
				if told[e] = true; !joins {
					delete(told, e)
				}
			}
		}
		set.Watch(&Hooks{Owner: b.rt.Root, Added: hear(true), Removed: hear(false)})
		b.sets, b.told = append(b.sets, set), append(b.told, told)
	}
	b.notes, b.tracker = NewPrivate[[]int](b.Store), TrackChanges[spot](b.sets[0])
	return b
}

func (b *sandbox) pick() Entity {
	if all := b.Entities(); len(all) > 0 {
		return all[b.rand.IntN(len(all))]
	}
	return Entity{}
}

func (b *sandbox) step() {
	e, other, n := b.pick(), b.pick(), b.rand.IntN(1000)
	steps := []func(){
		func() { b.Spawn([]any{spot{n, 1}}) },
		func() { b.Spawn([]any{spot{n, 2}, bag{[]int{n}}, ChildOf(e)}) },
		func() {
			if !b.small {
				b.SpawnMany(n%3*n%150, NewPrefab([]any{spot{Y: n}, mark{}}), nil)
			}
		},
		func() { e.Destroy(Destroyed) },
		func() { Add(e, spot{n, 3}) },
		func() { Add(e, bag{[]int{n, n}}) },
		func() { Add(e, bulky{299: int16(n)}) },
		func() { Add(e, mark{}) },
		func() { Add(e, handle{n}) },
		func() { e.Remove([]any{(*spot)(nil), (*bag)(nil), (*bulky)(nil), (*mark)(nil), (*handle)(nil)}[n%5]) },
		func() {
			if held := Get[bag](e); held != nil {
				held.Items[0]++
			}
		},
		func() { e.SetTags("AddTag", []string{fmt.Sprint(n % 3)}, n%2 == 0) },
		func() { e.SetActive(n%3 != 0) },
		func() { _ = e.SetName(strings.Repeat("x", n%4)) },
		func() { _ = e.SetParent(other) },
		func() { Relate(e, other, likes{[]int{n}}) },
		func() { Relate(b.sets[0].First(), other, likes{}) },
		func() { Relate(e, other, partOf{N: n}) },
		func() { b.sets[3].First().Unrelate((*likes)(nil), other) },
		func() { *b.notes.Ensure(e) = append(*b.notes.Ensure(e), n) },
		func() { b.notes.Remove(e) },
		func() { b.tracker.All(func(Entity, *spot) bool { return n%5 != 0 }) },
		func() { b.tracker.Left(func(Entity, spot) bool { return n%2 != 0 }) },
		func() {
			if n%8 == 0 && !b.Busy() {
				b.sweepShapes()
			} else if n%8 == 1 {
				b.sets[0].DestroyAll()
			}
		},
	}
	steps[b.rand.IntN(len(steps))]()
}

// describe writes all that a program could find out, but for the transient.
func (b *sandbox) describe() string {
	var out strings.Builder
	for _, e := range b.Entities() {
		former, known := b.tracker.Former(e)
		fmt.Fprintln(&out, e, e.Active(), e.Tags(), e.Parent(), b.Find(e.Name()) == e, b.notes.Get(e), former, known)
		fmt.Fprintln(&out, Get[spot](e), Get[mark](e), Get[bag](e), Get[bulky](e) != nil && Get[bulky](e)[299] > 500)
		for children := e.Children(); ; {
			child, ok := children.Next()
			if !ok {
				break
			}
			fmt.Fprintln(&out, "child", child)
		}
		for _, r := range b.allRelations() {
			for side := range Side(2) {
				for _, t := range r.liveTies(side, e.slot) {
					fmt.Fprintln(&out, r.typ, side, t.slot, t.gen, r.value(t.pair))
				}
			}
		}
		for i, set := range b.sets {
			require.Equal(b.t, set.filter.matches(e.shape()), set.Has(e), "sets are true")
			require.Equal(b.t, set.Has(e), b.told[i][e], "the hooks have run")
		}
	}
	for i, set := range b.sets {
		require.Len(b.t, b.told[i], set.Len())
	}
	fmt.Fprintln(&out, b.Len())
	return out.String()
}

func newDigest() *memento.Digest { return &memento.Digest{Hasher: xxh3.New()} }

func (b *sandbox) checksum() uint64 {
	d := newDigest()
	new(Digester).Add(d, b.Store, nil)
	return d.Sum()
}

// future plays some steps that depend only on the state and the seed, and describes their end.
func (b *sandbox) future(seed uint64) string {
	outer := b.rand
	b.rand = rand.New(rand.NewPCG(seed, 2))
	defer func() { b.rand = outer }()
	for range 12 {
		b.step()
	}
	var news []string
	b.tracker.Left(func(e Entity, last spot) bool { news = append(news, fmt.Sprint(e.ID(), last)); return true })
	b.tracker.All(func(e Entity, _ *spot) bool { news = append(news, e.String()); return true })
	return b.describe() + strings.Join(news, ",")
}

func differences(a, b *Image) (all []Difference) {
	Diff(a, b, func(d Difference) { all = append(all, d) })
	return all
}

func TestARewindBringsBackTheStateAndItsFuture(t *testing.T) {
	type moment struct {
		image         *Image
		state, future string
		checksum      uint64
	}
	for seed := range uint64(25) {
		b, pieces := newSandbox(t, seed), new(Pieces)
		var moments []moment
		var last *Image
		for range 10 {
			for range b.rand.IntN(25) {
				b.step()
			}
			m := moment{image: NewImage(pieces), state: b.describe(), checksum: b.checksum()}
			Take(b.Store, m.image, last)
			m.future, last = b.future(seed), m.image
			moments = append(moments, m)

			m = moments[b.rand.IntN(len(moments))]
			now, before := NewImage(nil), b.describe()
			Take(b.Store, now, nil)
			require.True(t, before == m.state || len(differences(now, m.image)) > 0, "seed %d", seed)
			require.NoError(t, Fits(b.Store, m.image))
			Rewind(b.Store, m.image, func() {})

			require.Equal(t, m.state, b.describe(), "seed %d", seed)
			require.Equal(t, m.checksum, b.checksum(), "seed %d", seed)
			Take(b.Store, now, nil)
			require.Empty(t, differences(now, m.image), "seed %d", seed)
			heard := b.heard
			Rewind(b.Store, m.image, func() {})
			require.Equal(t, heard, b.heard, "no hook runs where nothing differs")
			require.Equal(t, m.future, b.future(seed), "seed %d", seed)
		}
		for _, m := range moments {
			Release(m.image)
		}
		assert.Zero(t, pieces.Bytes())
	}
}

func TestAnIDFromAnAbandonedFutureIsAnotherEntity(t *testing.T) {
	b, start, future := newSandbox(t, 0), NewImage(nil), NewImage(nil)
	Take(b.Store, start, nil)
	first := b.Spawn([]any{spot{X: 1}})
	Take(b.Store, future, nil)

	Rewind(b.Store, start, func() {})
	assert.False(t, first.Alive())
	second := b.Spawn([]any{spot{X: 2}})
	Add(second, handle{})
	b.heard = 0
	Rewind(b.Store, future, func() {})

	assert.Equal(t, first, second)
	assert.Equal(t, 2, b.heard, "it leaves and rejoins")
	assert.Equal(t, spot{X: 1}, *Get[spot](first))
	assert.Nil(t, Get[handle](first))
}

func TestSurvivorsKeepTheirPointersAndWhatIsTransient(t *testing.T) {
	b, img := newSandbox(t, 0), NewImage(nil)
	mirror := NewPrivate[int](b.Store).LeaveOut()
	survivor, doomed := b.Spawn([]any{spot{X: 1}}), b.Spawn([]any{spot{}, handle{1}})
	*mirror.Ensure(doomed) = 1
	at := Get[spot](survivor)
	Take(b.Store, img, nil)
	at.X, *mirror.Ensure(survivor) = 2, 2
	Add(survivor, handle{2})
	doomed.Destroy(Destroyed)

	Rewind(b.Store, img, func() {})

	assert.Equal(t, spot{X: 1}, *at)
	assert.Equal(t, []int{2, 2}, []int{Get[handle](survivor).N, *mirror.Get(survivor)})
	assert.True(t, doomed.Alive())
	assert.Nil(t, Get[handle](doomed))
	assert.Nil(t, mirror.Get(doomed))
}

func TestAHookOfARewindReadsWhatIsTakenAndWhatItSpawnsGoes(t *testing.T) {
	s, img := newStore(t), NewImage(nil)
	s.Spawn([]any{spot{}})
	survivor := s.Spawn([]any{spot{X: 9}})
	survivor.Remove((*spot)(nil))
	Take(s, img, nil)
	Add(survivor, spot{X: 1})
	s.Spawn([]any{spot{X: 2}})
	var read []int
	s.Track(Query{Required: []reflect.Type{reflect.TypeFor[spot]()}}, s.rt.Root, 1).Watch(&Hooks{
		Owner: s.rt.Root, Added: func(Entity) {}, Removed: func(e Entity) {
			assert.Equal(t, Loaded, s.Cause())
			if read = append(read, Get[spot](e).X); !e.Alive() {
				s.Spawn([]any{spot{X: 3}})
			}
		},
	})

	Rewind(s, img, func() {})

	assert.Equal(t, []int{2, 3, 1}, read)
	assert.Equal(t, 2, s.Len())
}

func TestARewindAcrossManyPagesHandsOutTheSameIDsAgain(t *testing.T) {
	s, small, large := newStore(t), NewImage(nil), NewImage(nil)
	play := func() (ids []uint64) {
		for i := range 5000 {
			ids = append(ids, s.Spawn([]any{spot{X: i}, mark{}, Tag("a")}[:1+i%3]).ID())
		}
		return ids
	}
	s.Spawn([]any{bag{}})
	Take(s, small, nil)
	want := play()
	Take(s, large, nil)

	Rewind(s, small, func() {})
	assert.Zero(t, s.Track(Query{Tags: []string{"a"}}, s.rt.Root, 0).Len())
	s.SpawnMany(3000, NewPrefab([]any{bag{}, spot{}}), nil)
	Rewind(s, large, func() {})
	assert.Equal(t, spot{X: 4999}, *Get[spot](s.Lookup(want[4999])))
	Rewind(s, small, func() {})

	assert.True(t, slices.Equal(want, play()))
}

func TestAnImageThatDoesNotFitSaysWhy(t *testing.T) {
	s, img := newStore(t), NewImage(nil)
	s.Spawn([]any{spot{}})
	Take(s, img, nil)
	assert.ErrorIs(t, Fits(newStore(t), img), ErrOtherWorld)

	require.NoError(t, s.components.Add(&registry.Entry{Name: "mark", Type: reflect.TypeFor[mark]()}))
	s.Spawn([]any{mark{}})
	require.NoError(t, Fits(s, img))
	require.NoError(t, s.components.Add(&registry.Entry{Name: "spot", Type: reflect.TypeFor[spot]()}))
	assert.ErrorContains(t, Fits(s, img), "store.spot has been registered otherwise")

	snap, columns := s.Snapshot(nil)
	s.Empty(Loaded)
	s.Restore(snap, columns)
	assert.ErrorIs(t, Fits(s, img), ErrLoadedSince)
}

func TestOnceWarmImagesOfPlainValuesAllocateNothing(t *testing.T) {
	s, pieces := newStore(t), new(Pieces)
	set := s.Track(Query{Required: []reflect.Type{reflect.TypeFor[spot]()}}, s.rt.Root, 0)
	s.SpawnMany(500, NewPrefab([]any{spot{}, Tag("a")}), nil)
	first, second := set.First(), s.Spawn([]any{spot{}, ChildOf(set.First())})
	Relate(second, first, partOf{})
	*NewPrivate[int](s).Ensure(second) = 1
	tracker, one, next := TrackChanges[spot](set), NewImage(pieces), NewImage(pieces)
	tracker.All(func(Entity, *spot) bool { return true })
	d, g, parts := newDigest(), new(Digester), []any{spot{}, mark{}}
	play := func() {
		Take(s, one, nil)
		first.Destroy(Destroyed)
		s.Spawn(parts)
		tracker.All(func(Entity, *spot) bool { return true })
		Take(s, next, one)
		Rewind(s, one, func() {})
		d.Reset()
		g.Add(d, s, nil)
	}
	for range 3 {
		play()
	}

	assert.Zero(t, testing.AllocsPerRun(5, play))
}

func TestWhatAComponentPointsAtComesBackFromASharedPiece(t *testing.T) {
	type follower struct {
		Name string
		At   *spot
	}
	s, pieces := newStore(t), new(Pieces)
	require.NoError(t, s.components.Add(&registry.Entry{Name: "follower", Type: reflect.TypeFor[follower](), Value: reflect.ValueOf(follower{})}))
	at, first, second := &spot{X: 1}, NewImage(pieces), NewImage(pieces)
	s.Spawn([]any{follower{}})
	e := s.Spawn([]any{follower{"a", at}})
	Take(s, first, nil)
	at.X = 2
	Take(s, second, first)
	e.Destroy(Destroyed)

	for want, img := range map[int]*Image{1: first, 2: second} {
		Rewind(s, img, func() {})
		assert.Same(t, at, Get[follower](e).At)
		assert.Equal(t, want, at.X)
	}
}

func TestComponentsLargerThanABlockComeBack(t *testing.T) {
	type (
		terrain [20_000]byte
		journal struct {
			Pages [3000]string
			Marks []int
		}
	)
	s := newStore(t)
	s.SpawnMany(1500, NewPrefab([]any{spot{}}), nil)
	all := s.Entities()
	survivor, doomed, gainer := all[1], all[1400], all[2]
	for _, e := range []Entity{survivor, doomed} {
		e.Add([]any{terrain{19_999: 1}, journal{[3000]string{2999: "a"}, []int{1}}})
	}
	img, sum := taken(s), sumBy(new(Digester), s)
	Get[terrain](survivor)[19_999], Get[journal](survivor).Marks[0] = 2, 2
	require.NotEqual(t, sum, sumBy(new(Digester), s))
	doomed.Destroy(Destroyed)
	gainer.Add([]any{terrain{}, journal{}})

	Rewind(s, img, func() {})

	assert.Equal(t, sum, sumBy(new(Digester), s))
	assert.Nil(t, Get[terrain](gainer))
	for _, e := range []Entity{survivor, doomed} {
		assert.Equal(t, []any{byte(1), "a", []int{1}}, []any{Get[terrain](e)[19_999], Get[journal](e).Pages[2999], Get[journal](e).Marks})
	}
}
