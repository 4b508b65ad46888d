package game

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

var (
	bolt = entity.NewPrefab(
		part(box(0.12, 0.12, 0.9, Bright(Cyan.Lerp(Ice, 0.6)))),
		glow(Cyan.Lerp(Night, 0.3), 1.9),
	)
	orb = entity.NewPrefab(
		part(ball(0.42, Bright(renderer.Hex(0xf3c6ff)))),
		glow(Violet, 2.4),
	)
)

// SpawnShot sets a shot flying.
func SpawnShot(w *world.World, shot Shot, from, velocity mgl64.Vec3) entity.Entity {
	look := bolt
	if shot.Hostile {
		look = orb
	}
	place := transform.Transform{Position: from}
	place.Face(velocity)
	return w.Spawn(shot, look, place, transform.Interpolated{}, Body{Velocity: velocity, Radius: 0.2})
}
