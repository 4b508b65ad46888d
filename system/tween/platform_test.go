package tween_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/physics3d"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/system/tween"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func TestAPlatformCarriesACharacterSmoothlyAndAlikeAtAnyFrameRate(t *testing.T) {
	var ends []mgl64.Vec3
	for _, rate := range []int{30, 60, 144} {
		w := worldtest.Config{FrameRate: float64(rate), Plugins: []world.Plugin{physics3d.Plugin(), tween.Plugin()}}.New(t)
		ride := tween.MoveBy(mgl64.Vec3{6, 4, 0}, 1, tween.InOutSine).With(tween.TurnBy(up, math.Pi/2, 1, tween.Linear))
		lift := w.Spawn(physics3d.Collider{Width: 4, Height: 1, Depth: 4}, ride.Delayed(0.5).AndBack().Resting(0.2).Looped())
		hero := w.Spawn(transform.At(1, 1.6, 0), physics3d.Collider{Shape: physics3d.Capsule, Height: 2, Diameter: 0.8}, physics3d.Character{})
		drawn, err := world.Service[*transform.Interpolator](w.World)
		require.NoError(t, err)
		onLift := func() mgl64.Vec3 {
			return mgl64.TransformCoordinate(drawn.WorldPosition(hero), drawn.WorldMatrix(lift).Inv())
		}
		w.Step(rate / 2)
		worldtest.CheckRewind(t, w.World)
		start := onLift()
		for range 3 * rate {
			w.Step(1)
			require.Equal(t, lift.ID(), entity.Get[physics3d.Character](hero).Ground)
			require.Less(t, onLift().Sub(start).Len(), 1e-3, "as it is drawn, it stands still on the lift")
		}
		ends = append(ends, place(hero).Position)
	}
	assert.Greater(t, ends[0].Y(), 3.0)
	assert.Equal(t, []mgl64.Vec3{ends[0], ends[0], ends[0]}, ends)
}
