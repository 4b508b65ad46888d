package game

import (
	"errors"

	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/input"
	"github.com/orrery-ecs/orrery/system/particles"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/world"
)

// The actions that keys are bound to, beside the stock ones for moving.
const (
	ActionDash    = "dash"
	ActionStart   = "start"
	ActionPause   = "pause"
	ActionRestart = "restart"
	ActionQuit    = "quit"
	ActionSave    = "save"
	ActionLoad    = "load"
	ActionRewind  = "rewind"
)

// Plugin mounts what every scene needs: drawing, the key bindings, the components'
// names and the [Radar].
func Plugin() world.Plugin {
	return world.Plugin{
		Name: "arena",
		Requires: []world.Plugin{
			render.Plugin(),
			particles.Plugin(),
			input.Plugin(input.Bindings{
				ActionDash:    {renderer.KeySpace, renderer.KeyLeftShift},
				ActionStart:   {renderer.KeyEnter, renderer.KeyNumpadEnter},
				ActionPause:   {renderer.KeyEscape, renderer.KeyP},
				ActionRestart: {renderer.KeyR},
				ActionQuit:    {renderer.KeyQ},
				ActionSave:    {renderer.KeyF5},
				ActionLoad:    {renderer.KeyF9},
				ActionRewind:  {renderer.KeyZ, renderer.KeyBackspace},
			}),
		},
		Mount: func(w *world.World) error {
			return errors.Join(register(w.Store()), world.Provide(w, newRadar(w)))
		},
	}
}
