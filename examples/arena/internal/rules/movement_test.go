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

func TestABodyCoversItsVelocityInASecond(t *testing.T) {
	w := arenatest.New(t, &rules.Movement{})
	e := w.Spawn(transform.At(1, 0, 0), game.Body{Velocity: mgl64.Vec3{2, 0, 0}})

	w.Step(60)

	assert.InDelta(t, 3, game.Position(e).X(), 1e-9)
}
