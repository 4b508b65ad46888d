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
	w.Spawn(render.Environment{Bloom: 0.5, Fog: renderer.Fog{Start: 30, Density: 0.008}})
	w.Spawn(render.Light{Direction: mgl64.Vec3{-3, -2.5, -1}, Color: renderer.Hex(0xfff0d8), Intensity: 1.4})
	w.Spawn(transform.At(0, -1.5, 0), render.Mesh{Shape: renderer.Ground, Width: 500, Depth: 500, Material: paint(0x12689c)})
	w.Spawn(transform.At(0, -1.5, 0), render.Mesh{
		Shape: renderer.Cylinder, Segments: 96, Height: 2, DiameterTop: 2*radius + 1, DiameterBottom: 2 * radius,
		Material: paint(0x4f9a48),
	})
}

func spawnPlayer(w *world.World) entity.Entity {
	player := w.Spawn(transform.At(0, 0, 0), render.Mesh{Shape: renderer.Sphere, Diameter: 1.2, Material: paint(0xffffff)})
	w.Spawn(entity.ChildOf(player), transform.At(0, 1.5, 0), render.Light{Kind: renderer.PointLight, Range: 6})
	return player
}
