package entity_test

import (
	"math"
	"strings"
	"testing"
	"unsafe"

	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

// isChange reports whether a tracker notices edit on one of many values from build. It
// asks both of members that lie side by side and of a lone one.
func isChange[T any](t *testing.T, build func() T, edit func(*T)) bool {
	t.Helper()
	var answers []bool
	for _, n := range []int{1, 100} {
		w := worldtest.New(t)
		var all []entity.Entity
		for range n {
			all = append(all, w.Spawn(build()))
		}
		changes := entity.TrackChanges[T](w.Track(with(build())))
		assert.Equal(t, all, changed(changes))

		edit(entity.Get[T](all[n/2]))

		got := changed(changes)
		assert.Subset(t, all[n/2:][:1], got)
		assert.Empty(t, changed(changes))
		answers = append(answers, len(got) > 0)
	}
	assert.Equal(t, answers[0], answers[1])
	return answers[0]
}

type everything struct {
	flag          bool
	nan, zero     float64
	text          string
	list          []string
	table         map[string][]int
	boxed, cyclic any
	pointer       *int
	call          func()
}

var pointee int

func someOfEverything() everything {
	cycle := []any{nil, 1}
	cycle[0] = cycle
	return everything{
		nan: math.NaN(), text: strings.Repeat("a", 2), list: []string{"a"}, table: map[string][]int{"a": {1}, "b": nil},
		boxed: []int{1}, cyclic: cycle, pointer: &pointee, call: doNothing,
	}
}

func doNothing() {}

func TestWhatCountsAsAChange(t *testing.T) {
	for name, edit := range map[string]func(*everything){
		"a flag":                func(v *everything) { v.flag = true },
		"the sign of a zero":    func(v *everything) { v.zero = math.Copysign(0, -1) },
		"a string":              func(v *everything) { v.text = "ab" },
		"a slice in place":      func(v *everything) { v.list[0] = "b" },
		"a map in place":        func(v *everything) { v.table["a"][0]++ },
		"nil to empty":          func(v *everything) { v.table["b"] = []int{} },
		"inside an interface":   func(v *everything) { v.boxed.([]int)[0]++ },
		"inside a cycle":        func(v *everything) { v.cyclic.([]any)[1] = 2 },
		"a pointer to an equal": func(v *everything) { v.pointer = new(pointee) },
		"another func":          func(v *everything) { v.call = t.Fail },
	} {
		assert.True(t, isChange(t, someOfEverything, edit), name)
	}
	for name, edit := range map[string]func(*everything){
		"an equal value, NaN and all": func(v *everything) { *v = someOfEverything() },
		"behind a pointer":            func(v *everything) { *v.pointer++ },
		"a slice's spare room":        func(v *everything) { v.list = append(v.list, "b")[:1] },
	} {
		assert.False(t, isChange(t, someOfEverything, edit), name)
	}
}

func TestPaddingIsNoChange(t *testing.T) {
	type padded struct {
		small byte
		large int32
	}
	type listed struct{ items []padded }
	soil := func(v *padded) { (*[2]byte)(unsafe.Pointer(v))[1] = 0xff }

	assert.False(t, isChange(t, func() padded { return padded{1, 2} }, soil))
	assert.True(t, isChange(t, func() padded { return padded{1, 2} }, func(v *padded) { soil(v); v.large++ }))
	assert.False(t, isChange(t, func() listed { return listed{[]padded{{1, 2}}} }, func(v *listed) { soil(&v.items[0]) }))
}

func TestComponentsOfAnySizeAreTracked(t *testing.T) {
	assert.False(t, isChange(t, func() Frozen { return Frozen{} }, func(v *Frozen) { *v = Frozen{} }))
	assert.True(t, isChange(t, func() [3]byte { return [3]byte{} }, func(v *[3]byte) { v[2]++ }))
	assert.True(t, isChange(t, func() [9001]byte { return [9001]byte{} }, func(v *[9001]byte) { v[9000]++ }))
}

func TestAFormerValueKeepsItsOwnSlices(t *testing.T) {
	w := worldtest.New(t)
	e := w.Spawn(Inventory{Items: []string{"sword"}})
	changes := entity.TrackChanges[Inventory](w.Track(with(Inventory{})))
	changed(changes)
	var got []Inventory

	entity.Get[Inventory](e).Items[0] = "shield"
	for e := range changes.All() {
		former, _ := changes.Former(e)
		got = append(got, former)
		e.Destroy()
	}
	for _, last := range changes.Left() {
		got = append(got, last)
	}

	assert.Equal(t, []Inventory{{[]string{"sword"}}, {[]string{"shield"}}}, got)
}

func TestOnlyTheCopyOfASliceOrMapAllocates(t *testing.T) {
	w := worldtest.New(t)
	for range 20 {
		w.Spawn(someOfEverything())
	}
	flat := entity.Get[everything](w.Spawn(everything{text: "a", boxed: 1000}))
	changes := entity.TrackChanges[everything](w.Track(with(everything{})))
	reports := 0

	assert.Zero(t, testing.AllocsPerRun(5, func() {
		flat.zero++
		for range changes.All() {
			reports++
		}
	}))
	assert.Equal(t, 21+5, reports)
}

// findsEachByteAmongScattered edits each byte of a member in turn, and all of its neighbours,
// which are no members.
func findsEachByteAmongScattered[T any](t *testing.T, bytesOf func(*T) []byte) {
	t.Helper()
	w := worldtest.New(t)
	var all []entity.Entity
	for i := range 200 {
		if all = append(all, w.Spawn(*new(T))); i%3 == 0 {
			all[i].AddTag("outside")
		}
	}
	changes := entity.TrackChanges[T](w.Track(entity.Query{Required: entity.Types(*new(T)), ExcludedTags: []string{"outside"}}))
	assert.Len(t, othersOf(changes.All()), 133)
	for at := range bytesOf(new(T)) {
		i := 3*(at%66) + 1
		for _, e := range all[i-1 : i+2] {
			bytesOf(entity.Get[T](e))[at]++
		}
		assert.Equal(t, all[i:i+2], othersOf(changes.All()), "byte %d of %T", at, *new(T))
	}
}

func TestEveryByteOfAScatteredMemberCounts(t *testing.T) {
	findsEachByteAmongScattered(t, func(v *[3]byte) []byte { return v[:] })
	findsEachByteAmongScattered(t, func(v *[4]byte) []byte { return v[:] })
	findsEachByteAmongScattered(t, func(v *[20]byte) []byte { return v[:] })
	findsEachByteAmongScattered(t, func(v *[64]byte) []byte { return v[:] })
	findsEachByteAmongScattered(t, func(v *[5000]byte) []byte { return v[:] })
}
