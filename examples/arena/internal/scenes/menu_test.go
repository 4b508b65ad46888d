package scenes_test

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/examples/arena/internal/arenatest"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/examples/arena/internal/scenes"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/world"
)

func TestAMenuMakesOneChoiceForEachPressAndReportsAFailure(t *testing.T) {
	made := 0
	w := arenatest.New(t, &scenes.Menu{Choices: []scenes.Choice{
		{Action: game.ActionStart, Do: func(*world.World) error { made++; return nil }},
		{Action: game.ActionQuit, Do: func(*world.World) error { return errors.New("no way out") }},
	}})

	w.Press(renderer.KeyEnter)
	w.Step(5)
	assert.Equal(t, 1, made)

	assert.ErrorContains(t, w.CatchErrors(func() { w.Tap(renderer.KeyQ) }), "no way out")
}
