package scenes

import (
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/world"
)

// menuLayer is above the HUD.
const menuLayer = 10

// caption writes a centred line, dy points below the middle of the screen.
func caption(w *world.World, text string, size float64, color renderer.Color, dy float64) {
	w.Spawn(render.Text{
		Text: text, Size: size, Color: color, Font: renderer.FontBold,
		Anchor: renderer.AtScreen(renderer.Center, 0, dy), Layer: menuLayer + 2,
	})
}

// panel dims the game, and lays a band with coloured edges across it.
func panel(w *world.World, height float64, edge renderer.Color) {
	const wide = 16384
	middle := renderer.AtScreen(renderer.Center, 0, 0)
	w.Spawn(render.Rect{Width: wide, Height: wide, Color: game.Night, Transparency: 0.55, Anchor: middle, Layer: menuLayer})
	w.Spawn(render.Rect{Width: wide, Height: height, Color: game.Night, Transparency: 0.15, Anchor: middle, Layer: menuLayer})
	for _, dy := range []float64{-height / 2, height / 2} {
		w.Spawn(render.Rect{Width: wide, Height: 2, Color: edge, Anchor: renderer.AtScreen(renderer.Center, 0, dy), Layer: menuLayer})
	}
}

// hint is a key and what it does.
type hint struct{ key, does string }

// hints draws a centred row of key caps, each with its meaning below.
func hints(w *world.World, dy float64, row ...hint) {
	const spacing = 130
	for i, h := range row {
		dx := spacing * (float64(i) - float64(len(row)-1)/2)
		at := renderer.AtScreen(renderer.Center, dx, dy)
		w.Spawn(render.Rect{Width: 24 + 11*float64(len(h.key)), Height: 30, CornerRadius: 7, Color: game.Steel, Anchor: at, Layer: menuLayer + 1})
		w.Spawn(render.Text{Text: h.key, Size: 15, Color: game.Ice, Font: renderer.FontBold, Anchor: at, Layer: menuLayer + 2})
		w.Spawn(render.Text{Text: h.does, Size: 15, Color: game.Mist, Shadow: true, Anchor: renderer.AtScreen(renderer.Center, dx, dy+32), Layer: menuLayer + 2})
	}
}
