package rules

import (
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/input"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

const (
	playerAgility = 12.0
	dashSpeed     = 26.0
	dashSeconds   = 0.22
)

// Controls turns the keys into the player's velocity.
type Controls struct {
	system.Base
	actions *input.Actions
}

// Query selects the player.
func (*Controls) Query() entity.Query {
	return game.With(game.Player{}, game.Body{}, transform.Transform{})
}

// OnInitialize fetches the key bindings.
func (s *Controls) OnInitialize() (err error) {
	s.actions, err = world.Service[*input.Actions](s.World())
	return err
}

// OnFixedUpdate steers, or starts a dash, which cannot be steered.
func (s *Controls) OnFixedUpdate(dt float64) {
	for e, player := range entity.Each[game.Player](s.Entities()) {
		player.Recharge.Tick(dt)
		if dash := entity.Get[game.Dash](e); dash != nil && dash.Timer.Tick(dt) == 0 {
			continue
		}
		entity.Remove[game.Dash](e)

		body, place := entity.Get[game.Body](e), entity.Get[transform.Transform](e)
		move := s.actions.Move()
		body.Velocity = game.Ease(body.Velocity, move.Mul(player.Speed), playerAgility*dt)
		if move.Len() > 0 {
			place.Face(body.Velocity)
		}

		if player.Recharge.Done && (s.actions.Held(game.ActionDash) || s.actions.JustPressed(game.ActionDash)) {
			place.Face(move)
			body.Velocity = place.Forward().Mul(dashSpeed)
			player.Recharge.Reset()
			entity.Add(e, game.Dash{Timer: world.Timer{Duration: dashSeconds}})
			game.Dashed.Emit(s.Events(), e.ID())
		}
	}
}
