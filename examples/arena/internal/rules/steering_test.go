package rules_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/arena/internal/arenatest"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/examples/arena/internal/rules"
)

func TestEnemiesHeadForThePlayerAndStopWhenThereIsNone(t *testing.T) {
	w := arenatest.New(t, &rules.Steering{})
	player := game.SpawnPlayer(w.World)
	drone := game.SpawnEnemy(w.World, game.Drone, mgl64.Vec3{10, 0, 0})
	body := entity.Get[game.Body](drone)

	w.Step(180)
	assert.InDelta(t, -entity.Get[game.Enemy](drone).Speed, body.Velocity.X(), 0.01)

	player.Destroy()
	w.Step(180)
	assert.InDelta(t, 0, body.Velocity.Len(), 0.01)
}

func TestAGunnerCirclesOnceItIsClose(t *testing.T) {
	w := arenatest.New(t, &rules.Steering{})
	game.SpawnPlayer(w.World)
	gunner := game.SpawnEnemy(w.World, game.Gunner, mgl64.Vec3{5, 0, 0})

	w.Step(180)

	velocity := entity.Get[game.Body](gunner).Velocity
	assert.InDelta(t, 0, velocity.X(), 0.01)
	assert.InDelta(t, entity.Get[game.Enemy](gunner).Speed, math.Abs(velocity.Z()), 0.01)
}
