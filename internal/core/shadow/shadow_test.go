package shadow_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/internal/core/shadow"
)

type item struct {
	flag bool
	name string
}

type sample struct {
	small  uint8
	number float64
	text   string
	points [][2]float32
	items  []item
	pair   [2]item
	table  map[string][]int
	boxed  any
	named  fmt.Stringer
	shared *int
}

type label []string

func (l label) String() string { return strings.Join(l, " ") }

var shared = new(int)

// fresh returns an equal value each time, in memory of its own.
func fresh() sample {
	return sample{
		small: 1, number: math.NaN(), text: strings.Repeat("a", 3), points: [][2]float32{{1, 2}, {0, 4}},
		items: []item{{true, strings.Repeat("b", 3)}}, table: map[string][]int{"k": {1}, "none": nil},
		boxed: []int{1}, named: label{"x"}, shared: shared,
	}
}

func TestAnEqualValueIsNoChange(t *testing.T) {
	var seen shadow.Of[sample]
	assert.True(t, seen.Differs(&sample{}), "nothing is taken yet")

	for _, value := range []func() sample{fresh, func() sample { return sample{} }} {
		seen.Take(new(value()))
		*shared++
		assert.False(t, seen.Differs(new(value())))
	}
}

func TestEveryEditIsAChange(t *testing.T) {
	for name, edit := range map[string]func(*sample){
		"a byte":             func(s *sample) { s.small++ },
		"a number":           func(s *sample) { s.number = 0 },
		"a string":           func(s *sample) { s.text = "aab" },
		"an item in place":   func(s *sample) { s.points[1][1]++ },
		"the sign of a zero": func(s *sample) { s.points[1][0] = float32(math.Copysign(0, -1)) },
		"a length":           func(s *sample) { s.points = s.points[:1] },
		"a struct in place":  func(s *sample) { s.items[0].name = "c" },
		"an array":           func(s *sample) { s.pair[1].flag = true },
		"deep in a map":      func(s *sample) { s.table["k"][0]++ },
		"nil to empty":       func(s *sample) { s.table["none"] = []int{} },
		"a key":              func(s *sample) { s.table["other"] = nil; delete(s.table, "none") },
		"a map's size":       func(s *sample) { delete(s.table, "k") },
		"in an interface":    func(s *sample) { s.boxed.([]int)[0]++ },
		"a dynamic type":     func(s *sample) { s.boxed = []uint{1} },
		"one with methods":   func(s *sample) { s.named.(label)[0] = "y" },
		"to a nil interface": func(s *sample) { s.named = nil },
		"a pointer":          func(s *sample) { s.shared = new(*shared) },
	} {
		var seen shadow.Of[sample]
		value := fresh()
		seen.Take(&value)

		edit(&value)

		assert.True(t, seen.Differs(&value), name)
		seen.Take(&value)
		assert.False(t, seen.Differs(&value), name)
	}
}

func TestAValueThatContainsItselfIsComparedLikeAnyOther(t *testing.T) {
	loop, table := make([]any, 50), map[int]any{}
	for i := range loop {
		loop[i], table[i] = loop, table
	}
	loop[7], table[7] = table, loop
	var seen shadow.Of[[]any]
	for _, edit := range []func(){func() { loop[49] = 1 }, func() { table[3] = 1 }} {
		seen.Take(&loop)
		assert.False(t, seen.Differs(&loop))
		edit()
		assert.True(t, seen.Differs(&loop))
	}
}

func TestAVeryDeepValueIsComparedToItsEnd(t *testing.T) {
	type chain []chain
	last := chain{nil}
	first := last
	for range 5000 {
		first = chain{first}
	}
	var seen shadow.Of[chain]
	seen.Take(&first)
	assert.False(t, seen.Differs(&first))

	last[0] = chain{}

	assert.True(t, seen.Differs(&first))
}

func TestKeysAreComparedAsValuesAre(t *testing.T) {
	type key struct {
		item
		boxed any
	}
	build := func(lastNaN int) map[any]int {
		table := map[any]int{nil: 1, 2: 2, "3": 3, shared: 4, key{item{true, strings.Repeat("k", 2)}, 1.5}: 5}
		for _, v := range []int{6, 6, 7, lastNaN} {
			table[math.NaN()] = v
		}
		return table
	}
	var seen shadow.Of[map[any]int]
	seen.Take(new(build(7)))

	for range 20 { // maps go in another order each time
		assert.False(t, seen.Differs(new(build(7))))
		assert.True(t, seen.Differs(new(build(6))))
	}
}

func TestAnInterfaceIsComparedByWhatItHolds(t *testing.T) {
	type wrapped struct{ table map[int]int }
	other, call := new(int), func() {}
	values := func() []any {
		return []any{
			nil, 0, uint(0), 1000, math.NaN(), struct{}{}, strings.Repeat("a", 2), shared, other, (*int)(nil), [1]*int{shared},
			[1]*int{other}, call, wrapped{}, wrapped{map[int]int{1: 1}}, wrapped{map[int]int{1: 2}}, item{true, "a"},
		}
	}
	for i, a := range values() {
		var seen shadow.Of[any]
		seen.Take(&a)
		for k, b := range values() {
			assert.Equal(t, i != k, seen.Differs(&b), "%#v and %#v", a, b)
		}
	}
}

func TestAlikeCountsUpToTheFirstChange(t *testing.T) {
	rule := shadow.RuleFor[[3]byte]()
	for n := range 200 {
		copies, values := make([][3]byte, n), make([][3]byte, n)
		assert.Equal(t, n, rule.Alike(copies, values))
		for i := n - 1; i >= 0; i-- {
			values[i][(i+n)%3] = 1
			assert.Equal(t, i, rule.Alike(copies, values))
		}
	}
}

func TestComparingAllocatesNothing(t *testing.T) {
	var seen shadow.Of[sample]
	points := [][2]float32{{1, 2}}
	type flat struct {
		item
		points [][2]float32
	}
	var plain shadow.Of[flat]
	plain.Take(&flat{item{true, "a"}, points})
	seen.Take(&sample{})
	var full shadow.Of[sample]
	value := fresh()
	full.Take(&value)

	assert.Zero(t, testing.AllocsPerRun(10, func() {
		if plain.Differs(&flat{item{true, "a"}, points}) || seen.Differs(&sample{}) || full.Differs(&value) {
			t.Fail()
		}
	}))
}

func TestUpdatePassesOnWhatWouldShow(t *testing.T) {
	var seen shadow.Of[float64]
	var passed []bool
	for _, v := range []float64{0, 0, math.Copysign(0, -1), 1, math.NaN(), math.NaN()} {
		passed = append(passed, shadow.Update(&seen, &v))
	}

	assert.Equal(t, []bool{true, false, false, true, true, false}, passed)
}
