package entity_test

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/save"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func TestANewEntityNeverInheritsPrivateState(t *testing.T) {
	for name, end := range map[string]func(*world.World, entity.Entity){
		"Destroy":    func(_ *world.World, e entity.Entity) { e.Destroy() },
		"DestroyAll": func(w *world.World, _ entity.Entity) { w.Track(entity.Query{}).DestroyAll() },
		"Clear":      func(w *world.World, _ entity.Entity) { w.Clear() },
		"its parent": func(w *world.World, e entity.Entity) {
			parent := w.Spawn()
			require.NoError(t, e.SetParent(parent))
			parent.Destroy()
		},
	} {
		w := world.New()
		notes := entity.NewPrivate[string](w.Store())
		old := w.Spawn()
		*notes.Ensure(old) = "old"

		end(w, old)
		heir := w.Spawn()

		require.Equal(t, uint32(old.ID()), uint32(heir.ID()), "the same slot")
		assert.Nil(t, notes.Get(heir), name)
		assert.Empty(t, *notes.Ensure(heir), name)
		*notes.Ensure(heir) = "heir"
		*notes.Ensure(old) = "stale"
		notes.Remove(old)
		assert.Nil(t, notes.Get(old), name)
		assert.Equal(t, "heir", *notes.Get(heir), name)
	}
}

func TestPrivateStateDoesNotCrossALoadOrAWorld(t *testing.T) {
	w := world.New()
	notes := entity.NewPrivate[int](w.Store())
	before := w.Spawn()
	*notes.Ensure(before) = 1
	var file bytes.Buffer
	require.NoError(t, save.Write(w, &file))
	require.NoError(t, save.Read(w, &file))
	after := w.Entity(before.ID())

	assert.Nil(t, notes.Get(after))
	*notes.Ensure(after) = 2
	for _, other := range []entity.Entity{before, world.New().Spawn(), {}} {
		*notes.Ensure(other) = 3
		assert.Nil(t, notes.Get(other))
	}
	assert.Equal(t, 2, *notes.Get(after))
}

func TestPrivateStateOutlastsTheHooksAndEndsWithItsSystem(t *testing.T) {
	var notes *entity.Private[int]
	var last []int
	keeper := system.Func("keeper", func(s *system.Setup) error {
		notes = entity.NewPrivate[int](s.World().Store())
		s.Watch(entity.Query{},
			func(e entity.Entity) { *notes.Ensure(e) += 7 },
			func(e entity.Entity) { last = append(last, *notes.Get(e)) })
		return nil
	})
	w := worldtest.New(t, keeper)
	w.Spawn().Destroy()
	e := w.Spawn()
	e.SetActive(false)
	e.SetActive(true)

	w.RemoveSystem(keeper)

	assert.Equal(t, []int{7, 7, 14}, last)
	*notes.Ensure(e) = 1
	assert.Nil(t, notes.Get(e))
}

func TestPrivateStateStaysPutUntilItIsDropped(t *testing.T) {
	w := world.New()
	notes := entity.NewPrivate[int](w.Store())
	first, second := w.Spawn(), w.Spawn()
	kept := notes.Ensure(first)
	*kept, *notes.Ensure(second) = 1, 2
	w.SpawnMany(3000, entity.NewPrefab(), func(_ int, e entity.Entity) { notes.Ensure(e) })
	assert.Same(t, kept, notes.Get(first))
	assert.Zero(t, testing.AllocsPerRun(100, func() {
		e := w.Spawn()
		*notes.Ensure(e) = 1
		e.Destroy()
	}))

	notes.Remove(first)
	assert.Nil(t, notes.Get(first))
	assert.Equal(t, 2, *notes.Get(second))
	notes.Clear()
	assert.Nil(t, notes.Get(second))
	assert.Panics(t, func() { w.Track(entity.Query{}).Parallel(func(c entity.Chunk) { notes.Ensure(c.Entity(0)) }) })
}

func TestAnyNumberOfPrivateTablesStayApart(t *testing.T) {
	w := world.New()
	e := w.Spawn()
	var tables []*entity.Private[int]
	for i := range 40 {
		tables = append(tables, entity.NewPrivate[int](w.Store()))
		*tables[i].Ensure(e) = i + 1
	}
	tables[0].Remove(e)
	tables[39].Remove(e)
	assert.Equal(t, 39, *tables[38].Get(e))

	e.Destroy()
	heir := w.Spawn()

	for _, table := range tables {
		assert.Nil(t, table.Get(e))
		assert.Zero(t, *table.Ensure(heir))
	}
}
