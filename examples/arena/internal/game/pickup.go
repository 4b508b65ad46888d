package game

import (
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

const (
	magnetRange = 3.2
	magnetPull  = 45.0
	pickupReach = 0.8
)

// Pickup is an aspect, a component with behaviour of its own: it flies to a player
// who comes near, and announces [Collected] on arriving. system.Aspect drives it.
type Pickup struct {
	Kind PickupKind
	// Speed is 0 until the player has come near. From then on it only grows.
	Speed float64
}

// OnFixedUpdate is called for each pickup in each fixed step.
func (p *Pickup) OnFixedUpdate(self system.Self, dt float64) {
	radar, err := world.Service[*Radar](self.World())
	if err != nil {
		self.World().Report(world.LevelError, "pickup.radar", "%w", err)
		return
	}
	player := radar.Player()
	if !player.Alive() {
		return
	}

	place := entity.Get[transform.Transform](self.Entity())
	direction, distance := Toward(place.Position, Position(player))
	switch {
	case distance < pickupReach:
		Collected.Emit(self.Events(), Collection{By: player.ID(), Kind: p.Kind})
		self.Entity().Destroy()
	case distance < magnetRange || p.Speed > 0:
		p.Speed += magnetPull * dt
		place.Translate(direction.Mul(min(p.Speed*dt, distance)))
	}
}
