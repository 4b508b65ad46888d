package game

import (
	"errors"

	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/audio"
	"github.com/orrery-ecs/orrery/system/input"
	"github.com/orrery-ecs/orrery/system/particles"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/tween"
	"github.com/orrery-ecs/orrery/system/ui"
	"github.com/orrery-ecs/orrery/world"
)

// The actions that keys are bound to, beside the stock ones for moving.
const (
	ActionDash    = "dash"
	ActionPause   = "pause"
	ActionRestart = "restart"
	ActionSave    = "save"
	ActionLoad    = "load"
	ActionRewind  = "rewind"
)

// Plugin mounts what every scene needs: the stock plugins, the key bindings, the components'
// names and the [Radar].
func Plugin() world.Plugin {
	return world.Plugin{
		Name: "arena",
		Requires: []world.Plugin{
			render.Plugin(), ui.Plugin(), particles.Plugin(), tween.Plugin(), audio.Plugin(),
			input.Plugin(input.PadMoves(), input.Bindings{
				ActionDash:    {renderer.KeySpace, renderer.KeyLeftShift, renderer.PadSouth},
				ActionPause:   {renderer.KeyEscape, renderer.KeyP, renderer.PadStart},
				ActionRestart: {renderer.KeyR},
				ActionSave:    {renderer.KeyF5},
				ActionLoad:    {renderer.KeyF9},
				ActionRewind:  {renderer.KeyZ, renderer.KeyBackspace, renderer.PadLeftBumper},
			}),
		},
		Mount: func(w *world.World) error {
			return errors.Join(register(w.Store()), world.Provide(w, newRadar(w)))
		},
	}
}
