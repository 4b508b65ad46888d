package physics3d_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/physics3d"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/system/tween"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func (c *course) platform(more ...any) entity.Entity {
	return c.block(transform.At(0, -0.1, 0), xyz{6, 0.2, 6}, more...)
}

func TestACharacterRidesAPlatform(t *testing.T) {
	for _, velocity := range []xyz{{3, 0, 1}, {0, 2, 0}, {0, -9, 0}, {90, 90, 0}, {0, -90, 90}} {
		onBothCourses(t, func(t *testing.T, c *course) {
			platform, p := c.platform(), c.person(xyz{1, 0, 0})
			p.walk(0, 0, 1)
			platform.Add(drift{Velocity: velocity})
			p.walk(0, 0, 60)
			p.isAt(velocity.Add(xyz{1, 0, 0}), skin)
			p.walk(-2, 0, 60)
			p.isAt(velocity.Mul(2).Add(xyz{-1, 0, 0}), skin)
			assert.InDelta(t, 0, p.Carried.Sub(velocity).Len(), 1e-6)
			assert.InDelta(t, 2, p.Moved.Len(), 1e-6)
		})
	}
}

func TestACharacterTurnsWithAPlatform(t *testing.T) {
	for _, kin := range []string{"none", "the platform has a parent", "both have one parent", "it is the platform's child"} {
		t.Run(kin, func(t *testing.T) {
			onBothCourses(t, func(t *testing.T, c *course) {
				mover, p := c.platform(), c.person(xyz{2, 0, 0})
				if kin == "it is the platform's child" {
					require.NoError(t, p.SetParent(mover))
					transform.Teleport(p.Entity, xyz{2, 1, 0})
				} else if platform := mover; kin != "none" {
					mover = c.Spawn(transform.Transform{})
					if require.NoError(t, platform.SetParent(mover)); kin == "both have one parent" {
						require.NoError(t, p.SetParent(mover))
					}
				}
				p.walk(0, 0, 1)
				mover.Add(drift{xyz{1, 1, 0}, math.Pi / 2})
				p.walk(0, 0, 300)
				p.isAt(xyz{5, 5, -2}, skin)
				assert.InDelta(t, -1, transform.WorldMatrix(p.Entity).Col(0)[2], 1e-9)
			})
		})
	}
}

func TestACharacterThatJumpsOnAPlatformLandsWhereItStood(t *testing.T) {
	onBothCourses(t, func(t *testing.T, c *course) {
		platform, p := c.platform(), c.person(xyz{})
		p.walk(0, 0, 1)
		platform.Add(drift{Velocity: xyz{5, 6, 0}})
		p.walk(0, 0, 30)
		p.Velocity[1] = 4
		c.Step(24)
		p.isAt(xyz{4.5, 5.4 + 0.8, 0}, 0.15)
		c.Step(36)
		p.isAt(xyz{7.5, 9, 0}, 0.1)

		transform.Teleport(p.Entity, xyz{0, 50, 0})
		c.Step(10)
		assert.Zero(t, p.feet()[0], "put elsewhere, it is carried no more")
	})
}

func TestACharacterRidesATweenedDeckOfManyPartsWithoutSlipping(t *testing.T) {
	for _, meshes := range []bool{false, true} {
		c := newCourse(t, meshes, worldtest.Config{Plugins: []world.Plugin{tween.Plugin()}, FrameRate: 144})
		deck := c.Spawn(transform.Transform{})
		c.span(xyz{-2, -0.2, -2}, xyz{0.15, 0, 2}, entity.ChildOf(deck))
		c.span(xyz{0.15, -0.2, -2}, xyz{2, 0, 2}, entity.ChildOf(deck))
		c.span(xyz{-2, 0, 0.41}, xyz{2, 1, 0.5}, entity.ChildOf(deck))
		p := c.person(xyz{})
		c.Step(3)
		deck.Add(tween.MoveBy(xyz{9, 1, 3}, 1, tween.InOutSine).AndBack().Looped())
		drawn, err := world.Service[*transform.Interpolator](c.World.World)
		require.NoError(t, err)
		for range 400 {
			p.walk(0, 0, 1)
			p.isAt(transform.WorldPosition(deck), skin)
			require.InDelta(t, 0, drawn.WorldPosition(p.Entity).Sub(drawn.WorldPosition(deck)).Sub(xyz{0, 0.9, 0}).Len(), skin)
		}
	}
}

func TestACharacterKeepsItsPlaceOnASeesaw(t *testing.T) {
	onBothCourses(t, func(t *testing.T, c *course) {
		plank, p := entity.Get[transform.Transform](c.platform()), c.person(xyz{2, 0, 0})
		for i := range 240 {
			p.walk(0, 0, 1)
			plank.RotateZ(0.02 * math.Cos(float64(i)*math.Pi/60))
		}
		p.walk(0, 0, 1)
		p.isAt(xyz{2, 0, 0}, skin)
	})
}

func TestACharacterBoardsAndLeavesALiftThatPassesThroughTheFloor(t *testing.T) {
	onBothCourses(t, func(t *testing.T, c *course) {
		floor, p := c.floor(), c.person(xyz{})
		lift := c.span(xyz{-2, -1, -2}, xyz{2, -0.5, 2}, drift{Velocity: xyz{0, 2, 0}})
		p.walk(0, 0, 60)
		p.isAt(xyz{0, 1.5, 0}, skin)
		lift.Add(drift{Velocity: xyz{0, -2, 0}})
		p.walk(0, 0, 60)
		p.isAt(xyz{}, skin)
		assert.Equal(t, floor.ID(), p.Ground)
		assert.Zero(t, p.Carried)
	})
}

