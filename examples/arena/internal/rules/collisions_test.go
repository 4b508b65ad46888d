package rules_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/examples/arena/internal/arenatest"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/examples/arena/internal/rules"
	"github.com/orrery-ecs/orrery/system/transform"
)

func TestFightersStayInTheArenaButShotsLeaveIt(t *testing.T) {
	w := arenatest.New(t, &rules.Collisions{})
	fighter := w.Spawn(transform.At(20, 0, 0), game.Body{Radius: 1})
	shot := w.Spawn(transform.At(20, 0, 0), game.Body{Radius: 1}, game.Shot{})

	w.Step(1)

	assert.InDelta(t, game.ArenaRadius-1, game.Position(fighter).X(), 1e-9)
	assert.InDelta(t, 20, game.Position(shot).X(), 1e-9)
}

func TestObstaclesPushFightersOut(t *testing.T) {
	w := arenatest.New(t, &rules.Collisions{})
	w.Spawn(transform.At(5, 0, 0), game.Obstacle{Radius: 1})
	fighter := w.Spawn(transform.At(4.5, 0, 0), game.Body{Radius: 0.5})

	w.Step(1)

	assert.InDelta(t, 3.5, game.Position(fighter).X(), 1e-9)
}

func TestEnemiesOnOneSpotPartAndTheSmallerGivesWay(t *testing.T) {
	w := arenatest.New(t, &rules.Collisions{})
	brute := game.SpawnEnemy(w.World, game.Brute, mgl64.Vec3{})
	drone := game.SpawnEnemy(w.World, game.Drone, mgl64.Vec3{})

	w.Step(10)

	assert.False(t, game.Touching(brute, drone))
	assert.Greater(t, game.Position(drone).Len(), game.Position(brute).Len())
}
