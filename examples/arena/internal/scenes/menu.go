package scenes

import (
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/input"
	"github.com/orrery-ecs/orrery/world"
)

// Choice is what an action does in a scene.
type Choice struct {
	Action string
	Do     func(w *world.World) error
}

// Menu makes the first of its choices whose key has just been pressed.
type Menu struct {
	system.Base
	// Scene tells this menu from those of the other scenes on the stack.
	Scene   string
	Choices []Choice

	actions *input.Actions
}

// Options names the system after its scene.
func (s *Menu) Options() []world.SystemOption {
	return []world.SystemOption{world.Named("Menu: " + s.Scene)}
}

// OnInitialize fetches the key bindings.
func (s *Menu) OnInitialize() (err error) {
	s.actions, err = world.Service[*input.Actions](s.World())
	return err
}

// OnUpdate reads the keys.
func (s *Menu) OnUpdate(float64) {
	for _, choice := range s.Choices {
		if s.actions.JustPressed(choice.Action) {
			if err := choice.Do(s.World()); err != nil {
				s.Report(world.LevelError, "menu.choice", "%s: %w", choice.Action, err)
			}
			return
		}
	}
}

func newGame(w *world.World) error { return w.SwitchScene(Play) }

func toTitle(w *world.World) error { return w.SwitchScene(Title) }
