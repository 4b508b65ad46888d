package rules

import (
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
)

const (
	ramDamage   = 25.0
	bounceSpeed = 7.0
)

// Contact settles what happens when an enemy touches the player: the enemy bounces
// off, and the player is hit or, in a dash, hits the enemy.
type Contact struct {
	system.Base
	radar *game.Radar
}

// OnInitialize fetches the radar.
func (s *Contact) OnInitialize() (err error) {
	s.radar, err = world.Service[*game.Radar](s.World())
	return err
}

// OnFixedUpdate emits game.Hit for each touch.
func (s *Contact) OnFixedUpdate(float64) {
	player := s.radar.Player()
	for e, enemy := range entity.Each[game.Enemy](s.radar.Enemies()) {
		// Asked for each enemy, since the one before may have killed the player.
		if !player.Alive() || !game.Touching(e, player) {
			continue
		}
		away, _ := game.Toward(game.Position(player), game.Position(e))
		entity.Get[game.Body](e).Velocity = away.Mul(bounceSpeed)

		blow := game.Blow{Target: player.ID(), Amount: enemy.Damage}
		if entity.Has[game.Dash](player) {
			blow = game.Blow{Target: e.ID(), Amount: ramDamage}
		}
		game.Hit.Emit(s.Events(), blow)
	}
}
