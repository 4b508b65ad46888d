package game

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/system/tween"
	"github.com/orrery-ecs/orrery/world"
)

// PickupKind names a kind of pickup.
type PickupKind string

// The kinds of pickup.
const (
	// Gem scores points.
	Gem PickupKind = "gem"
	// Repair gives back health.
	Repair PickupKind = "repair"
	// Plating adds armour.
	Plating PickupKind = "plating"
	// Firepower adds a barrel to the weapon.
	Firepower PickupKind = "firepower"
)

var (
	turning = tween.Spin(Up, 3)
	halo    = part(transform.At(0, deckY+0.1, 0), ring(1.3, 0.06, Bright(Green)))

	// All that is good to touch is green.
	pickupModels = map[PickupKind]*entity.Prefab{
		Gem: entity.NewPrefab(
			part(transform.Transform{}.Rotated(mgl64.Vec3{1, 0, 1}, 0.96), box(0.32, 0.32, 0.32, Neon(Green)), turning),
			glow(Green, 1.6),
		),
		Repair: entity.NewPrefab(
			part(transform.Transform{}, box(0.85, 0.26, 0.26, Neon(Green)), turning),
			part(transform.Transform{}, box(0.26, 0.26, 0.85, Neon(Green)), turning),
			halo, glow(Green, 3),
		),
		Plating: entity.NewPrefab(
			part(transform.Transform{}.Rotated(mgl64.Vec3{1, 0, 0}, 1), drum(0.85, 0.16, Neon(Ice)), turning),
			halo, glow(Green, 3),
		),
		Firepower: entity.NewPrefab(
			spike(-0.28, 0.1, 0.28, 0.7, Neon(Green)), spike(0, -0.1, 0.28, 0.8, Neon(Ice)), spike(0.28, 0.1, 0.28, 0.7, Neon(Green)),
			halo, glow(Green, 3),
		),
	}
)

// SpawnPickup leaves a pickup lying for ten seconds.
func SpawnPickup(w *world.World, kind PickupKind, at mgl64.Vec3) entity.Entity {
	return w.Spawn(pickupModels[kind],
		Pickup{Kind: kind}, Lifetime{Timer: world.Timer{Duration: 10}},
		transform.Transform{Position: at}, transform.Interpolated{},
	)
}
