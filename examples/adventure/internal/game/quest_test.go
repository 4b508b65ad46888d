package game

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/physics3d"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/system/tween"
	"github.com/orrery-ecs/orrery/world"
)

func (y yard) sensor(x float64, parts ...any) entity.Entity {
	return y.Spawn(append(parts, transform.At(x, 1, 0), physics3d.Collider{Shape: physics3d.Sphere, Diameter: 1, Sensor: true})...)
}

func (y yard) brazier(x float64, beacon bool) (flame entity.Entity) {
	flame = y.Spawn()
	flame.SetActive(false)
	y.sensor(x, Brazier{Flame: flame.ID(), Beacon: beacon})
	return flame
}

func TestOnlyTheHeroPicksUpTheKey(t *testing.T) {
	y := newYard(t, system.Func("quest", quest))
	key := y.sensor(5, Key{}, render.Model{Path: "key.glb"})
	guard, _ := y.post(0)
	transform.Teleport(guard, mgl64.Vec3{5, 0, 0})
	y.visit(-5, 0)
	require.True(t, key.Alive())
	guard.Destroy()

	y.visit(5, 0)

	assert.False(t, key.Alive())
	assert.True(t, y.state().HasKey)
	assert.Equal(t, 1, mixerOf(t, y.World).Played("key.wav"))
}

func TestTheDoorOpensOnlyWithTheKey(t *testing.T) {
	y := newYard(t, system.Func("quest", quest))
	sink := tween.MoveBy(up.Mul(-4), 0.1, tween.Linear)
	sink.Paused = true
	door := y.Spawn(transform.At(0, 0, 0), sink)
	y.sensor(5, Lock{Door: door.ID()})

	y.visit(5, 0)
	y.Step(10)
	assert.Zero(t, transform.WorldPosition(door).Y())
	assert.Contains(t, notice(y.World), "Locked")

	y.visit(0, 0)
	entity.Get[Hero](y.hero).HasKey = true
	y.visit(5, 0)
	y.Step(10)
	assert.Equal(t, -4.0, transform.WorldPosition(door).Y())
}

func TestTheLastFireToBeLitIsHome(t *testing.T) {
	y := newYard(t, system.Func("quest", quest))
	first := y.brazier(5, false)
	y.brazier(10, false)

	y.visit(5, 0)
	assert.True(t, first.Active())
	assert.InDelta(t, 5, y.state().Home.X(), 0.01)

	y.visit(10, 0)
	y.visit(5, 0)
	assert.InDelta(t, 10, y.state().Home.X(), 0.01)
}

func TestLightingTheBeaconWinsAndStopsEveryone(t *testing.T) {
	y := newYard(t, system.Func("quest", quest))
	require.NoError(t, y.AddScene(world.Scene{Name: Won, Enter: won}))
	y.brazier(5, true)
	guard, _ := y.post(10)
	entity.Get[physics3d.Character](guard).Velocity[0] = 3

	y.visit(5, 0)

	assert.Equal(t, Won, y.Scene())
	assert.True(t, playing(y.hero, "cheer"))
	assert.Zero(t, entity.Get[physics3d.Character](guard).Velocity.X())
}
