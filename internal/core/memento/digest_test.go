package memento_test

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
	"time"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/zeebo/xxh3"

	"github.com/orrery-ecs/orrery/internal/core/memento"
)

func TestADigestIsTheHashOfItsBytesHoweverTheyAreCut(t *testing.T) {
	random, data := rand.New(rand.NewPCG(1, 2)), make([]byte, 20_000)
	for i := range data {
		data[i] = byte(random.Uint32())
	}
	d := memento.Digest{Hasher: xxh3.New()}
	for range 50 {
		d.Reset()
		for rest := data; len(rest) > 0; {
			n := min(len(rest), random.IntN(1<<random.IntN(13)))
			d.Bytes(rest[:n])
			rest = rest[n:]
		}
		assert.Equal(t, xxh3.Hash(data), d.Sum())
	}
}

func TestADigestIsTheSameInEveryProcess(t *testing.T) {
	type node struct{ Next *node }
	v := struct {
		Ring   *node
		Scores map[string]int64
		When   time.Time
		Gold   *big.Int
		Held   any
	}{&node{}, map[string]int64{"a": 1, "b": 2, "c": 3}, time.Unix(5, 6).UTC(), big.NewInt(7), []string{"x"}}
	v.Ring.Next = v.Ring

	assert.Equal(t, uint64(0x8091488c401a7771), digest(memento.AsSave, v), "an earlier process gave this")
}

func TestADigestHasNoPadding(t *testing.T) {
	var clean, dirty padded
	(*[2]byte)(unsafe.Pointer(&dirty))[1] = 0xff
	plan := planOf[padded](memento.AsSave)

	assert.Equal(t, digestAt(plan, unsafe.Pointer(&clean)), digestAt(plan, unsafe.Pointer(&dirty)))
}

func TestManyValuesHashAlikeHoweverTheyAreCutAndPadded(t *testing.T) {
	type odd struct {
		A uint8
		B uint16
		C uint8
	}
	var clean, dirty [300]odd
	for i := range clean {
		clean[i] = odd{uint8(i), uint16(i), 1}
		dirty[i] = clean[i]
		(*[2]byte)(unsafe.Pointer(&dirty[i]))[1] = 0xff
	}
	sum := func(values []odd, cut int) uint64 {
		var d memento.Digest
		for run := range slices.Chunk(values, cut) {
			planOf[odd](memento.AsSave).DigestAll(&d, unsafe.Pointer(&run[0]), len(run))
		}
		return d.Sum()
	}

	want := sum(clean[:], 300)
	for _, cut := range []int{1, 3, 8, 299} {
		assert.Equal(t, want, sum(dirty[:], cut))
	}
	for i := range dirty {
		dirty[i].C++
		assert.NotEqual(t, want, sum(dirty[:], 7))
		dirty[i].C--
	}
}

func apart[T any](t *testing.T, a, b T) {
	t.Helper()
	assert.NotEqual(t, digest(memento.AsSave, a), digest(memento.AsSave, b))
	assert.NotEmpty(t, diff(memento.AsSave, a, b))
}

func TestADigestAndADiffTellApartWhatDiffers(t *testing.T) {
	one := &link{}
	apart(t, 0, math.Copysign(0, -1))
	apart(t, []int(nil), []int{})
	apart(t, map[int]int(nil), map[int]int{})
	apart(t, [2]string{"a", ""}, [2]string{"", "a"})
	apart(t, [2][]byte{{1}, {}}, [2][]byte{{}, {1}})
	apart(t, map[int]int{1: 2, 2: 1}, map[int]int{1: 1, 2: 2})
	apart[any](t, int64(1), uint64(1))
	apart(t, [2]*link{one, one}, [2]*link{{}, {}})
	apart(t, make([]struct{}, 1), make([]struct{}, 2))
	apart(t, func() {}, nil)
}

func TestKeysThatPointAtEqualThingsHaveNoOrder(t *testing.T) {
	type graph struct {
		Set  map[*link]bool
		List []*link
	}
	build := func(far int) (g graph) {
		g.Set = map[*link]bool{{Next: &link{Next: &link{N: far}}}: true}
		for i := range 10 {
			g.List = append(g.List, &link{Next: &link{N: i}})
			g.Set[g.List[i]], g.Set[&link{}] = true, true
		}
		return g
	}
	for range 20 {
		assert.Equal(t, digest(memento.AsSave, build(1)), digest(memento.AsSave, build(1)))
		assert.Empty(t, diff(memento.AsSave, build(1), build(1)))
	}
	assert.NotEqual(t, digest(memento.AsSave, build(1)), digest(memento.AsSave, build(2)))
}

func TestADiffReadsAsPathsAndShortValues(t *testing.T) {
	type hero struct {
		link
		Items []item
		Path  []int
		Stock map[string]float64
		Gold  *big.Int
		State any
		Name  string
	}
	a := hero{link{1, nil}, []item{{1, 1}, {2, 1}}, []int{1, 2, 3, 4, 5}, map[string]float64{"axe": 1, "bow": 2}, big.NewInt(7), 1, "Ann"}
	b := hero{link{2, &link{}}, []item{{1, 2}, {3, 2}}, nil, map[string]float64{"bow": 2.5}, big.NewInt(8), "one", "Bo"}

	assert.Equal(t, []string{
		"N: 1 | 2",
		"Next: nil | &{N: 0, Next: nil}",
		"Items[1].Count: 2 | 3",
		"Path: [1, 2, 3, 4, …] (len 5) | nil",
		`Stock["axe"]: 1 | missing`,
		`Stock["bow"]: 2 | 2.5`,
		"Gold: 7 | 8",
		`State: int(1) | string("one")`,
		`Name: "Ann" | "Bo"`,
	}, diff(memento.AsSave, a, b))
	assert.Equal(t, []string{": 1s | 2s"}, diff(memento.AsSave, time.Second, 2*time.Second))
}

func BenchmarkDigestUint64(b *testing.B) {
	d := memento.Digest{Hasher: xxh3.New()}
	for b.Loop() {
		d.Uint64(1)
	}
}

func BenchmarkDigestBytes(b *testing.B) {
	d, page := memento.Digest{Hasher: xxh3.New()}, make([]byte, 16<<10)
	b.SetBytes(int64(len(page)))
	for b.Loop() {
		d.Bytes(page)
	}
}