func TestACharacterThatIsPushedDownASlopeStaysOnIt(t *testing.T) {
	onBothCourses(t, func(t *testing.T, c *course) {
		c.ramp(xyz{-9, 9 * math.Tan(30*degree), 0}, -30*degree, 30)
		p := c.person(xyz{})
		p.walk(0, 0, 1)
		c.span(xyz{-3, -9, -3}, xyz{-1, 3, 3}, drift{Velocity: xyz{4, 0, 0}})
		p.walk(0, 0, 60)
		assert.InDelta(t, 3.4, p.feet()[0], skin)
	})
}

func TestAWallScrapesACharacterOffAPlatform(t *testing.T) {
	onBothCourses(t, func(t *testing.T, c *course) {
		c.span(xyz{2, 0.5, -5}, xyz{2.01, 3, 5})
		c.platform(drift{Velocity: xyz{3, 0, 0}})
		p := c.person(xyz{})
		p.walk(0, 0, 60)
		p.isAt(xyz{1.6, 0, 0}, skin)
		c.Step(90)
		assert.Less(t, p.feet()[1], -1.0)
	})
}

func TestAMoverPushesACharacterButNotThroughAWall(t *testing.T) {
	for _, speed := range []float64{1, 6, 20} {
		onBothCourses(t, func(t *testing.T, c *course) {
			c.floor()
			c.span(xyz{5, 0, -9}, xyz{5.01, 9, 9})
			c.span(xyz{-3, 0, -3}, xyz{-1, 3, 3}, drift{Velocity: xyz{speed, 0, 0}})
			p := c.person(xyz{})
			p.walk(0, 0, int(240/speed))
			p.isAt(xyz{3.4, 0, 0}, skin)
			for range int(400 / speed) {
				p.walk(0, 0, 1)
				require.Less(t, p.feet()[0], 4.6)
				require.Greater(t, p.feet()[1], 0.0)
			}
		})
	}
}

func TestAPressDoesNotPushACharacterThroughTheFloor(t *testing.T) {
	onBothCourses(t, func(t *testing.T, c *course) {
		c.span(xyz{-9, -0.01, -9}, xyz{9, 0, 9})
		c.span(xyz{-3, 2, -3}, xyz{3, 3, 3}, drift{Velocity: xyz{0, -2, 0}})
		p := c.person(xyz{0.3, 0, 0.2})
		for range 150 {
			c.Step(1)
			require.Greater(t, p.feet()[1], 0.0)
		}
	})
}

func TestARiderIsDrawnSmoothlyBetweenSteps(t *testing.T) {
	c := newCourse(t, false, worldtest.Config{FrameRate: 144})
	c.platform(drift{Velocity: xyz{2, 1, 0}}, transform.Interpolated{})
	p := c.person(xyz{})
	drawn, err := world.Service[*transform.Interpolator](c.World.World)
	require.NoError(t, err)
	p.Velocity[2] = 1
	c.Step(20)
	for range 100 {
		before := drawn.WorldPosition(p.Entity)
		c.Step(1)
		require.InDelta(t, 0, drawn.WorldPosition(p.Entity).Sub(before).Mul(144).Sub(xyz{2, 1, 1}).Len(), 1e-6)
	}
}

func TestAGroundThatIsSolidNoMoreCarriesNobody(t *testing.T) {
	for name, end := range map[string]func(ground, rider entity.Entity){
		"deactivated":   func(ground, _ entity.Entity) { ground.SetActive(false) },
		"no collider":   func(ground, _ entity.Entity) { entity.Remove[physics3d.Collider](ground) },
		"a sensor":      func(ground, _ entity.Entity) { entity.Get[physics3d.Collider](ground).Sensor = true },
		"another layer": func(ground, _ entity.Entity) { entity.Get[physics3d.Collider](ground).Mask = 2 },
		"picked up":     func(ground, rider entity.Entity) { require.NoError(t, ground.SetParent(rider)) },
	} {
		c := newCourse(t, false, worldtest.Config{})
		platform, p := c.platform(), c.person(xyz{})
		p.walk(0, 0, 2)
		end(platform, p.Entity)
		transform.Teleport(platform, xyz{100, 0, 0})
		c.Step(10)
		assert.Zero(t, p.feet()[0], name)
		assert.Negative(t, p.feet()[1], name)
	}
}

func TestAGroundThatLeapsDoesNotThrowItsRider(t *testing.T) {
	c := newCourse(t, false, worldtest.Config{})
	c.span(xyz{10, 0, -5}, xyz{11, 1, 5})
	platform, p := c.platform(), c.person(xyz{})
	p.walk(0, 0, 2)
	transform.Teleport(platform, xyz{-20, 29.9, 0})
	p.Velocity[1] = 3
	c.Step(60)
	p.isAt(xyz{-20, 30, 0}, skin)

	transform.Teleport(platform, xyz{0, -0.1, 0})
	p.walk(0, 0, 2)
	transform.Teleport(platform, xyz{100, -0.1, 0})
	c.Step(60)
	assert.InDelta(t, 9.6, p.feet()[0], skin, "a wall has scraped it off")
}
