package physics2d_test

import (
	"math"
	"sync"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/physics2d"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

func TestFreeFallIsHalfGTSquaredWhateverTheMass(t *testing.T) {
	l := newLab(t)
	light, heavy, floating := l.Spawn(body{}), l.at(5, 0, body{Mass: 500}, ball), l.at(9, 0, body{NoGravity: true})

	l.Step(120)

	near(t, vec{0, -2 * g}, l.Velocity(light), 1e-9)
	assert.InEpsilon(t, -g*2*2/2, place(light).Y(), 0.01)
	assert.InDelta(t, -g*2*(2-dt)/2, place(light).Y(), 1e-9, "a step moves first and accelerates after")
	assert.Equal(t, place(light).Y(), place(heavy).Y())
	assert.Equal(t, vec{9, 0}, place(floating))
}

func TestABounceRisesByTheSquareOfTheGreaterBounceAndDiesAway(t *testing.T) {
	for _, c := range []struct{ ball, floor, height float64 }{{0.8, 0, 6.4}, {0, 0.5, 2.5}, {0.8, 0.5, 6.4}, {0, 0, 0}} {
		l := newLab(t)
		entity.Get[collider](l.floor()).Bounce = c.floor
		e := l.at(0, 10.5, body{}, collider{Shape: physics2d.Circle, Diameter: 1, Bounce: c.ball})
		l.Step(90)
		top := 0.0
		for range 90 {
			l.Step(1)
			top = max(top, place(e).Y()-0.5)
		}
		assert.InDelta(t, c.height, top, 0.2, "%v", c)

		l.Step(1200)
		near(t, vec{}, l.Velocity(e), 1e-6)
	}
}

func TestACollisionKeepsMomentum(t *testing.T) {
	for bounce, want := range map[float64][2]float64{1: {-2, 2}, 0: {1, 1}, 0.5: {-0.5, 1.5}} {
		l := newLab(t, weightless)
		a := l.at(-2, 0, body{Velocity: vec{4, 0}}, collider{Shape: physics2d.Circle, Diameter: 1, Bounce: bounce})
		b := l.at(0, 0, body{Mass: 3}, ball)

		l.Step(60)

		near(t, vec{want[0], 0}, l.Velocity(a), 1e-9)
		near(t, vec{want[1], 0}, l.Velocity(b), 1e-9)
	}
}

func TestAStackOfTenBoxesStaysUp(t *testing.T) {
	l := newLab(t)
	boxes := l.stack(10)

	l.Step(3600)

	for i, e := range boxes {
		assert.InDelta(t, 0.5+float64(i), place(e).Y(), 0.025)
		assert.InDelta(t, 0, place(e).X(), 0.01*float64(i+1), "it leans by less than a hundredth of its height")
		near(t, vec{}, l.Velocity(e), 0.01)
	}
	assert.Len(t, l.log, 10, "each contact begins once")
}

func TestEveryShapeRestsOnTheFloor(t *testing.T) {
	l := newLab(t)
	l.floor()
	for i, shape := range allShapes {
		e := l.at(3*float64(i), 1, body{FixedRotation: true}, shape)
		l.Step(120)
		near(t, vec{3 * float64(i), 0.5}, place(e), 0.01)
	}
}

func TestFrictionStopsASlideAtTheKnownDistance(t *testing.T) {
	l := newLab(t)
	l.floor()
	rough := l.at(-10, 0.499, body{Velocity: vec{5, 0}}, box)
	slick := l.at(0, 0.499, body{Velocity: vec{5, 0}}, collider{Width: 1, Height: 1, Frictionless: true})

	l.Step(120)

	assert.InDelta(t, 5*5/(2*0.5*g), place(rough).X()+10, 0.1)
	assert.InDelta(t, 10, place(slick).X(), 1e-3)
}

func TestDampingIsExponential(t *testing.T) {
	l := newLab(t, weightless)
	e := l.Spawn(body{Velocity: vec{1, 0}, AngularVelocity: 1, Damping: 2})

	l.Step(60)

	near(t, vec{math.Exp(-2), math.Exp(-2)}, vec{l.Velocity(e).X(), bodyOf(e).AngularVelocity}, 1e-9)
}

func TestAKinematicLiftCarriesABoxAndAStaticBodyStays(t *testing.T) {
	l := newLab(t)
	lift := l.at(0, 0, body{Kind: physics2d.Kinematic, Velocity: vec{0, 1}}, collider{Width: 4, Height: 1})
	load := l.at(0, 1, body{}, box)
	rock := l.at(9, 0, body{Kind: physics2d.Static, Velocity: vec{1, 1}}, box)

	l.Step(120)

	near(t, vec{0, 2}, place(lift), 1e-9)
	near(t, vec{0, 3}, place(load), 0.02)
	assert.Equal(t, vec{9, 0}, place(rock))
}

func TestEachPlaneMovesItsOwnAxesAndTurnsAsTheTransformDoes(t *testing.T) {
	for plane, c := range map[physics2d.Plane]struct{ end, axis mgl64.Vec3 }{
		physics2d.XY: {mgl64.Vec3{2, 4, 3}, zAxis},
		physics2d.XZ: {mgl64.Vec3{2, 2, 5}, mgl64.Vec3{0, 1, 0}},
	} {
		l := newLab(t, physics2d.WithPlane(plane))
		start := transform.At(1, 2, 3).Rotated(c.axis, 0.25)
		e := l.Spawn(start, body{Velocity: vec{1, 2}, AngularVelocity: 0.5, NoGravity: plane == physics2d.XY}, collider{Width: 6, Height: 0.1})

		l.Step(60)

		assert.InDeltaSlice(t, c.end[:], pose(e).Position[:], 1e-9)
		assert.InDelta(t, 0, pose(e).Right().Sub(start.Rotated(c.axis, 0.5).Right()).Len(), 1e-9)
		tip := pose(e).Position.Add(pose(e).Right().Mul(2.9))
		assert.Len(t, l.AtPoint(vec{tip[0], tip[1+plane]}, filter{}), 1, "the collider turns as the transform does")
	}
}

func TestBodiesAreDrawnBetweenSteps(t *testing.T) {
	l := newLab(t, weightless)
	e := l.Spawn(body{Velocity: vec{60, 0}})
	drawn, err := world.Service[*transform.Interpolator](l.World.World)
	require.NoError(t, err)

	require.NoError(t, l.Update(2.25*dt))

	assert.InDelta(t, 2, place(e).X(), 1e-9)
	assert.InDelta(t, 1.25, drawn.WorldPosition(e).X(), 1e-9)
}

func TestAPauseStopsBodiesAndAPushedSceneAloneDoesNot(t *testing.T) {
	l := newLab(t, weightless)
	require.NoError(t, l.AddScene(world.Scene{Name: "play"}, world.Scene{Name: "map"}))
	require.NoError(t, l.SwitchScene("play"))
	e := l.Spawn(body{Velocity: vec{60, 0}}, box)

	require.NoError(t, l.PushScene("map"))
	l.Step(1)
	l.Pause()
	l.Step(10)
	near(t, vec{1, 0}, place(e), 1e-9)

	require.NoError(t, l.SwitchScene("play"))
	assert.Empty(t, l.AtPoint(vec{1, 0}, filter{}), "bodies go with their scene")
}

func TestTheSameRunMatchesBitForBitAlsoWhileOthersRun(t *testing.T) {
	run := func() *lab {
		l := newLab(t)
		l.pile(60)
		for range 10 {
			l.Step(20)
			for _, e := range l.InBox(vec{-1, 0.2}, vec{1, 0.3}, filter{}) {
				e.Destroy()
			}
		}
		return l
	}
	want := run()
	require.Greater(t, len(want.log), 200)
	var group sync.WaitGroup
	for range 3 {
		group.Go(func() {
			got := run()
			assert.Equal(t, want.poses(), got.poses())
			assert.Equal(t, want.log, got.log)
		})
	}
	group.Wait()
}
