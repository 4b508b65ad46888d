package view_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/arena/internal/arenatest"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/examples/arena/internal/view"
	"github.com/orrery-ecs/orrery/system/transform"
)

func TestASpinTurnsAtItsSpeed(t *testing.T) {
	w := arenatest.New(t, &view.Spinning{})
	e := w.Spawn(transform.Transform{}, game.Spin{Axis: game.Up, Speed: math.Pi / 2})

	w.Step(60)

	assert.InDelta(t, -1, entity.Get[transform.Transform](e).Forward().X(), 1e-9)
}
