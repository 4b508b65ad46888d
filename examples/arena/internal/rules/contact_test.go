package rules_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/arena/internal/arenatest"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/examples/arena/internal/rules"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func TestATouchingEnemyHitsThePlayerAndBouncesOff(t *testing.T) {
	w := arenatest.New(t, &rules.Contact{})
	hits := worldtest.Collect(w, game.Hit)
	player := game.SpawnPlayer(w.World)
	drone := game.SpawnEnemy(w.World, game.Drone, mgl64.Vec3{1, 0, 0})
	game.SpawnEnemy(w.World, game.Drone, mgl64.Vec3{-2, 0, 0})

	w.Step(1)

	assert.Equal(t, []game.Blow{{Target: player.ID(), Amount: 12}}, *hits)
	assert.Positive(t, entity.Get[game.Body](drone).Velocity.X())
}

func TestADashingPlayerRamsEnemies(t *testing.T) {
	w := arenatest.New(t, &rules.Contact{})
	hits := worldtest.Collect(w, game.Hit)
	game.SpawnPlayer(w.World).Add(game.Dash{})
	drone := game.SpawnEnemy(w.World, game.Drone, mgl64.Vec3{1, 0, 0})

	w.Step(1)

	assert.Equal(t, []game.Blow{{Target: drone.ID(), Amount: 25}}, *hits)
}

func TestADeadPlayerIsNotHitAgain(t *testing.T) {
	w := arenatest.New(t, &rules.Contact{})
	hits := worldtest.Collect(w, game.Hit)
	player := game.SpawnPlayer(w.World)
	game.Hit.On(w.Events(), func(game.Blow) { player.Destroy() })
	game.SpawnEnemy(w.World, game.Drone, mgl64.Vec3{1, 0, 0})
	game.SpawnEnemy(w.World, game.Drone, mgl64.Vec3{-1, 0, 0})

	w.Step(1)

	assert.Len(t, *hits, 1)
}
