package physics3d_test

import (
	"bytes"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/physics3d"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/save"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func filmed(t *testing.T, meshes bool) *course {
	return newCourse(t, meshes, worldtest.Config{Plugins: []world.Plugin{render.Plugin()}})
}

func (c *course) eye() xyz { return c.Mock.Camera().Position }

func TestACameraDucksInFrontOfAWallAtOnceAndGlidesBack(t *testing.T) {
	for _, orbits := range []bool{false, true} {
		c := filmed(t, orbits)
		c.floor()
		p := c.person(xyz{})
		c.person(xyz{0, 0, 1})
		camera := c.Spawn(physics3d.SpringArm{}, render.Follow{Target: p.ID(), Offset: xyz{0, 0, 6}})
		if orbits {
			camera.Add(render.Orbit{Target: p.ID(), Distance: 6})
		}
		c.Step(3)
		assert.InDelta(t, 6, c.eye()[2], 1e-9)

		wall := c.wall(xyz{0, 0, 3}, math.Pi)
		c.Step(1)
		assert.InDelta(t, 2.75, c.eye()[2], 1e-6)
		assert.InDelta(t, 2.75, render.CameraPose(c.World.World).Position[2], 1e-6)
		assert.Zero(t, testing.AllocsPerRun(20, func() { _ = c.Simulate(tick) }))

		entity.Get[physics3d.SpringArm](camera).Mask = 2
		c.Step(12)
		assert.InDelta(t, 6-3.25/math.E, c.eye()[2], 1e-6)

		var file bytes.Buffer
		require.NoError(t, save.Write(c.World.World, &file))
		loaded := filmed(t, orbits)
		require.NoError(t, save.Read(loaded.World.World, &file))
		loaded.Step(5)
		worldtest.CheckRewind(t, c.World.World)
		c.Step(5)
		assert.Equal(t, c.eye(), loaded.eye())

		wall.Destroy()
		c.Step(200)
		assert.InDelta(t, 6, c.eye()[2], 1e-9)
	}
}

func TestACameraThatTrailsThroughAJunkyardIsNeverInAnything(t *testing.T) {
	for seed := range uint64(4) {
		c := filmed(t, seed%2 == 0)
		c.junkyard(seed)
		c.roam()
		space, err := world.Service[*physics3d.Space](c.World.World)
		require.NoError(t, err)
		p := c.person(xyz{0, 4, 0})
		c.Spawn(physics3d.SpringArm{}, render.Orbit{Target: p.ID(), TargetOffset: xyz{0.6, 0.6, 0}, Lag: 0.2, Distance: 7, Pitch: -0.1, AutoRotate: 2})
		for range 400 {
			c.Step(1)
			require.Empty(t, space.InSphere(c.eye(), 0.2, physics3d.Filter{Except: p.Entity}), "seed %d, frame %d", seed, c.Frame())
		}
	}
}

func TestACameraLeavesATargetThatLiesOnTheFloor(t *testing.T) {
	c := filmed(t, true)
	c.floor()
	c.Spawn(physics3d.SpringArm{}, render.Follow{Target: c.Spawn(transform.At(0, 0, 0)).ID(), Offset: xyz{0, 3, 4}})
	c.Step(1)
	assert.Equal(t, xyz{0, 3, 4}, c.eye())
}

func TestABadSpringArmIsReportedOnceAndDoesNothing(t *testing.T) {
	c := filmed(t, false)
	c.wall(xyz{0, 0, 3}, math.Pi)
	c.Spawn(physics3d.SpringArm{Radius: -1}, render.Orbit{Distance: 6})
	assert.ErrorContains(t, c.CatchErrors(func() { c.Step(1) }), "Radius is -1")
	c.Step(3)
	assert.Equal(t, xyz{0, 0, 6}, c.eye())
}
