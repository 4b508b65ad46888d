package builtin_test

import (
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/internal/advice/hookcheck"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/internal/builtin"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func TestTheBuiltInSystemsHaveNoHookThatNeverRuns(t *testing.T) {
	w := worldtest.New(t)
	require.NoError(t, w.Use(render.Plugin()))
	require.NotEmpty(t, w.SystemNames())

	for _, name := range w.SystemNames() {
		sys := reflect.TypeOf(w.System(name))
		assert.Empty(t, hookcheck.Misspelt(sys, reflect.TypeFor[world.System]()), name)
		if hookcheck.Writes(sys.Elem(), "OnEntityAdded") || hookcheck.Writes(sys.Elem(), "OnEntityRemoved") {
			assert.True(t, hookcheck.Writes(sys.Elem(), "Query"), "%s has no Query", name)
		}
	}
}

type counter struct {
	system.Base
	turns int
}

func (c *counter) OnUpdate(float64) { c.turns++ }

func TestASystemIsAddedAsByAddSystem(t *testing.T) {
	w, c := worldtest.New(t), &counter{}
	require.NoError(t, builtin.Add(w.World, c, world.Named("count")))

	w.Step(2)

	assert.Equal(t, 2, c.turns)
	assert.ErrorIs(t, builtin.Add(w.World, &counter{}, world.Named("count")), world.ErrDuplicate)
}
