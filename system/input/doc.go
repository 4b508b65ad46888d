// Package input gives keys the names of what they do, so that systems ask for
// "jump" and players choose the key.
//
//	err := w.Use(input.Plugin(input.Bindings{
//		"jump": {renderer.KeySpace},
//		"fire": {renderer.KeyF, renderer.MouseLeft},
//	}))
//
// A system fetches the [*Actions] once, and asks in any phase:
//
//	func (s *Jumping) OnInitialize() (err error) {
//		s.actions, err = world.Service[*input.Actions](s.World())
//		return err
//	}
//
//	func (s *Jumping) OnFixedUpdate(dt float64) {
//		if s.actions.JustPressed("jump") {
//			s.jump()
//		}
//	}
//
// WASD and the arrows are bound from the start: read them with [Actions.Move], or
// give an entity a [Mover]. The cursor, the wheel and typing are in [world.Input].
//
// A gamepad's controls are bound as keys are, and [PadMoves] does that for the stock
// moves. [Actions.Value] and the Analog methods tell how far a stick or a trigger has
// gone, and [Actions.ForPad] tells players apart.
package input
