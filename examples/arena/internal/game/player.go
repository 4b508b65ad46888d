package game

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

var (
	player = entity.NewPrefab(
		transform.Transform{}, transform.Interpolated{}, Tint{Color: Cyan},
		Player{Speed: 8.5, Recharge: world.Timer{Duration: 1.4, Elapsed: 1.4, Done: true}},
		Body{Radius: 0.55},
		Health{Current: 100, Max: 100},
		Armour{Value: 2},
		Weapon{Reload: world.Timer{Duration: 0.22}, Barrels: 2, Damage: 10, Speed: 20, Range: 10},
	)
	// PlayerModel is how the player's ship looks.
	PlayerModel = entity.NewPrefab(
		spike(0, -0.15, 0.85, 1.7, Neon(Ice)),
		part(transform.At(0, 0, 0.45), box(1.3, 0.08, 0.4, Neon(Ice))),
		spike(-0.68, 0.2, 0.36, 1.15, Neon(Cyan)),
		spike(0.68, 0.2, 0.36, 1.15, Neon(Cyan)),
		part(transform.At(0, 0.25, 0.2), ball(0.42, Neon(Steel))),
		part(transform.At(0, 0, 1.05).Rotated(mgl64.Vec3{1, 0, 0}, math.Pi/2),
			render.Mesh{Shape: renderer.Cone, Segments: 8, Diameter: 0.42, Height: 0.7, Material: Bright(Cyan)}),
		glow(Cyan, 4.6),
	)
)

// SpawnPlayer puts a fresh player in the middle of the arena.
func SpawnPlayer(w *world.World) entity.Entity {
	return w.Spawn(player, PlayerModel, healthBar(Green, 46, 44))
}
