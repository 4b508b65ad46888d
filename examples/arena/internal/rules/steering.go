package rules

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

const enemyAgility = 2.5

// Steering turns enemies toward the player. With no player they drift to a stop.
type Steering struct {
	system.Base
	radar *game.Radar
}

// Query selects the enemies.
func (*Steering) Query() entity.Query {
	return game.With(game.Enemy{}, game.Body{}, transform.Transform{})
}

// OnInitialize fetches the radar.
func (s *Steering) OnInitialize() (err error) {
	s.radar, err = world.Service[*game.Radar](s.World())
	return err
}

// OnFixedUpdate eases each enemy's velocity toward the one it wants.
func (s *Steering) OnFixedUpdate(dt float64) {
	player := s.radar.Player()
	for e, enemy := range entity.Each[game.Enemy](s.Entities()) {
		var wanted mgl64.Vec3
		if player.Alive() {
			place := entity.Get[transform.Transform](e)
			direction, distance := game.Toward(place.Position, game.Position(player))
			place.Face(direction)
			if distance < enemy.Standoff {
				direction = place.Right()
			}
			wanted = direction.Mul(enemy.Speed)
		}
		body := entity.Get[game.Body](e)
		body.Velocity = game.Ease(body.Velocity, wanted, enemyAgility*dt)
	}
}
