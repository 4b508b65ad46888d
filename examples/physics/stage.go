package main

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/physics2d"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

const (
	basketX, basketY = 10.0, 2.5
	basketWidth      = 4.4
	stageDepth       = 3.0
)

var (
	slate = renderer.Material{Color: renderer.Hex(0x6478a8), PBR: &renderer.PBR{Roughness: 0.6}}
	steel = renderer.Material{Color: renderer.Hex(0x7c86a0), PBR: &renderer.PBR{Metallic: 1, Roughness: 0.3}}
	ink   = renderer.Hex(0x1b2440)
	mint  = renderer.Hex(0x3ddc97)
)

func spawnStage(w *world.World) {
	w.Spawn(render.Environment{
		Sky: renderer.Sky{Zenith: renderer.Hex(0x6f9fee), Horizon: renderer.Hex(0xcfe4fa), Ground: renderer.Hex(0xf0e6d8)},
		Fog: renderer.Fog{Start: 40, Density: 0.006},
	})
	w.Spawn(render.Light{Direction: mgl64.Vec3{-2.4, -2.6, -1.5}, Intensity: 1.2, Color: renderer.Hex(0xfff1dc), ShadowDistance: 60})
	w.Spawn(transform.At(0, -0.8, 0), render.Mesh{
		Shape: renderer.Ground, Width: 1500, Depth: 1500, Unpickable: true, NoShadow: true,
		Material: renderer.Material{Color: renderer.Hex(0xe0d6c4), PBR: &renderer.PBR{Roughness: 0.9}},
	})
	w.Spawn(render.Orbit{
		Center: mgl64.Vec3{0, 4, 0}, Distance: 22, Yaw: 0.22, Pitch: 0.25,
		MinDistance: 8, MaxDistance: 50, MinPitch: -0.05, DragButton: renderer.MouseRight,
	})
	w.Spawn(render.Text{Text: help, Size: 14, Color: ink, Anchor: renderer.AtScreen(renderer.BottomLeft, 28, -20)})

	slab(w, 0, -0.4, 25.4, 0.8)
	for _, side := range []float64{-1, 1} {
		x := side * basketX
		slab(w, x-side*(basketWidth/2+0.2), basketY/2, 0.4, basketY)
		slab(w, x+side*(basketWidth/2+0.25), 4, 0.5, 8)
		w.Spawn(transform.At(side*12.7, 30, 0), physics2d.Collider{Width: 1, Height: 44}) // keeps high throws in

		glow := renderer.Material{Color: mint, Unlit: true, Transparency: 0.7}
		w.Spawn(transform.At(x, 0.6, 0),
			physics2d.Collider{Width: basketWidth - 0.1, Height: 1.2, Sensor: true},
			render.Mesh{Width: basketWidth - 0.1, Height: 1.15, Depth: stageDepth - 0.1, Material: glow, Unpickable: true, NoShadow: true},
			render.Text{Text: "+1", Size: 22, Color: ink, Anchor: renderer.AtWorld(mgl64.Vec3{0, 1.6, 0})})
	}
	w.Spawn(transform.At(0, 9, 0),
		physics2d.Body{Kind: physics2d.Kinematic, AngularVelocity: 1.2},
		physics2d.Collider{Width: 3.6, Height: 0.3},
		render.Mesh{Width: 3.6, Height: 0.3, Depth: 1.4, Material: steel})
}

// slab is static, since it has a collider and no body.
func slab(w *world.World, x, y, width, height float64) {
	w.Spawn(transform.At(x, y, 0),
		physics2d.Collider{Width: width, Height: height, Friction: 0.9},
		render.Mesh{Width: width, Height: height, Depth: stageDepth, Material: slate})
}
