package view_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/arena/internal/arenatest"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/examples/arena/internal/view"
	"github.com/orrery-ecs/orrery/system/ui"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func gauge(w *worldtest.World, tag string) float64 {
	return entity.Get[ui.Bar](ui.Find(w.World, tag)).Value
}

func TestTheHUDShowsHowTheGameStands(t *testing.T) {
	w := arenatest.New(t, &view.HUD{})
	view.SpawnHUD(w.World)
	w.Spawn(game.Score{Points: 120}, game.Waves{Number: 3}, game.Record{Best: 900})
	player := w.Spawn(game.Player{}, game.Health{Current: 50, Max: 100}, game.Armour{Value: 4}, game.Weapon{Barrels: 5})

	w.Step(1)
	assert.Subset(t, arenatest.Texts(w), []string{"120", "WAVE 3", "BEST 900", "ARMOUR 4", "GUNS 5"})
	assert.Equal(t, 0.5, gauge(w, "hull"))

	player.Destroy()
	w.Step(1)
	assert.Zero(t, gauge(w, "hull"))
	assert.Zero(t, gauge(w, "dash"))
}

func TestANewPlayersDashGaugeIsFull(t *testing.T) {
	w := arenatest.New(t, &view.HUD{})
	view.SpawnHUD(w.World)
	game.SpawnPlayer(w.World)

	w.Step(1)

	assert.Equal(t, 1.0, gauge(w, "dash"))
}
