package rules

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/transform"
)

// elbowRoom is the gap between enemies, which spreads a crowd out.
const elbowRoom = 0.7

// Collisions keeps fighters inside the arena and out of obstacles, and enemies out
// of each other.
type Collisions struct {
	system.Base
	enemies, obstacles *entity.Set
}

// Query selects the fighters.
func (*Collisions) Query() entity.Query {
	return entity.Query{
		Required: entity.Types(game.Body{}, transform.Transform{}),
		Excluded: entity.Types(game.Shot{}),
	}
}

// OnInitialize tracks what fighters bump into.
func (s *Collisions) OnInitialize() error {
	s.enemies = s.Track(game.With(game.Enemy{}, game.Body{}, transform.Transform{}))
	s.obstacles = s.Track(game.With(game.Obstacle{}, transform.Transform{}))
	return nil
}

// OnFixedUpdate compares every pair, which is quick enough for a few dozen fighters.
func (s *Collisions) OnFixedUpdate(float64) {
	for body, place := range entity.Each2[game.Body, transform.Transform](s.enemies) {
		for other, otherPlace := range entity.Each2[game.Body, transform.Transform](s.enemies) {
			if other != body {
				// The smaller of the two gives way more.
				reach := body.Radius + other.Radius + elbowRoom
				pushOut(place, otherPlace.Position, reach, other.Radius/reach)
			}
		}
	}
	for body, place := range entity.Each2[game.Body, transform.Transform](s.Entities()) {
		for obstacle, at := range entity.Each2[game.Obstacle, transform.Transform](s.obstacles) {
			pushOut(place, at.Position, body.Radius+obstacle.Radius, 1)
		}
		if limit := game.ArenaRadius - body.Radius; place.Position.Len() > limit {
			place.Position = place.Position.Normalize().Mul(limit)
		}
	}
}

// pushOut moves place a share of the way out of a circle.
func pushOut(place *transform.Transform, center mgl64.Vec3, radius, share float64) {
	if away, distance := game.Toward(center, place.Position); distance < radius {
		place.Translate(away.Mul((radius - distance) * share))
	}
}
