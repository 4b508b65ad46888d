package transform_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func TestTurningTowardsGoesTheShortWayByAtMostTheAngle(t *testing.T) {
	for _, goal := range []mgl64.Vec3{{1, 0, 0}, {-3, 0, 3}, {0, 0, 1}} {
		var guard transform.Transform
		turns := 1
		for before := guard.Forward(); !guard.TurnTowards(goal, math.Pi/8); before = guard.Forward() {
			require.InDelta(t, math.Cos(math.Pi/8), before.Dot(guard.Forward()), 1e-12)
			require.InDelta(t, 1, guard.Up().Y(), 1e-12, "it stays upright")
			turns++
		}
		assert.InDelta(t, math.Acos(-goal.Normalize().Z())/(math.Pi/8), turns, 1e-9, "%v", goal)
		assert.Equal(t, transform.Transform{}.LookingAt(goal), guard)
	}
}

func TestNoDirectionOrNoAngleTurnsNothing(t *testing.T) {
	start := transform.At(1, 2, 3).Rotated(mgl64.Vec3{1, 2, 3}, 1)
	guard := start
	assert.True(t, guard.TurnTowards(mgl64.Vec3{}, 1))
	assert.False(t, guard.TurnTowards(mgl64.Vec3{}.Normalize(), 1))
	for _, angle := range []float64{0, -1, math.NaN()} {
		assert.False(t, guard.TurnTowards(mgl64.Vec3{1, 0, 0}, angle))
	}
	assert.Equal(t, start, guard)
}

func TestATransformComesBackFromItsMatrixHoweverMirroredOrFlat(t *testing.T) {
	r, sizes := rand.New(rand.NewPCG(1, 2)), []float64{1, -1, 3, -0.25, 0, 0, 1e-12}
	for range 2000 {
		turn := transform.At(1, 2, 3).Rotated(mgl64.Vec3{r.NormFloat64(), r.NormFloat64(), r.NormFloat64()}, float64(r.IntN(8))*math.Pi/4)
		want := turn.Matrix().Mul4(mgl64.Scale3D(sizes[r.IntN(7)], sizes[r.IntN(7)], sizes[r.IntN(7)]))

		back := transform.FromMatrix(want)

		got := back.Matrix()
		require.InDeltaSlice(t, want[:], got[:], 1e-8)
		require.InDelta(t, 1, back.Rotation.Len(), 1e-12)
		require.True(t, back.Scale.Y() > 0 && back.Scale.Z() > 0, "only X mirrors")
	}
}

func TestAMatrixWhoseAxesLieInOneLineStillGivesARotation(t *testing.T) {
	x := mgl64.Vec4{0, 2, 0, 0}
	got := transform.FromMatrix(mgl64.Mat4FromCols(x, x, x, mgl64.Vec4{0, 0, 0, 1}))
	assert.InDelta(t, 1, got.Right().Y(), 1e-12)
}

func TestReparentingLeavesAnEntityWhereItIs(t *testing.T) {
	w := worldtest.New(t)
	tilted := transform.At(5, 2, 3).Rotated(mgl64.Vec3{1, 2, 3}, 1).Scaled(2)
	hand := w.Spawn(transform.At(0, 1, 0).Scaled(-1), entity.ChildOf(w.Spawn(tilted)))
	for _, key := range []entity.Entity{w.Spawn(tilted.Scaled(0.5)), w.Spawn(entity.ChildOf(hand))} {
		want := transform.WorldMatrix(key)
		for _, parent := range []entity.Entity{hand, hand, w.Spawn(transform.At(7, 0, 0)), {}, hand.Parent()} {
			require.NoError(t, transform.Reparent(key, parent))

			got := transform.WorldMatrix(key)
			assert.Equal(t, parent, key.Parent())
			assert.InDeltaSlice(t, want[:], got[:], 1e-9)
		}
	}
}

func TestAReparentingThatFailsChangesNothing(t *testing.T) {
	w := worldtest.New(t)
	key, gone := w.Spawn(transform.At(1, 2, 3)), w.Spawn()
	gone.Destroy()

	assert.ErrorIs(t, transform.Reparent(key, gone), entity.ErrDead)
	assert.ErrorIs(t, transform.Reparent(gone, key), entity.ErrDead)
	assert.ErrorIs(t, transform.Reparent(key, w.Spawn(entity.ChildOf(key))), entity.ErrCycle)
	assert.ErrorContains(t, transform.Reparent(key, w.Spawn(transform.Transform{Scale: mgl64.Vec3{1, 0, 1}})), "scaled to nothing")
	assert.ErrorContains(t, transform.Reparent(key, w.Spawn(transform.At(math.NaN(), 0, 0))), "NaN")
	assert.ErrorContains(t, transform.Reparent(key, w.Spawn(transform.At(0, math.Inf(1), 0))), "infinity")
	shrunk := w.Spawn(transform.Transform{}.Scaled(0))
	assert.NoError(t, transform.Reparent(w.Spawn(entity.ChildOf(shrunk)), shrunk), "it is there already")

	assert.Equal(t, transform.At(1, 2, 3), *entity.Get[transform.Transform](key))
	assert.Zero(t, key.Parent())
}
