package scenes

import (
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/audio"
	"github.com/orrery-ecs/orrery/system/ui"
	"github.com/orrery-ecs/orrery/world"
)

// theme is the look of every menu, and of the HUD.
var theme = ui.Theme{Text: game.Ice, Panel: game.Night, Control: game.Night.Lerp(game.Steel, 0.6), Accent: game.Cyan, Font: renderer.FontBold}

// back is the keys that close a menu.
var back = []renderer.Key{renderer.KeyEscape, renderer.KeyP, renderer.PadEast, renderer.PadStart}

// spawnMenu dims the game, and puts a column of widgets in the middle.
func spawnMenu(w *world.World, widgets ...any) {
	w.Spawn(ui.Menu(widgets...), ui.Size{Width: 440})
}

// button returns a button that does something, and that the keys click wherever the focus is.
func button(w *world.World, label string, do func(*world.World) error, keys ...renderer.Key) ui.Button {
	ui.OnClick(w, label, func() error {
		audio.Play(w, audio.Sound("click.wav")).Add(world.Persistent{}) // It outlasts the menu.
		return do(w)
	})
	return ui.Button{Label: label, Keys: keys}
}

func caption(text string, size float64, color renderer.Color) ui.Label {
	return ui.Label{Text: text, Size: size, Color: color, Align: ui.Center, Shadow: true}
}

// hint is a key cap, with its meaning below.
func hint(key, does string) *entity.Prefab {
	keyCap := ui.Panel{Color: game.Steel, Padding: new(5.0)}.With(caption(key, 14, game.Ice))
	return ui.Panel{Plain: true, Gap: new(4.0)}.With(keyCap, caption(does, 14, game.Mist))
}

// spread is a row with its widgets in the middle.
var spread = ui.Panel{Row: true, Plain: true, Justify: ui.Center, Gap: new(22.0)}

func newGame(w *world.World) error { return w.SwitchScene(Play) }

func toTitle(w *world.World) error { return w.SwitchScene(Title) }

func toSettings(w *world.World) error { return w.PushScene(Settings) }
