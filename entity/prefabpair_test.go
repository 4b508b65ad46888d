package entity_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

type (
	Tows struct {
		Ropes []int
		Via   entity.ID
	}
	MooredAt struct{ entity.Exclusive }
)

func towing(e entity.Entity) (sources []entity.Entity) {
	for source := range entity.Sources[Tows](e) {
		sources = append(sources, source)
	}
	return sources
}

func TestThePairsOfAPrefabPointInsideEachCopy(t *testing.T) {
	w, heard := worldtest.New(t), 0
	port, yard, gone := w.Spawn(), w.Spawn(), w.Spawn()
	gone.Destroy()
	tug := entity.NewPrefab(Position{}, entity.RelatedTo(port.ID(), MooredAt{}), entity.RelatedTo(gone.ID(), Tows{}),
		entity.Child("barge", entity.RelatedTo(entity.Ref("."), Tows{[]int{1}, entity.Ref("barge")})))
	watch(t, w, with(Position{}), func(e entity.Entity) { heard += len(towing(e)) }, nil)

	a, b := w.Spawn(tug), below(w.Spawn(entity.Child("", tug, entity.RelatedTo(yard.ID(), MooredAt{}))), 0)

	for e, mooring := range map[entity.Entity]entity.Entity{a: port, b: yard} {
		tows := entity.Pair[Tows](below(e, 0), e)
		assert.Equal(t, &Tows{[]int{1}, below(e, 0).ID()}, tows)
		tows.Ropes[0]++
		target, _ := entity.Target[MooredAt](e)
		assert.Equal(t, mooring, target)
	}
	assert.Equal(t, 2, heard)
	assert.Equal(t, 2, w.Track(entity.Query{Required: []entity.Type{entity.Related[Tows]()}}).Len())
	assert.Contains(t, panicOf(func() { entity.NewPrefab(entity.RelatedTo(entity.Ref("x"), Tows{})) }), `Tows with Ref("x")`)
	assert.Contains(t, panicOf(func() { entity.RelatedTo(0, &Tows{}) }), "RelatedTo got a *entity_test.Tows")
}

func TestACloneHasThePairsOfItsOriginalInTheirOrder(t *testing.T) {
	w := worldtest.New(t)
	require.NoError(t, entity.Register(w.Store(), "MooredAt", MooredAt{}, entity.Transient()))
	port, tug := w.Spawn(), w.Spawn(entity.Child(""), entity.Child(""))
	entity.Relate(below(tug, 1), tug, Tows{[]int{1}, tug.ID()})
	entity.Relate(below(tug, 0), tug, Tows{})
	entity.Relate(tug, port, Tows{})
	entity.Relate(port, tug, Tows{})
	entity.Relate(tug, port, MooredAt{})

	twin := tug.Clone()

	assert.Equal(t, []entity.Entity{below(twin, 1), below(twin, 0)}, towing(twin), "a source outside gains no target")
	assert.Equal(t, []entity.Entity{tug, twin}, towing(port))
	assert.Nil(t, entity.Pair[MooredAt](twin, port))
	entity.Pair[Tows](below(twin, 1), twin).Ropes[0] = 2
	assert.Equal(t, &Tows{[]int{2}, twin.ID()}, entity.Pair[Tows](below(twin, 1), twin))
	assert.Equal(t, &Tows{[]int{1}, tug.ID()}, entity.Pair[Tows](below(tug, 1), tug))
}
