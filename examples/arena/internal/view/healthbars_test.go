package view_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/arena/internal/arenatest"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/examples/arena/internal/view"
	"github.com/orrery-ecs/orrery/system/render"
)

func TestAHealthBarShowsTheShareLeftAndEndsWithItsOwner(t *testing.T) {
	w := arenatest.New(t, &view.HealthBars{})
	owner := w.Spawn(game.Health{Current: 5, Max: 20})
	w.Spawn(game.HealthBar{Width: 40}, render.Rect{Height: 4}, entity.ChildOf(owner))

	w.Step(1)
	assert.Equal(t, 10.0, w.Mock.Rects()[0].Spec.Width)

	owner.Destroy()
	assert.Empty(t, w.Mock.Rects())
}

func TestEveryFighterHasAHealthBar(t *testing.T) {
	w := arenatest.New(t)

	game.SpawnPlayer(w.World)
	for _, kind := range []game.EnemyKind{game.Drone, game.Dart, game.Brute, game.Gunner} {
		game.SpawnEnemy(w.World, kind, mgl64.Vec3{})
	}

	assert.Len(t, arenatest.All[game.HealthBar](w), 5)
}
