package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

// Drone circles the middle of the island. Speed is in radians a second.
type Drone struct{ Radius, Angle, Speed float64 }

// Patrol moves the drones.
type Patrol struct{ system.Base }

func (*Patrol) Query() entity.Query {
	return entity.Query{Required: entity.Types(Drone{}, transform.Transform{})}
}

func (s *Patrol) OnUpdate(dt float64) {
	for drone, t := range entity.Each2[Drone, transform.Transform](s.Entities()) {
		drone.Angle += drone.Speed * dt
		t.Position = onCircle(drone.Radius, drone.Angle)
		t.Rotate(mgl64.Vec3{1, 1, 1}, 4*dt)
	}
}

func onCircle(r, angle float64) mgl64.Vec3 {
	return mgl64.Vec3{r * math.Cos(angle), 0, r * math.Sin(angle)}
}

func spawnDrones(w *world.World) {
	for _, drone := range []Drone{{Radius: 3, Speed: 1}, {Radius: 5.5, Angle: 2, Speed: -0.7}, {Radius: 8, Angle: 4, Speed: 0.5}} {
		track := render.Mesh{Shape: renderer.Torus, Segments: 96, Diameter: 2 * drone.Radius, Thickness: 0.08, Material: paint(0xf0e6c0)}
		w.Spawn(transform.At(0, -0.5, 0), track)
		for range 2 {
			drone.Angle += math.Pi
			w.Spawn(drone, transform.Transform{Position: onCircle(drone.Radius, drone.Angle)}.Scaled(0.8),
				render.Mesh{Material: paint(0xff4560)})
		}
	}
}
