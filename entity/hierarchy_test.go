package entity_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func TestDestroyingAParentDestroysItsChildrenFirst(t *testing.T) {
	w := worldtest.New(t)
	var order []entity.Entity
	watch(t, w, entity.Query{}, nil, func(e entity.Entity) { order = append(order, e) })
	root := w.Spawn()
	a, b := w.Spawn(entity.ChildOf(root)), w.Spawn(entity.ChildOf(root))
	leaf := w.Spawn(entity.ChildOf(a))

	root.Destroy()

	assert.Equal(t, []entity.Entity{leaf, a, b, root}, order)
	assert.Zero(t, w.EntityCount())
}

func TestACycleIsRefusedAndChangesNothing(t *testing.T) {
	w := worldtest.New(t)
	top := w.Spawn()
	middle := w.Spawn(entity.ChildOf(top))
	bottom := w.Spawn(entity.ChildOf(middle))

	assert.ErrorIs(t, middle.SetParent(bottom), entity.ErrCycle)
	assert.ErrorIs(t, middle.SetParent(middle), entity.ErrCycle)
	assert.ErrorIs(t, w.CatchErrors(func() { middle.Add(Health{}, entity.ChildOf(bottom)) }), entity.ErrCycle)

	assert.Equal(t, top, middle.Parent())
	assert.Equal(t, []entity.Entity{middle}, slices.Collect(top.Children()))
	assert.True(t, entity.Has[Health](middle))
}

func TestSpawningUnderADeadParentIsReported(t *testing.T) {
	w := worldtest.New(t)
	parent := w.Spawn()
	parent.Destroy()
	var orphan entity.Entity

	assert.ErrorIs(t, w.CatchErrors(func() { orphan = w.Spawn(entity.ChildOf(parent)) }), entity.ErrDead)

	assert.True(t, orphan.Alive())
	assert.Zero(t, orphan.Parent())
}

func TestAVeryDeepHierarchyIsDestroyed(t *testing.T) {
	w := worldtest.New(t)
	root := w.Spawn()
	for i, last := 0, root; i < 200_000; i++ {
		last = w.Spawn(entity.ChildOf(last))
	}

	root.Destroy()

	assert.Zero(t, w.EntityCount())
}

func TestALoopOverChildrenMayChangeThem(t *testing.T) {
	w := worldtest.New(t)
	parent := w.Spawn()
	var children, visited []entity.Entity
	for range 6 {
		children = append(children, w.Spawn(entity.ChildOf(parent)))
	}

	for child := range parent.Children() {
		visited = append(visited, child)
		if child == children[1] {
			children[1].Destroy()
			children[2].Destroy()
			w.Spawn(entity.ChildOf(parent))
			require.NoError(t, children[4].SetParent(entity.Entity{}))
			require.NoError(t, children[4].SetParent(parent))
		}
	}

	assert.Equal(t, []entity.Entity{children[0], children[1], children[3], children[5]}, visited)
}
