package rules

import (
	"math"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/transform"
)

// Portals widens each portal, and then turns it into its enemy.
type Portals struct{ system.Base }

// Query selects the portals.
func (*Portals) Query() entity.Query { return game.With(game.Portal{}, transform.Transform{}) }

// OnFixedUpdate counts each portal down.
func (s *Portals) OnFixedUpdate(dt float64) {
	for e, portal := range entity.Each[game.Portal](s.Entities()) {
		place := entity.Get[transform.Transform](e)
		if portal.Timer.Tick(dt) == 0 {
			place.SetScale(math.Sqrt(portal.Timer.Progress()))
			continue
		}
		enemy := game.SpawnEnemy(s.World(), portal.Kind, place.Position)
		entity.Get[game.Enemy](enemy).Speed *= portal.Haste
		health := entity.Get[game.Health](enemy)
		health.Max *= portal.Toughness
		health.Current = health.Max
		e.Destroy()
	}
}
