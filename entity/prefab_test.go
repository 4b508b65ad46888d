package entity_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func TestLaterPartsOverrideAPrefab(t *testing.T) {
	orc := entity.NewPrefab(Health{30}, Position{X: 1}, entity.Tag("enemy"))
	chief := entity.NewPrefab(orc, Health{90}, entity.Tag("boss"))
	w := worldtest.New(t)

	a, b := w.Spawn(chief, Position{X: 5}), w.Spawn(orc)

	assert.Equal(t, []any{90, 5.0, []string{"boss", "enemy"}}, []any{entity.Get[Health](a).Points, entity.Get[Position](a).X, a.Tags()})
	assert.Equal(t, []any{30, 1.0, []string{"enemy"}}, []any{entity.Get[Health](b).Points, entity.Get[Position](b).X, b.Tags()})
}

func TestEntitiesOfAPrefabShareNoSliceOrMap(t *testing.T) {
	type Bag struct {
		Slots  map[string][]int
		hidden [1]any
		Shared *int
	}
	source := Bag{map[string][]int{"a": {1}}, [1]any{[]int{1}}, new(int)}
	prefab := entity.NewPrefab(source)
	source.Slots["a"][0] = -1
	w := worldtest.New(t)

	bags := []*Bag{entity.Get[Bag](w.Spawn(prefab))}
	w.SpawnMany(2, prefab, func(_ int, e entity.Entity) { bags = append(bags, entity.Get[Bag](e)) })

	for _, bag := range bags {
		bag.Slots["a"][0]++
		bag.hidden[0].([]int)[0]++
		assert.Equal(t, Bag{map[string][]int{"a": {2}}, [1]any{[]int{2}}, source.Shared}, *bag)
		assert.Same(t, source.Shared, bag.Shared)
	}
}

func TestAPrefabThatContainsItselfCanBeCopied(t *testing.T) {
	type Tree map[string]any
	tree := Tree{}
	tree["self"] = tree

	copied := *entity.Get[Tree](worldtest.New(t).Spawn(entity.NewPrefab(tree)))
	copied["new"] = 1

	assert.Len(t, tree, 1)
	assert.IsType(t, Tree{}, copied["self"])
}

func TestHooksSeeWhatSpawnManysSetupGave(t *testing.T) {
	w := worldtest.New(t)
	parent := w.Spawn()
	var seen []int
	s := watch(t, w, with(Health{}), func(e entity.Entity) {
		seen = append(seen, entity.Get[Health](e).Points)
		assert.Equal(t, parent, e.Parent())
		assert.Equal(t, 4, w.EntityCount(), "all are there before the first hook")
	}, nil)

	w.SpawnMany(3, entity.NewPrefab(Health{10}, entity.ChildOf(parent)), func(i int, e entity.Entity) { entity.Get[Health](e).Points += i })

	assert.Equal(t, []int{10, 11, 12}, seen)
	assert.Zero(t, s.Cause())
}

func TestDestroyAllTakesChildrenAndLeavesOthers(t *testing.T) {
	w := worldtest.New(t)
	var bystanders []entity.Entity
	w.SpawnMany(300, mover, func(i int, e entity.Entity) {
		switch i % 50 {
		case 7:
			entity.Add(e, Frozen{})
			bystanders = append(bystanders, e)
		case 9:
			e.AddTag("marked")
		}
	})
	set := w.Track(entity.Query{Required: entity.Types(Position{}), Excluded: entity.Types(Frozen{})})
	set.DestroyAll()
	assert.Equal(t, len(bystanders), w.EntityCount())

	child := w.Spawn(Health{}, entity.ChildOf(w.Spawn(mover)))
	set.DestroyAll()

	assert.False(t, child.Alive())
	for _, e := range bystanders {
		assert.Equal(t, Velocity{X: 1}, *entity.Get[Velocity](e))
	}
}
