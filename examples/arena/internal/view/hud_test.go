package view_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/examples/arena/internal/arenatest"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/examples/arena/internal/view"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func gaugeWidth(w *worldtest.World, color renderer.Color) float64 {
	rects := w.Mock.Rects()
	return rects[slices.IndexFunc(rects, func(r mock.Rect) bool { return r.Spec.Color == color })].Spec.Width
}

func TestTheHUDShowsHowTheGameStands(t *testing.T) {
	w := arenatest.New(t, &view.HUD{})
	view.SpawnHUD(w.World)
	w.Spawn(game.Score{Points: 120}, game.Waves{Number: 3}, game.Record{Best: 900})
	player := w.Spawn(game.Player{}, game.Health{Current: 50, Max: 100}, game.Armour{Value: 4}, game.Weapon{Barrels: 5})

	w.Step(1)
	assert.Subset(t, arenatest.Texts(w), []string{"120", "WAVE 3", "BEST 900", "ARMOUR 4", "GUNS 5"})
	assert.Equal(t, 95.0, gaugeWidth(w, game.Green))

	player.Destroy()
	w.Step(1)
	assert.Zero(t, gaugeWidth(w, game.Green))
	assert.Zero(t, gaugeWidth(w, game.Cyan))
}

func TestANewPlayersDashGaugeIsFull(t *testing.T) {
	w := arenatest.New(t, &view.HUD{})
	view.SpawnHUD(w.World)
	game.SpawnPlayer(w.World)

	w.Step(1)

	assert.Equal(t, 190.0, gaugeWidth(w, game.Cyan))
}
