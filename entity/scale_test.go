package entity_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

// crowd is large enough that work which grows with its square takes minutes.
const crowd = 100_000

func TestEachOfACrowdReadsTheTagsItIsLosing(t *testing.T) {
	w, right := worldtest.New(t), 0
	watch(t, w, entity.Query{Tags: []string{"wet"}}, nil, func(e entity.Entity) {
		if slices.Equal(e.Tags(), []string{"cold", "orc", "wet"}) && e.HasTag("cold") && !e.HasTag("hot") {
			right++
		}
	})
	orc := entity.NewPrefab(entity.Tag("orc"), entity.Tag("wet"), entity.Tag("cold"))
	w.SpawnMany(crowd, orc, nil)
	watch(t, w, with(Frozen{}), func(entity.Entity) {
		for e := range w.Entities() {
			e.RemoveTag("wet", "cold")
			e.AddTag("cold")
			e.RemoveTag("cold")
		}
	}, nil)

	w.Spawn(Frozen{})

	assert.Equal(t, crowd, right)
	assert.Equal(t, []string{"orc"}, w.Track(entity.Query{Tags: []string{"orc"}}).First().Tags())
}

func TestEachOfADyingCrowdLooksForALivingSibling(t *testing.T) {
	w, right := worldtest.New(t), 0
	wave := w.Spawn()
	w.SpawnMany(crowd, entity.NewPrefab(Health{}, entity.ChildOf(wave)), nil)
	survivor := w.Spawn(entity.ChildOf(wave))
	watch(t, w, with(Health{}), nil, func(e entity.Entity) {
		if slices.Equal(slices.Collect(e.Parent().Children()), []entity.Entity{survivor}) {
			right++
		}
	})

	w.Track(with(Health{})).DestroyAll()

	assert.Equal(t, crowd, right)
}

func TestALoopOverACrowdOfChildrenDestroysThoseAhead(t *testing.T) {
	w := worldtest.New(t)
	parent, children := w.Spawn(), make([]entity.Entity, crowd)
	w.SpawnMany(crowd, entity.NewPrefab(entity.ChildOf(parent)), func(i int, e entity.Entity) { children[i] = e })

	i := 0
	for child := range parent.Children() {
		require.Equal(t, children[i], child)
		children[i+1].Destroy()
		if i%4 == 0 {
			child.Destroy()
		}
		i += 2
	}

	assert.Equal(t, crowd, i)
}

func TestAVeryLongChainIsBuiltOfLinksThatHaveChildren(t *testing.T) {
	w := worldtest.New(t)
	root := w.Spawn()
	tip := root
	for range crowd / 2 {
		link := w.Spawn()
		w.Spawn(entity.ChildOf(link))
		require.NoError(t, link.SetParent(tip))
		tip = link
	}

	assert.ErrorIs(t, root.SetParent(tip), entity.ErrCycle)
}
