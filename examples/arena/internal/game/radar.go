package game

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/world"
)

// Radar is the service that finds the fighters. It holds only sets, so its
// answers stay true across restarts.
type Radar struct{ players, enemies *entity.Set }

func newRadar(w *world.World) *Radar {
	return &Radar{players: w.Track(With(Player{})), enemies: w.Track(With(Enemy{}))}
}

// Player returns the player, or the zero Entity if there is none.
func (r *Radar) Player() entity.Entity { return r.players.First() }

// Enemies returns the live set of enemies.
func (r *Radar) Enemies() *entity.Set { return r.enemies }

// Targets returns whom a shot can hurt: the player if it is hostile, or else the enemies.
func (r *Radar) Targets(hostile bool) *entity.Set {
	if hostile {
		return r.players
	}
	return r.enemies
}

// Nearest returns the member of set that is closest to a place, or the zero Entity
// if none is within reach.
func Nearest(set *entity.Set, to mgl64.Vec3, reach float64) (nearest entity.Entity) {
	for e := range set.All() {
		if distance := Position(e).Sub(to).Len(); distance <= reach {
			nearest, reach = e, distance
		}
	}
	return nearest
}

// With returns the query for entities that have all these components.
func With(components ...any) entity.Query {
	return entity.Query{Required: entity.Types(components...)}
}

// Single returns the T of a set's only member, or the zero T if the set is empty.
func Single[T any](set *entity.Set) (value T) {
	if found := entity.Get[T](set.First()); found != nil {
		value = *found
	}
	return value
}
