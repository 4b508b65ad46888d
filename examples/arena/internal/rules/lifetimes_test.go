package rules_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/arena/internal/arenatest"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/examples/arena/internal/rules"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

func TestWhatExpiresShrinksInItsLastSecond(t *testing.T) {
	w := arenatest.New(t, &rules.Lifetimes{})
	e := w.Spawn(transform.Transform{}.Scaled(1), game.Lifetime{Timer: world.Timer{Duration: 2}})
	place := entity.Get[transform.Transform](e)

	w.Step(50)
	assert.InDelta(t, 1, place.Scale.X(), 1e-9)
	w.Step(40)
	assert.InDelta(t, 0.5, place.Scale.X(), 1e-9)
	w.Step(30)
	assert.False(t, e.Alive())
}
