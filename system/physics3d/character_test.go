package physics3d_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/physics3d"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func TestACharacterFallsLandsWalksAndJumps(t *testing.T) {
	onBothCourses(t, func(t *testing.T, c *course) {
		floor, p := c.floor(), c.person(xyz{0, 5, 0})
		c.Step(30)
		p.isAt(xyz{0, 5 - 9.81/8, 0}, 1e-9)
		assert.False(t, p.Grounded)
		c.Step(60)
		p.rests()
		assert.Equal(t, floor.ID(), p.Ground)
		assert.Equal(t, xyz{0, 1, 0}, p.GroundNormal)
		assert.Zero(t, p.Velocity)

		p.walk(3, -4, 60)
		p.isAt(xyz{3, 0, -4}, skin)
		assert.InDelta(t, 5, p.Moved.Len(), 1e-9)

		p.Velocity[1] = 9.81 / 2
		c.Step(30)
		p.isAt(xyz{4.5, 9.81 / 8, -6}, skin)
		assert.Zero(t, p.Ground)
		c.Step(30)
		p.walk(0, 0, 1)
		p.isAt(xyz{6, 0, -8}, skin)
	})
}

func TestACharacterSlidesAlongWallsAndOverSeamsAtFullSpeed(t *testing.T) {
	onBothCourses(t, func(t *testing.T, c *course) {
		for x := -1.0; x < 30; x++ {
			c.span(xyz{x, -1, -1}, xyz{x + 1, 0, 0})
			c.span(xyz{x, -1, 0}, xyz{x + 1, 0, 1})
			c.span(xyz{x, 0, 0.4}, xyz{x + 1, 3, 1})
		}
		p := c.person(xyz{})
		for _, into := range []float64{0, 0.001, 0.1, 3, 20} {
			for range 100 {
				p.walk(3, into, 1)
				require.InDelta(t, 3, p.Moved[0], 1e-3)
				p.isAt(xyz{p.feet()[0], 0, 0}, skin)
			}
		}
		assert.Equal(t, xyz{3, 0, 20}, p.Velocity)
	})
}

func TestACharacterWalksUpAndDownStairsWithoutLeavingThem(t *testing.T) {
	for _, s := range []struct{ radius, rise, run, speed, sideways float64 }{
		{0.4, 0.18, 0.28, 4, 0}, {0.4, 0.3, 0.3, 4, 0}, {0.5, 0.3, 0.25, 9, 0}, {0.25, 0.3, 0.5, 0.5, 0},
		{0.3, 0.3, 1, 2, 0}, {0.15, 0.25, 0.3, 6, 3}, {0.4, 0.25, 0.4, 1, 4}, {0.4, 0.2, 0.3, 20, 0},
	} {
		t.Run(fmt.Sprint(s), func(t *testing.T) {
			onBothCourses(t, func(t *testing.T, c *course) {
				c.floor()
				for i := range 6 {
					c.span(xyz{1 + float64(i)*s.run, float64(i) * s.rise, -50}, xyz{20, float64(i+1) * s.rise, 50})
				}
				p, steps := c.personOf(s.radius, xyz{}), int((2+6*s.run)/s.speed/tick)
				p.walk(s.speed, s.sideways, steps)
				p.isAt(xyz{s.speed, 0, s.sideways}.Mul(float64(steps)*tick).Add(xyz{0, 6 * s.rise, 0}), 0.02)
				for range 4 {
					p.walk(-s.speed, -s.sideways, steps/4)
					p.walk(0, 0, 1)
					p.rests()
				}
				p.walk(-s.speed, -s.sideways, steps%4)
				p.isAt(xyz{}, 0.02)
			})
		})
	}
}

func TestACharacterClimbsBevelledAndOpenStairs(t *testing.T) {
	for _, speed := range []float64{0.7, 5} {
		onBothCourses(t, func(t *testing.T, c *course) {
			c.floor()
			for i := range 5 {
				x, y := 1+0.4*float64(i), 0.25*float64(i+1)
				c.span(xyz{x, y - 0.04, -1}, xyz{x + 0.33, y, 1})
				c.span(xyz{x + 0.03, 0, 2}, xyz{9, y, 4})
				bevel := transform.At(x+0.03, y-0.06, 3).Rotated(xyz{0, 0, 1}, 60*degree)
				c.block(bevel, xyz{0.08, 0.05, 2})
			}
			c.span(xyz{3, 1.2, -1}, xyz{9, 1.25, 1})
			for _, z := range []float64{0, 3} {
				p := c.person(xyz{0, 0, z})
				p.walk(speed, 0, int(3.5/speed*60+0.5))
				p.isAt(xyz{3.5, 1.25, z}, 0.05)
				p.walk(-speed, 0, int(3.5/speed*60+0.5))
				p.isAt(xyz{0, 0, z}, 0.05)
			}
		})
	}
}

