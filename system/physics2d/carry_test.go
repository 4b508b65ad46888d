package physics2d

import (
	"bytes"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/save"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func TestASaveWithAnOddCarryLoadsAndItsStackStands(t *testing.T) {
	for name, c := range map[string]struct {
		spoil func(*carry)
		cause string
	}{
		"a step of next to nothing": {func(c *carry) { c.Step = 1e-320 }, "took 1e-320 seconds"},
		"a step that is no number":  {func(c *carry) { c.Step = math.NaN() }, "took NaN seconds"},
		"a step backward":           {func(c *carry) { c.Step = -1 }, "took -1 seconds"},
		"impulses out of order":     {func(c *carry) { slices.Reverse(c.Impulses) }, "not in the order of the IDs"},
		"halts out of order":        {func(c *carry) { c.Halted = []haltedBody{{ID: 2}, {ID: 1}} }, "not in the order of the IDs"},
		"an endless force":          {func(c *carry) { c.Bodies[0].Force[0] = math.Inf(1) }, "a force is [+Inf 0]"},
		"an impulse of no number":   {func(c *carry) { c.Impulses[0].Normal = math.NaN() }, ""},
		"entities that never were": {func(c *carry) {
			c.Bodies[0].ID, c.Impulses[len(c.Impulses)-1].B, c.Halted = math.MaxUint64, math.MaxUint64, []haltedBody{{}, {ID: math.MaxUint64}}
		}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			w := worldtest.Config{Plugins: []world.Plugin{Plugin(WithExactRewind())}}.New(t)
			space, err := world.Service[*Space](w.World)
			require.NoError(t, err)
			w.Spawn(transform.At(0, -0.5, 0), Collider{Width: 9, Height: 1})
			w.Spawn(transform.At(0, 0.5, 0), Body{}, Collider{Width: 1, Height: 1})
			top := w.Spawn(transform.At(0, 1.5, 0), Body{}, Collider{Width: 1, Height: 1}).ID()
			w.Step(30)
			c.spoil(&space.carry)
			var file bytes.Buffer
			require.NoError(t, save.Write(w.World, &file))

			reported := w.CatchErrors(func() { require.NoError(t, save.Read(w.World, &file)) })
			w.Step(30)

			if c.cause == "" {
				assert.NoError(t, reported)
			} else {
				assert.ErrorContains(t, reported, c.cause)
			}
			assert.InDelta(t, 1.5, entity.Get[transform.Transform](w.Entity(top)).Position.Y(), 0.03)
		})
	}
}
