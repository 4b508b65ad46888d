package view

import (
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/world"
)

const (
	margin     = 28.0
	gaugeWidth = 190.0
)

// SpawnHUD lays out what [HUD] fills in. The top left corner is left to the statistics.
func SpawnHUD(w *world.World) {
	readout := func(of Reading, format string, size float64, color renderer.Color, at renderer.Anchor) {
		w.Spawn(Readout{Of: of, Format: format}, render.Text{Size: size, Color: color, Font: renderer.FontBold, Shadow: true, Anchor: at})
	}
	readout(readWave, "WAVE %.0f", 16, game.Cyan, renderer.AtScreen(renderer.TopRight, -margin, 22))
	readout(readScore, "%.0f", 48, game.Ice, renderer.AtScreen(renderer.TopRight, -margin, 40))
	readout(readBest, "BEST %.0f", 14, game.Mist, renderer.AtScreen(renderer.TopRight, -margin, 98))
	readout(readBarrels, "GUNS %.0f", 16, game.Ice, renderer.AtScreen(renderer.BottomRight, -margin, -50))
	readout(readArmour, "ARMOUR %.0f", 16, game.Ice, renderer.AtScreen(renderer.BottomRight, -margin, -24))

	w.Spawn(render.Rect{Width: gaugeWidth + 78, Height: 66, CornerRadius: 10, Color: game.Night, Transparency: 0.25, Anchor: renderer.AtScreen(renderer.BottomLeft, margin-14, -13)})
	gauge := func(of Reading, label string, color renderer.Color, y float64) {
		w.Spawn(render.Text{Text: label, Size: 14, Color: game.Ice, Font: renderer.FontBold, Shadow: true, Anchor: renderer.AtScreen(renderer.BottomLeft, margin, y+3)})
		at := renderer.AtScreen(renderer.BottomLeft, margin+50, y)
		w.Spawn(render.Rect{Width: gaugeWidth, Height: 10, CornerRadius: 5, Color: game.Steel, Transparency: 0.4, Anchor: at})
		w.Spawn(Gauge{Of: of, Width: gaugeWidth}, render.Rect{Height: 10, CornerRadius: 5, Color: color, Anchor: at, Layer: 1})
	}
	gauge(readHull, "HULL", game.Green, -54)
	gauge(readDash, "DASH", game.Cyan, -28)
}
