package main

import (
	"github.com/go-gl/mathgl/mgl64"
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

const radius = 9 // of the island

func paint(rgb uint32) renderer.Material { return renderer.Material{Color: renderer.Hex(rgb)} }

func spawnStage(w *world.World) {
	w.Spawn(render.Camera{Position: mgl64.Vec3{0, 14, 17}, Target: mgl64.Vec3{0, -1, 1}})
	w.Spawn(render.ClearColor{Color: renderer.Hex(0x101830)})
	w.Spawn(render.Light{Intensity: 0.7, Direction: mgl64.Vec3{-2, -3, -2}})
	w.Spawn(render.Light{Kind: renderer.HemisphericLight, Intensity: 0.3})
	w.Spawn(transform.At(0, -1.5, 0), render.Mesh{
		Shape: renderer.Cylinder, Segments: 96, Height: 2, DiameterTop: 2*radius + 1, DiameterBottom: 2 * radius,
		Material: paint(0x24707c),
	})
}

func spawnPlayer(w *world.World) entity.Entity {
	player := w.Spawn(transform.At(0, 0, 0), render.Mesh{Shape: renderer.Sphere, Diameter: 1.2, Material: paint(0xffffff)})
	w.Spawn(entity.ChildOf(player), transform.At(0, 1.5, 0), render.Light{Kind: renderer.PointLight, Range: 6})
	return player
}
