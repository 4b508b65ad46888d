package save_test

import (
	"bytes"
	"io"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/eventbus"
	"github.com/orrery-ecs/orrery/world/save"
)

func TestSavingAfterAnEmitThatDestroyedChangesNoLaterID(t *testing.T) {
	nextID := func(saving bool) (id entity.ID) {
		w, hit := testWorld(t), eventbus.NewTopic[entity.ID]("hit")
		hit.On(w.Events(), func(target entity.ID) { w.Entity(target).Destroy() })
		hit.Emit(w.Events(), w.Spawn(Position{}).ID())
		if saving {
			require.NoError(t, save.Read(w.World, bytes.NewReader(saved(t, w.World))))
		}
		inFrame(t, w, func() { id = w.Spawn(Position{}).ID() })
		return id
	}

	assert.Equal(t, nextID(false), nextID(true))
}

func TestALoadInAChunkLoopEndsIt(t *testing.T) {
	w := testWorld(t)
	w.Spawn(Position{})
	file := saved(t, w.World)
	w.SpawnMany(3000, entity.NewPrefab(Position{}, entity.Tag("late")), nil)

	chunks := 0
	for c := range w.Track(entity.Query{}).Chunks() {
		if chunks++; chunks == 2 {
			require.NoError(t, save.Read(w.World, bytes.NewReader(file)))
			assert.Zero(t, c.Entity(0))
		}
	}

	assert.Equal(t, 2, chunks)
}

func TestAPointerThatWouldComeBackAsACopyIsRefused(t *testing.T) {
	type Item struct{ Wear, Worth int }
	type Bag struct {
		Held  *Item
		Items []Item
		Worth *int
	}
	items := make([]Item, 3)
	assert.ErrorContains(t, refusal(t, Bag{Held: &items[1], Items: items}), "Thing.Held: it points into other saved data")
	assert.ErrorContains(t, refusal(t, Bag{Held: &items[1], Worth: &items[1].Worth}), "Thing.Worth: it points into other saved data")
	hero, _ := roundTrip(t, Bag{Held: &items[2], Items: items[:2]}, Bag{Held: &items[2], Items: items[:1]})
	assert.NotNil(t, hero.Held)

	var kept struct {
		Prize Item
		Best  *Item
		Stock map[string]int
	}
	w := worldWith(t, Bag{}, nil, Bag{Held: &kept.Prize})
	require.NoError(t, save.Keep(w, "shop", &kept))
	assert.ErrorContains(t, save.Write(w, io.Discard), "Thing.Held: it points into other saved data")

	kept.Best = &Item{}
	entity.Get[Bag](w.Find("hero")).Held = kept.Best
	assert.ErrorContains(t, save.Write(w, io.Discard), "Thing.Held: it points into other saved data")

	w.Clear()
	kept.Stock = map[string]int{}
	require.NoError(t, save.Write(w, io.Discard))
	require.NoError(t, save.Keep(w, "stock", &struct{ Same map[string]int }{kept.Stock}))
	assert.ErrorContains(t, save.Write(w, io.Discard), "shop.Stock: it points into other saved data")
}

func TestAFieldBehindAPointerGetsItsDefault(t *testing.T) {
	type Tuning struct {
		Speed int
		Scale int `orrery:"transient"`
	}
	type Mover struct{ Tuning *Tuning }
	w := worldWith(t, Mover{&Tuning{Scale: 1}}, nil, Mover{&Tuning{3, 9}})
	kept := Mover{&Tuning{4, 7}}
	require.NoError(t, save.Keep(w, "mover", &kept))

	require.NoError(t, save.Read(w, bytes.NewReader(saved(t, w))))

	assert.Equal(t, Tuning{3, 1}, *entity.Get[Mover](w.Find("hero")).Tuning)
	assert.Equal(t, Tuning{4, 7}, *kept.Tuning)
}

func TestBytesMayBecomeWiderIntegers(t *testing.T) {
	file := saved(t, worldWith(t, nil, nil, []uint8{1, 200}))
	w := worldWith[[]int16](t, nil, nil)

	require.NoError(t, save.Read(w, bytes.NewReader(file)))

	assert.Equal(t, []int16{1, 200}, *entity.Get[[]int16](w.Find("hero")))
	assert.ErrorIs(t, save.Read(worldWith[[]int8](t, nil, nil), bytes.NewReader(file)), save.ErrIncompatible)
}

func TestTheDeepestValueThatCanBeWrittenCanBeRead(t *testing.T) {
	type Link struct {
		Next []Link
		End  *complex128
	}
	chain := Link{End: new(1i)}
	for range 4999 {
		chain = Link{Next: []Link{chain}}
	}

	hero, _ := roundTrip(t, chain)

	assert.Len(t, hero.Next, 1)
}

func TestADefaultThatPointsBackAtItselfKeepsItsShape(t *testing.T) {
	type Node struct {
		Parent *Node
		Kids   []*Node
	}
	type Brain struct {
		Root *Node `orrery:"transient"`
	}
	root := &Node{}
	root.Kids = []*Node{{Parent: root}, {Parent: root}}
	w := worldWith(t, Brain{root}, nil, Brain{})

	require.NoError(t, save.Read(w, bytes.NewReader(saved(t, w))))

	got := entity.Get[Brain](w.Find("hero")).Root
	assert.True(t, got != root && got == got.Kids[0].Parent)
}
