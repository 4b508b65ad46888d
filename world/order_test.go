package world_test

import (
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

type (
	steering struct{ system.Base }
	physics  struct{ system.Base }
	camera   struct{ system.Base }
	solver   interface{ solve() }
)

func (*physics) solve() {}

func TestSystemsRunByConstraintThenPriorityThenOrderOfAdding(t *testing.T) {
	type options = []world.SystemOption
	for name, c := range map[string]struct {
		a, b, c options
		want    string
	}{
		"as added":                {want: "abc"},
		"lowest priority first":   {a: options{world.Priority(1)}, c: options{world.Priority(-1)}, want: "cba"},
		"extreme priorities":      {a: options{world.Priority(math.MaxInt)}, c: options{world.Priority(math.MinInt)}, want: "cba"},
		"after":                   {a: options{world.After("b")}, want: "bac"},
		"before":                  {c: options{world.Before("a")}, want: "bca"},
		"after outranks priority": {a: options{world.Priority(-9), world.After("c")}, want: "bca"},
		"an absent system":        {a: options{world.After("x"), world.Before("y")}, want: "abc"},
	} {
		t.Run(name, func(t *testing.T) {
			w, ran := worldtest.New(t), map[world.Phase]string{}
			for i, opts := range []options{c.a, c.b, c.c} {
				name := "abc"[i : i+1]
				require.NoError(t, w.AddSystem(system.Func(name, func(s *system.Setup) error {
					for phase := world.BeforeUpdate; phase <= world.Render; phase++ {
						s.On(phase, func(float64) { ran[phase] += name })
					}
					return nil
				}), opts...))
			}
			w.Step(1)
			assert.Equal(t, c.want, strings.Join(w.SystemNames(), ""))
			for phase := world.BeforeUpdate; phase <= world.Render; phase++ {
				assert.Equal(t, c.want, ran[phase], phase)
			}
		})
	}
}

func TestAConstraintHoldsOnlyWhileItsSystemIsThere(t *testing.T) {
	var tr trace
	w := worldtest.New(t, tr.probe("a", world.After("c")), tr.probe("b"), tr.probe("c"))
	assert.Equal(t, []string{"b", "c", "a"}, w.SystemNames())
	require.True(t, w.RemoveSystem(w.System("c")))
	assert.Equal(t, []string{"a", "b"}, w.SystemNames())
}

func TestOrderByTypeCoversEverySystemOfTheTypeOrInterface(t *testing.T) {
	for _, afterPhysics := range []world.SystemOption{
		world.AfterType[physics](), world.AfterType[*physics](), world.AfterType[solver](),
	} {
		w := worldtest.New(t)
		require.NoError(t, w.AddSystem(&camera{}, afterPhysics))
		require.NoError(t, w.AddSystem(&physics{}, world.Named("cloth"), afterPhysics))
		require.NoError(t, w.AddSystem(&physics{}))
		require.NoError(t, w.AddSystem(&steering{}, world.BeforeType[physics]()))
		assert.Equal(t, []string{"steering", "physics", "cloth", "camera"}, w.SystemNames())
	}
}

func TestTheCallersOptionsOverrideTheSystemsOwn(t *testing.T) {
	var tr trace
	w := worldtest.New(t, tr.probe("a"), tr.probe("b", world.Priority(-1)))
	require.NoError(t, w.AddSystem(tr.probe("c", world.Priority(-2)), world.Priority(2), world.Named("z")))
	assert.Equal(t, []string{"b", "a", "z"}, w.SystemNames())
}

func TestACycleIsRefusedWithItsNamesAndChangesNothing(t *testing.T) {
	var tr trace
	w := worldtest.New(t, tr.probe("bystander", world.After("a")), tr.probe("a", world.After("b")), tr.probe("b", world.After("c")))
	before := w.SystemNames()
	tr.take()

	err := w.AddSystem(tr.probe("c", world.After("a")))

	require.ErrorIs(t, err, world.ErrOrderCycle)
	assert.ErrorContains(t, err, ": a after b after c after a")
	assert.Equal(t, before, w.SystemNames())
	assert.Empty(t, tr)
	assert.ErrorContains(t, w.AddSystem(tr.probe("d", world.Before("d"))), "d after d")
}

func TestHooksGoEntityByEntityInTheOrderOfAddingNotOfRunning(t *testing.T) {
	var tr trace
	w := worldtest.New(t, tr.probe("a"), tr.probe("b", world.Before("a")))
	tr.take()
	w.SpawnMany(2, entity.NewPrefab(hull{}), nil)
	assert.Equal(t, []string{"a added Spawned", "b added Spawned", "a added Spawned", "b added Spawned"}, tr.take())
}