func TestACharacterClimbsNoStepAboveItsStepHeight(t *testing.T) {
	for _, s := range []struct {
		radius, limit, height, depth float64
		climbs                       bool
	}{
		{0.4, 0, 0.32, 9, false}, {0.5, 0, 0.35, 9, false}, {0.2, 0, 0.32, 9, false}, {0.4, 0, 0.6, 9, false},
		{0.4, 0.6, 0.6, 9, true}, {0.4, -1, 0.2, 9, false}, {0.4, 0, 0.25, 0.02, true}, {0.4, 0, 0.35, 0.02, false},
	} {
		t.Run(fmt.Sprint(s), func(t *testing.T) {
			onBothCourses(t, func(t *testing.T, c *course) {
				c.floor()
				c.span(xyz{1, 0, -5}, xyz{1 + s.depth, s.height, 5})
				for i, speed := range []float64{1.5, 8} {
					p := c.personOf(s.radius, xyz{0, 0, 2 * float64(i)})
					p.StepHeight = s.limit
					p.walk(speed, 0, 60)
					if assert.Equal(t, s.climbs, p.feet()[0] > 1); !s.climbs {
						p.rests()
						assert.Less(t, p.feet()[1], skin)
					}
				}
			})
		})
	}
}

func TestACharacterKeepsToAGentleSlopeAndStandsStillOnIt(t *testing.T) {
	for _, angle := range []float64{10 * degree, 30 * degree, 45 * degree} {
		for _, speed := range []float64{2, 15} {
			onBothCourses(t, func(t *testing.T, c *course) {
				c.floor()
				c.ramp(xyz{1, 0, 0}, angle, 6)
				top := xyz{1 + 6*math.Cos(angle), 6 * math.Sin(angle), 0}
				c.ramp(top, -angle, 6)
				p := c.person(xyz{})
				p.walk(speed, 1, int(3/speed*60))
				p.walk(0, 0, 1)
				p.rests()
				assert.InDelta(t, math.Cos(angle), p.GroundNormal[1], 1e-6)
				p.walk(speed, -1, int(12/speed*60))
				p.isAt(xyz{15, 0, -9 / speed}, 0.02)
			})
		}
	}
}

func TestACharacterNeitherWalksNorJumpsUpASteepSlope(t *testing.T) {
	for _, angle := range []float64{47 * degree, 60 * degree, 85 * degree} {
		onBothCourses(t, func(t *testing.T, c *course) {
			c.floor()
			c.ramp(xyz{1, 0, 0}, angle, 12)
			p := c.person(xyz{})
			p.walk(5, 0, 30)
			p.rests()
			p.walk(5, 2, 30)
			assert.InDelta(t, 1, p.feet()[2], 1e-3)
			for range 200 {
				if p.Grounded {
					require.Less(t, p.feet()[1], 0.31)
					p.Velocity[1] = 4
				}
				c.Step(1)
				require.Less(t, p.feet()[1], 1.15)
			}
			transform.Teleport(p.Entity, xyz{1 + 4/math.Tan(angle) - 0.6, 5.5, 0})
			c.Step(150)
			assert.Less(t, p.feet()[1], 0.31, "it slides down")

			p.MaxSlope = 1.5
			p.walk(1, 0, 60)
			assert.Greater(t, p.feet()[1], 0.8)
		})
	}
}

func TestACharacterFallsOffALedge(t *testing.T) {
	onBothCourses(t, func(t *testing.T, c *course) {
		c.floor()
		c.span(xyz{-2, 0, -2}, xyz{1, 0.7, 2})
		p := c.person(xyz{0, 0.7, 0})
		p.walk(4, 0, 16)
		c.Step(6)
		assert.False(t, p.Grounded)
		assert.Greater(t, p.feet()[1], 0.5)
		c.Step(38)
		p.isAt(xyz{4, 0, 0}, skin)
	})
}

