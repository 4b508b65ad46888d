package entity_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func TestACloneIsAWholeTreeThatPointsAtItself(t *testing.T) {
	inAndOutsideFrames(t, func(t *testing.T, w *worldtest.World, act func(func())) {
		yard := w.Spawn()
		tank := w.Spawn(newTank(), entity.ChildOf(yard), Gun{yard.ID()})
		require.NoError(t, tank.SetName("boss"))
		heard := 0
		watch(t, w, with(Aim{}), func(e entity.Entity) { assertIsTank(t, e); heard++ }, nil)

		var twin entity.Entity
		act(func() { twin = tank.Clone() })

		assertIsTank(t, tank)
		assertIsTank(t, twin)
		assert.Equal(t, 2, heard)
		assert.Equal(t, Gun{yard.ID()}, *entity.Get[Gun](twin), "what points outside stays")
		assert.Equal(t, []entity.Entity{tank, twin}, slices.Collect(yard.Children()))
		assert.Equal(t, []any{"", tank}, []any{twin.Name(), w.Find("boss")})
		entity.Get[Inventory](below(twin, 0, 0)).Items[0] = "dud"
		assert.Equal(t, []string{"shell"}, entity.Get[Inventory](below(tank, 0, 0)).Items)
	})
}

func TestACloneMendsReferencesAtAnyDepthAndLeavesItsOriginalAlone(t *testing.T) {
	w := worldtest.New(t)
	e, plain := w.Spawn(entity.Child("")), &waypt{At: w.Spawn().ID()}
	entity.Add(e, wiring(below(e, 0).ID(), plain))
	entity.Add(below(e, 0), Wiring{Ring: entity.Get[Wiring](e).Ring})

	twin := e.Clone()

	assert.Equal(t, wiring(below(twin, 0).ID(), plain), *entity.Get[Wiring](twin))
	assert.Equal(t, wiring(below(e, 0).ID(), plain), *entity.Get[Wiring](e))
	assert.Same(t, plain, entity.Get[Wiring](twin).Plain)
	assert.Same(t, entity.Get[Wiring](twin).Ring, entity.Get[Wiring](below(twin, 0)).Ring, "what the tree shared, its copy shares")
}

func TestTheOverridesOfACloneAreTakenAsGivenAndSeenByHooks(t *testing.T) {
	w := worldtest.New(t)
	tank := w.Spawn(newTank(), entity.ChildOf(w.Spawn()))
	gun := below(tank, 0, 0)
	var s *watcher
	s = watch(t, w, with(Frozen{}), func(e entity.Entity) {
		assert.Equal(t, []any{entity.Spawned, Health{1}}, []any{s.Cause(), *entity.Get[Health](e)})
	}, nil)

	twin := tank.Clone(Frozen{}, Health{1}, Aim{tank.ID()}, entity.ChildOf(gun))

	assert.Equal(t, Aim{tank.ID()}, *entity.Get[Aim](twin))
	assert.Equal(t, gun, twin.Parent())
	assert.Equal(t, 9, w.EntityCount(), "a copy inside its original is not copied again")
	assert.Zero(t, below(tank, 1).Clone(entity.ChildOf{}).Parent())
}

func TestACloneOfAnInactiveEntityIsInactiveAndUnheard(t *testing.T) {
	w := worldtest.New(t)
	tank := w.Spawn(newTank())
	below(tank, 0).SetActive(false)
	watch(t, w, with(Position{}), func(entity.Entity) { t.Error("a hook heard of it") }, nil)

	twin := tank.Clone()

	assert.Equal(t, []bool{true, false, true}, []bool{twin.Active(), below(twin, 0).Active(), below(twin, 0, 0).Active()})
}

func TestACloneSharesNothingThatASaveLeavesOut(t *testing.T) {
	type handle struct{ N int }
	type voice struct {
		Volume  int
		channel *int `orrery:"transient"`
	}
	type speaker struct {
		Main   voice
		Others []voice
		Cache  []int `json:"-"`
	}
	w := worldtest.New(t)
	require.NoError(t, entity.Register(w.Store(), "Handle", handle{}, entity.Transient()))
	require.NoError(t, entity.Register(w.Store(), "Speaker", speaker{Cache: []int{-1}}))
	private := entity.NewPrivate[int](w.Store())
	playing := voice{3, new(int)}
	e := w.Spawn(handle{1}, playing, speaker{playing, []voice{playing}, []int{5}})
	*private.Ensure(e) = 1

	entity.Get[speaker](e.Clone()).Cache[0] = 8
	twin := e.Clone()

	assert.False(t, entity.Has[handle](twin))
	assert.Nil(t, private.Get(twin))
	assert.Equal(t, voice{Volume: 3}, *entity.Get[voice](twin))
	assert.Equal(t, speaker{voice{Volume: 3}, []voice{{Volume: 3}}, []int{-1}}, *entity.Get[speaker](twin))
	assert.Equal(t, speaker{playing, []voice{playing}, []int{5}}, *entity.Get[speaker](e))
}

func TestACloneLeavesOutWhatIsGoing(t *testing.T) {
	w := worldtest.New(t)
	tank := w.Spawn(newTank(), entity.Tag("old"), Frozen{})
	var twin entity.Entity
	watch(t, w, with(Frozen{}), nil, func(e entity.Entity) {
		turret := below(e, 0)
		turret.Destroy()
		e.RemoveTag("old")
		assert.Zero(t, turret.Clone())
		twin = e.Clone()
	})

	entity.Remove[Frozen](tank)

	assert.Equal(t, tank.Types(), twin.Types())
	assert.Empty(t, twin.Tags())
	assert.Equal(t, 4, w.EntityCount())
	assert.Zero(t, entity.Entity{}.Clone())
}

func TestACloneBelongsToTheSceneOfItsOriginalOrElseAsASpawnWould(t *testing.T) {
	w := worldtest.New(t)
	template := w.Spawn(newTank())
	var tank entity.Entity
	require.NoError(t, push(w, world.Scene{Name: "level", Enter: func(*world.World) error {
		tank = template.Clone()
		return nil
	}}))
	require.NoError(t, push(w, world.Scene{Name: "pause"}))
	twin := tank.Clone()

	require.NoError(t, w.PopScene())
	assertIsTank(t, twin)
	require.NoError(t, w.PopScene())
	assert.Equal(t, 4, w.EntityCount())
}

func TestAVeryDeepTreeCanBeCloned(t *testing.T) {
	const depth = 100_000
	w := worldtest.New(t)
	root := w.Spawn()
	for i, last := 0, root; i < depth; i++ {
		last = w.Spawn(Gun{root.ID()}, entity.ChildOf(last))
	}

	twin := root.Clone()

	last := twin
	for range depth {
		last = below(last, 0)
	}
	assert.Equal(t, Gun{twin.ID()}, *entity.Get[Gun](last))
}
