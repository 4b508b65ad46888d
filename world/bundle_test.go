package world_test

import (
	"fmt"
	"runtime"
	"testing"
	"weak"

	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

type (
	heading struct{ X, Y float64 }
	charge  int8
	ledger  map[string]int
	caption string
	hollow  struct{}
	payload struct{ Data *[64]byte }
)

type plainBundle struct {
	charge
	heading
	hollow
}

type richBundle struct {
	*entity.Prefab
	heading
	ledger
	caption
	entity.Tag
	entity.ChildOf
}

func TestABundleGivesAnEntityItsFields(t *testing.T) {
	w := worldtest.New(t)
	base := entity.NewPrefab(heading{X: 9}, charge(4))
	parent := world.SpawnBundle(w.World, plainBundle{-3, heading{1, 2}, hollow{}})

	a := world.SpawnBundle(w.World, richBundle{base, heading{Y: 1}, ledger{"a": 1}, "first", "red", entity.ChildOf(parent)})
	b := world.SpawnBundle(w.World, richBundle{base, heading{Y: 2}, nil, "second", "blue", entity.ChildOf{}})

	assert.ElementsMatch(t, entity.Types(charge(0), heading{}, hollow{}), parent.Types())
	assert.Equal(t, []any{charge(-3), heading{1, 2}}, []any{*entity.Get[charge](parent), *entity.Get[heading](parent)})
	describe := func(e entity.Entity) string {
		return fmt.Sprintln(*entity.Get[charge](e), *entity.Get[heading](e), *entity.Get[ledger](e), *entity.Get[caption](e), e.Tags(), e.Parent() == parent)
	}
	assert.Equal(t, "4 {0 1} map[a:1] first [red] true\n", describe(a))
	assert.Equal(t, "4 {0 2} map[] second [blue] false\n", describe(b))
}

type splitter struct{ system.Base }

func (*splitter) Query() entity.Query { return entity.Query{Required: entity.Types(charge(0))} }

func (s *splitter) OnEntityAdded(e entity.Entity) {
	if c := *entity.Get[charge](e); c > 0 {
		world.SpawnBundle(s.World(), plainBundle{charge: c - 1})
	}
}

func TestAHookMaySpawnTheBundleThatSetItOff(t *testing.T) {
	s := &splitter{}
	w := worldtest.New(t, s)

	world.SpawnBundle(w.World, plainBundle{charge: 2})

	var charges []charge
	for _, c := range entity.Each[charge](s.Entities()) {
		charges = append(charges, *c)
	}
	assert.Equal(t, []charge{2, 1, 0}, charges)
}

func TestOnceWarmABundleOfComputedValuesAllocatesNothing(t *testing.T) {
	type tagged struct {
		heading
		caption
		ledger
		entity.Tag
	}
	w, x, shared := worldtest.New(t, &splitter{}), 0.0, ledger{}

	assert.Zero(t, testing.AllocsPerRun(5, func() {
		x++
		world.SpawnBundle(w.World, plainBundle{heading: heading{x, x}}).Destroy()
		world.SpawnBundle(w.World, tagged{heading{x, x}, "shot", shared, "red"}).Destroy()
	}))
}

func TestABundleKeepsNothingAliveOnceItsEntityIsGone(t *testing.T) {
	w, data := worldtest.New(t), new([64]byte)
	watched := weak.Make(data)

	world.SpawnBundle(w.World, struct{ payload }{payload{data}}).Destroy()
	runtime.GC()

	assert.Nil(t, watched.Value())
}

func TestAComponentIsNotTakenForABundle(t *testing.T) {
	w := worldtest.New(t)
	refusal := func(spawn func()) (message string) {
		defer func() { message = fmt.Sprint(recover()) }()
		spawn()
		return ""
	}

	assert.Contains(t, refusal(func() { world.SpawnBundle(w.World, heading{}) }), "field X is a plain float64")
	assert.Contains(t, refusal(func() { world.SpawnBundle(w.World, &plainBundle{}) }), "no struct")
	assert.Contains(t, refusal(func() { world.SpawnBundle(w.World, struct{ A, B heading }{}) }), "two fields")
	assert.Contains(t, refusal(func() { world.SpawnBundle(w.World, struct{ A *heading }{}) }), "in the field A, got a *")
	assert.Zero(t, w.EntityCount())
}
