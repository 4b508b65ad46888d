package rules

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

// Shots ends each shot at the first thing it meets: a target, an obstacle or the rim.
type Shots struct {
	system.Base
	radar     *game.Radar
	obstacles *entity.Set
}

// Query selects the shots in flight.
func (*Shots) Query() entity.Query {
	return game.With(game.Shot{}, game.Body{}, transform.Transform{})
}

// OnInitialize finds what shots can meet.
func (s *Shots) OnInitialize() (err error) {
	s.obstacles = s.Track(game.With(game.Obstacle{}, transform.Transform{}))
	s.radar, err = world.Service[*game.Radar](s.World())
	return err
}

// OnFixedUpdate emits game.Hit for each shot that lands.
func (s *Shots) OnFixedUpdate(float64) {
	for e, shot := range entity.Each[game.Shot](s.Entities()) {
		if s.blocked(game.Position(e)) {
			e.Destroy()
			continue
		}
		for target := range s.radar.Targets(shot.Hostile).All() {
			if game.Touching(e, target) {
				game.Hit.Emit(s.Events(), game.Blow{Target: target.ID(), Amount: shot.Damage})
				e.Destroy()
				break
			}
		}
	}
}

func (s *Shots) blocked(at mgl64.Vec3) bool {
	for obstacle, place := range entity.Each2[game.Obstacle, transform.Transform](s.obstacles) {
		if at.Sub(place.Position).Len() < obstacle.Radius {
			return true
		}
	}
	return at.Len() > game.ArenaRadius
}