func TestACharacterComesToRestInACorner(t *testing.T) {
	for _, half := range []float64{8 * degree, 30 * degree, 45 * degree, 80 * degree} {
		for _, slope := range []float64{0, 20 * degree} {
			onBothCourses(t, func(t *testing.T, c *course) {
				c.ramp(xyz{-9, -9 * math.Tan(slope), 0}, slope, 30)
				c.wall(xyz{4, 0, 0}, -half)
				c.wall(xyz{4, 0, 0}, math.Pi+half)
				p := c.person(xyz{0, 0.1, 0.1})
				c.Step(20)
				p.walk(6, 0.3, 90)
				p.rests()
				assert.InDelta(t, 4-0.4/math.Sin(half), p.feet()[0], 0.02)
				p.walk(-1, 0, 1)
				assert.InDelta(t, -1, p.Moved[0], 1e-6, "and leaves it freely")
			})
		}
	}
}

func TestACharacterStandsAndWalksBetweenTwoSteepSlopes(t *testing.T) {
	onBothCourses(t, func(t *testing.T, c *course) {
		c.ramp(xyz{}, 60*degree, 5)
		c.ramp(xyz{-2.5, 5 * math.Sin(60*degree), 0}, -60*degree, 5)
		p := c.person(xyz{1, 4, 0})
		c.Step(120)
		p.rests()
		p.walk(1, 2, 60)
		p.isAt(xyz{0, 0.4, 2}, 0.01)
	})
}

func TestACharacterBumpsItsHead(t *testing.T) {
	onBothCourses(t, func(t *testing.T, c *course) {
		c.floor()
		c.span(xyz{-2, 2, -2}, xyz{9, 2.1, 2})
		p := c.person(xyz{})
		p.Velocity[1] = 8
		c.Step(2)
		p.isAt(xyz{0, 0.2, 0}, skin)
		assert.Zero(t, p.Velocity[1])
		c.Step(13)
		require.True(t, p.Grounded)

		c.span(xyz{1, 0, -2}, xyz{2, 0.15, 2})
		c.span(xyz{2, 0, -2}, xyz{3, 0.3, 2})
		p.walk(3, 0, 90)
		p.rests()
		assert.InDelta(t, 1.7, p.feet()[0], 0.1, "there is room on the first step only")
	})
}

func TestACharacterStopsUnderASlopingCeiling(t *testing.T) {
	onBothCourses(t, func(t *testing.T, c *course) {
		c.floor()
		c.ramp(xyz{0, 3, 0}, -15*degree, 14)
		p := c.person(xyz{})
		p.walk(5, 0, 60)
		p.rests()
		p.walk(5, 1, 60)
		assert.InDelta(t, 1, p.feet()[2], 1e-3)
	})
}

func TestACharacterNeverTunnels(t *testing.T) {
	onBothCourses(t, func(t *testing.T, c *course) {
		c.span(xyz{-9, -0.001, -9}, xyz{9, 0, 9})
		c.span(xyz{5, 0, -9}, xyz{5.001, 20, 9})
		c.span(xyz{-9, 20, -9}, xyz{9, 20.001, 9})
		for _, speed := range []float64{1e3, 1e6, 1e9} {
			p := c.person(xyz{0, 9, 0})
			p.Velocity = xyz{speed, speed, 0}
			c.Step(1)
			p.isAt(xyz{4.6, 18.2, 0}, skin)
			p.Velocity = xyz{speed, -speed, 0}
			c.Step(2)
			p.isAt(xyz{4.6, 0, 0}, skin)
			p.Destroy()
		}
	})
}

func TestACharacterThatStartsInTheGroundComesOutOnTop(t *testing.T) {
	onBothCourses(t, func(t *testing.T, c *course) {
		for i := range 25 {
			x, z := float64(i/5)*0.4-1, float64(i%5)*0.4-1
			c.span(xyz{x, -0.1, z}, xyz{x + 0.4, 0, z + 0.4})
		}
		for _, depth := range []float64{0, 0.2, 0.6, 0.9} {
			p := c.person(xyz{0.05, -depth, 0.03})
			p.walk(0, 0, 1)
			p.isAt(xyz{0.05, 0, 0.03}, skin)
			p.Destroy()
		}
	})
}

func TestCharactersBlockEachOtherButNotWhatTheyDoNotTouch(t *testing.T) {
	c := newCourse(t, false, worldtest.Config{})
	c.floor()
	a, b := c.person(xyz{}), c.person(xyz{6, 0, 0})
	c.Spawn(entity.ChildOf(a.Entity), transform.At(0.3, 0, 0), physics3d.Collider{Shape: physics3d.Sphere, Diameter: 0.2})
	c.Spawn(transform.At(1, 1, 0), physics3d.Collider{Width: 1, Height: 2, Depth: 1, Sensor: true})
	c.Spawn(transform.At(2, 1, 0), physics3d.Collider{Width: 1, Height: 2, Depth: 1, Mask: 2})
	b.Velocity[0] = -1
	a.walk(3, 0, 120)
	a.isAt(xyz{3.9, 0, 0}, 0.05)
	b.isAt(a.feet().Add(xyz{0.8, 0, 0}), skin)
	a.rests()

	twin, other := c.person(xyz{0, 0, 9}), c.person(xyz{0, 0, 9})
	twin.walk(0, 0, 2)
	assert.InDelta(t, 0.8, twin.feet().Sub(other.feet()).Len(), skin)
}

