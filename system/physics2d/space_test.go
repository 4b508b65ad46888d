package physics2d_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/physics2d"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

func TestPushesWorkOnAnEntityJustSpawned(t *testing.T) {
	for plane, sense := range map[physics2d.Plane]float64{physics2d.XY: 1, physics2d.XZ: -1} {
		l := newLab(t, weightless, physics2d.WithPlane(plane))
		kicked, pushed := l.Spawn(body{Mass: 2}, box), l.at(10, 0, body{Mass: 2}, box)

		l.ApplyImpulse(kicked, vec{4, 0})
		l.ApplyImpulseAt(kicked, vec{0, 2}, vec{0.5, 0})
		l.ApplyForce(pushed, vec{240, 0})
		l.ApplyForceAt(pushed, vec{0, 120}, vec{10.5, 0})
		near(t, vec{2, 1}, l.Velocity(kicked), 1e-9)
		l.Step(10)

		for _, e := range []entity.Entity{kicked, pushed} {
			near(t, vec{2, 1}, l.Velocity(e), 1e-9)
			assert.InDelta(t, 3*sense, bodyOf(e).AngularVelocity, 1e-9, "a square's moment is m/6")
		}
	}
}

func TestPushesLeaveAloneWhatTheyCannotMove(t *testing.T) {
	l := newLab(t)
	lift, upright, dead := l.Spawn(body{Kind: physics2d.Kinematic}), l.Spawn(body{FixedRotation: true}, box), l.Spawn(body{})
	dead.Destroy()

	for _, e := range []entity.Entity{lift, upright, dead, l.floor(), {}} {
		l.ApplyImpulseAt(e, vec{1, 0}, vec{0, 1})
	}
	l.SetVelocity(dead, vec{1, 1})

	assert.Equal(t, body{Kind: physics2d.Kinematic}, *bodyOf(lift))
	assert.Equal(t, body{FixedRotation: true, Velocity: vec{1, 0}}, *bodyOf(upright))
}

func TestANaNGivenToTheServiceIsReportedAndChangesNothing(t *testing.T) {
	l, bad := newLab(t), vec{math.NaN(), 0}
	e := l.Spawn(body{}, box)
	for want, call := range map[string]func(){
		"SetGravity":                           func() { l.SetGravity(bad) },
		"SetVelocity on entity " + e.String():  func() { l.SetVelocity(e, bad) },
		"ApplyImpulse on entity " + e.String(): func() { l.ApplyImpulse(e, bad) },
		"ApplyForceAt on entity " + e.String(): func() { l.ApplyForceAt(e, vec{1, 1}, bad) },
		"AtPoint":                              func() { l.AtPoint(bad, filter{}) },
		"InBox":                                func() { l.InBox(vec{}, bad, filter{}) },
		"Raycast":                              func() { l.Raycast(vec{}, bad, filter{}) },
	} {
		assert.ErrorContains(t, l.CatchErrors(call), want)
	}
	assert.Equal(t, body{}, *bodyOf(e))
	assert.Equal(t, vec{0, -g}, l.Gravity())
}

func TestQueriesGoByTrueShapesAndFilters(t *testing.T) {
	l := newLab(t)
	round, square, sensor := l.Spawn(ball), l.at(3, 0, collider{Width: 1, Height: 1, Layer: 2}), l.Spawn(zone)
	far := vec{math.Inf(1), math.Inf(1)}

	assert.Equal(t, []entity.Entity{round}, l.AtPoint(vec{}, filter{}))
	assert.Equal(t, []entity.Entity{sensor}, l.AtPoint(vec{0.45, 0.45}, filter{Sensors: true}))
	assert.Empty(t, l.InBox(vec{0.4, 0.4}, vec{1, 1}, filter{}))
	assert.Equal(t, []entity.Entity{round, square}, l.InBox(vec{9, 0.1}, vec{-9, 0.1}, filter{}))
	assert.Equal(t, []entity.Entity{square}, l.InBox(far.Mul(-1), far, filter{Mask: 2}))
	assert.Equal(t, []entity.Entity{square}, l.InBox(vec{}, far, filter{Except: round}))

	hit, ok := l.Raycast(vec{}, vec{10, 0}, filter{})
	assert.True(t, ok)
	assert.Equal(t, square.ID(), hit.Entity.ID())
	near(t, vec{2.5, 0}, hit.Point, 1e-9)
	near(t, vec{-1, 0}, hit.Normal, 1e-9)
	assert.InDelta(t, 2.5, hit.Distance, 1e-9)
	_, ok = l.Raycast(vec{}, vec{2.4, 0}, filter{})
	assert.False(t, ok)
}

func TestARayStopsAtTheFirstPointThatIsInsideSomething(t *testing.T) {
	l, random := newLab(t), rand.New(rand.NewPCG(5, 6))
	point := func() vec { return vec{random.Float64()*6 - 3, random.Float64()*6 - 3} }
	for i := range 8 {
		l.Spawn(transform.Transform{Position: point().Vec3(0)}.Rotated(zAxis, float64(i)), allShapes[i%4])
	}
	hits := 0
	for range 1500 {
		from, to := point(), point()
		along := func(d float64) []entity.Entity { return l.AtPoint(from.Add(to.Sub(from).Normalize().Mul(d)), filter{}) }
		if len(along(0)) > 0 {
			continue
		}
		hit, ok := l.Raycast(from, to, filter{})
		clear := to.Sub(from).Len()
		if ok {
			hits, clear = hits+1, hit.Distance
			require.Contains(t, along(clear+1e-7), hit.Entity)
		}
		for share := 0.02; share < 0.99; share += 0.02 {
			require.Empty(t, along(clear*share))
		}
	}
	assert.Greater(t, hits, 300)
}

func TestQueriesSeeChangesAtOnceExceptInABatch(t *testing.T) {
	l := newLab(t)
	wall, crate := l.Spawn(box), l.Spawn(box, body{})
	l.Step(1)
	pose(wall).Position[0], pose(crate).Position[0] = 50, 50
	assert.ElementsMatch(t, []entity.Entity{wall, crate}, l.AtPoint(vec{50, 0}, filter{}))

	l.Batch(func() {
		crate.Destroy()
		l.at(50, 0, ball)
		assert.Equal(t, []entity.Entity{wall}, l.AtPoint(vec{50, 0}, filter{}))
	})
	assert.Len(t, l.AtPoint(vec{50, 0}, filter{}), 2)
}

func TestAnEntityThatAHookFindsAndDestroysLeavesNothingBehind(t *testing.T) {
	l := newLab(t)
	world.EntityCreated.Once(l.Events(), func(world.EntityEvent) {
		floor := l.floor()
		assert.True(t, slices.Contains(l.AtPoint(vec{0, -0.5}, filter{}), floor))
		floor.Destroy()
	})
	e := l.at(0, 1, body{}, ball)

	l.Step(60)

	assert.Less(t, place(e).Y(), -2.0)
}

func BenchmarkRaycastAmong2000(b *testing.B) {
	w := world.New()
	require.NoError(b, w.Use(physics2d.Plugin()))
	space, err := world.Service[*physics2d.Space](w)
	require.NoError(b, err)
	for i := range 2000 {
		w.Spawn(transform.At(float64(i%50)*2, float64(i/50)*2, 0), body{}, allShapes[i%4])
	}
	rays := func(b *testing.B) {
		for b.Loop() {
			space.Raycast(vec{41, 41}, vec{51, 44}, filter{})
		}
	}
	b.Run("alone", rays)
	space.Batch(func() { b.Run("batch", rays) })
}
