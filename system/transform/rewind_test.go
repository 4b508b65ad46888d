package transform_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/rewind"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func TestPosesAreRightAtOnceAfterARestore(t *testing.T) {
	moving := entity.Query{Required: entity.Types(transform.Interpolated{})}
	w := worldtest.Config{Plugins: []world.Plugin{transform.Plugin()}}.New(t,
		system.ForEach("march", moving, world.FixedUpdate, func(e entity.Entity, _ float64) { entity.Get[transform.Transform](e).Position[0]++ }))
	drawn, err := world.Service[*transform.Interpolator](w.World)
	require.NoError(t, err)
	ship := w.Spawn(transform.Transform{}, transform.Interpolated{})
	flag := w.Spawn(transform.At(10, 0, 0), entity.ChildOf(ship))
	require.NoError(t, w.Update(2.25*w.FixedStep()))
	past, err := rewind.Take(w.World, nil)
	require.NoError(t, err)
	require.NoError(t, w.Update(1.5*w.FixedStep()))
	require.NoError(t, flag.SetParent(entity.Entity{}))
	ship.Destroy()

	require.NoError(t, rewind.Restore(w.World, past))

	assert.InDelta(t, 12, transform.WorldPosition(flag)[0], 1e-9)
	assert.InDelta(t, 11.25, drawn.WorldPosition(flag)[0], 1e-9)
}