func TestACharacterWalksInTheWorldUnderAnyParentAndScale(t *testing.T) {
	c := newCourse(t, false, worldtest.Config{})
	c.floor()
	c.wall(xyz{0, 0, -3}, 0)
	parent := c.Spawn(transform.Transform{Scale: xyz{2, 1, 1.5}}.Rotated(xyz{0, 1, 0}, 1))
	p := c.person(xyz{}, entity.ChildOf(parent))
	p.walk(2, -4, 60)
	p.isAt(xyz{2, 0, -2.2}, 0.01)
}

func TestACharacterWhoseOriginIsAtItsFeetWalksFarFromTheWorlds(t *testing.T) {
	onBothCourses(t, func(t *testing.T, c *course) {
		far := xyz{1e6, -1e5, 1e6}
		c.span(far.Add(xyz{-9, -1, -9}), far.Add(xyz{9, 0, 9}))
		c.span(far.Add(xyz{1, 0, -9}), far.Add(xyz{9, 0.3, 9}))
		p := c.person(far.Sub(xyz{0, 0.9, 0}))
		entity.Get[physics3d.Collider](p.Entity).Offset[1] = 0.9
		p.walk(3, 1, 60)
		p.walk(0, 0, 1)
		p.rests()
		assert.InDelta(t, 0, transform.WorldPosition(p.Entity).Sub(far).Sub(xyz{3, 0.3, 1}).Len(), skin)
	})
}

func TestACharacterWithNoGravityFlies(t *testing.T) {
	c := newCourse(t, false, worldtest.Config{})
	p := c.person(xyz{})
	p.NoGravity, p.Velocity = true, xyz{1, 2, 3}
	c.Step(60)
	p.isAt(xyz{1, 2, 3}, 1e-9)
}

func TestABadCharacterIsReportedOnceAndTheRestWalkOn(t *testing.T) {
	for want, spoil := range map[string]func(person){
		"Velocity holds NaN": func(p person) { p.Velocity[0] = math.NaN() },
		"MaxSlope is 45":     func(p person) { p.MaxSlope = 45 },
		"StepHeight is NaN":  func(p person) { p.StepHeight = math.NaN() },
		"needs a Collider":   func(p person) { entity.Remove[physics3d.Collider](p.Entity) },
		"needs a Transform":  func(p person) { entity.Remove[transform.Transform](p.Entity) },
		"Diameter is 0":      func(p person) { entity.Get[physics3d.Collider](p.Entity).Diameter = 0 },
	} {
		c := newCourse(t, false, worldtest.Config{})
		c.floor()
		bad, good := c.person(xyz{}), c.person(xyz{3, 0, 0})
		require.NoError(t, bad.SetName("Bob"))
		spoil(bad)
		err := c.CatchErrors(func() { good.walk(1, 0, 1) })
		assert.ErrorContains(t, err, want)
		assert.ErrorContains(t, err, "Bob")
		good.walk(1, 0, 59)
		good.isAt(xyz{4, 0, 0}, skin)
	}
}

func TestANaNInAVelocityIsReportedOnceWhileTheGameSteers(t *testing.T) {
	c := newCourse(t, false, worldtest.Config{})
	p := c.person(xyz{})
	p.Velocity[1] = math.NaN()
	require.ErrorContains(t, c.CatchErrors(func() { c.Step(1) }), "Velocity holds NaN")
	p.Velocity[0] = 1
	c.Step(1)
}

func TestCharactersThatStartInOnePlaceStandAndWalkOff(t *testing.T) {
	for _, way := range []xyz{{4, 0, 0}, {-4, 0, 0}, {0, 0, 4}, {0, 0, -4}} {
		c := newCourse(t, false, worldtest.Config{})
		c.floor()
		var crowd []person
		for range 6 {
			crowd = append(crowd, c.person(xyz{}))
		}
		c.Step(5)
		for _, p := range crowd {
			require.True(t, p.Grounded)
			p.Velocity = way
		}
		c.Step(120)
		for _, p := range crowd {
			assert.Greater(t, p.feet().Dot(way)/4, 4.0, "going %v", way)
			assert.InDelta(t, 0, p.feet()[1], skin)
		}
	}
}
