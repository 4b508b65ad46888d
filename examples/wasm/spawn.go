package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

const floor = -11

var (
	shoalColors = []uint32{0xffc93c, 0xff5e6c, 0xe8f6ff}
	water       = renderer.Hex(0x08466e)
)

// fishShape swims along -Z: a body of eight faces, a forked tail and three fins.
var fishShape = func() *renderer.Geometry {
	type point = [3]float32
	nose, root := point{0, 0, -0.5}, point{0, 0, 0.36}
	girth := []point{{0, 0.14, -0.17}, {0.08, 0, -0.2}, {0, -0.12, -0.17}, {-0.08, 0, -0.2}}
	var corners []point
	for i, p := range girth {
		q := girth[(i+1)%len(girth)]
		corners = append(corners, nose, p, q, root, q, p)
	}
	return &renderer.Geometry{Positions: append(corners,
		point{0, 0, 0.3}, point{0, 0.2, 0.56}, point{0, 0, 0.44},
		point{0, 0, 0.3}, point{0, -0.16, 0.53}, point{0, 0, 0.44},
		girth[0], point{0, 0.25, 0.04}, point{0, 0.07, 0.04},
		girth[1], point{0.24, -0.06, 0.02}, point{0.05, 0, -0.05},
		girth[3], point{-0.24, -0.06, 0.02}, point{-0.05, 0, -0.05},
	)}
}()

func fishMesh(color renderer.Color) render.Mesh {
	return render.Mesh{Geometry: fishShape, Material: renderer.Material{
		Color: color, Emissive: color.Lerp(renderer.Black, 0.6), DoubleSided: true,
	}}
}

func spawnFish(w *world.World) {
	random := w.Rand()
	for shoal, color := range shoalColors {
		sin, cos := math.Sincos(2 * math.Pi * float64(shoal) / 3)
		prefab := entity.NewPrefab(Kind{int32(shoal)}, fishMesh(renderer.Hex(color)))
		w.SpawnMany(shoalSize, prefab, func(_ int, e entity.Entity) {
			stray := mgl64.Vec3{random.NormFloat64(), random.NormFloat64() / 2, random.NormFloat64()}
			at := stray.Mul(3).Add(mgl64.Vec3{15 * cos, 0, 12 * sin})
			entity.Add(e, Swimmer{at, mgl64.Vec3{-6 * sin, 0, 6 * cos}})
			entity.Add(e, transform.At(at.Elem()).Scaled(fishSize*(0.9+0.5*random.Float64())))
		})
	}
	shark := w.Spawn(transform.At(0, 0, 0).Scaled(7), fishMesh(renderer.Hex(0xa9bccb)))
	_ = shark.SetName("shark") // no other entity has a name
}

func spawnReef(w *world.World) {
	w.Spawn(
		render.Orbit{Center: mgl64.Vec3{0, -3.5, 0}, Distance: 40, Pitch: 0.42, AutoRotate: 0.03, MinDistance: 8, MaxDistance: 90, MinPitch: -0.05},
		render.ClearColor{Color: water},
		render.Environment{
			Sky: renderer.Sky{Hidden: true, Zenith: renderer.Hex(0x7fd0f0), Horizon: renderer.Hex(0x2f8fbc), Ground: renderer.Hex(0x2a6f88)},
			Fog: renderer.Fog{Start: 30, Density: 0.032},
		},
		render.Text{Text: help, Size: 14, Transparency: 0.35, Anchor: renderer.AtScreen(renderer.BottomLeft, 20, -16)},
	)
	w.Spawn(render.Light{Direction: mgl64.Vec3{-1, -4, 0.5}, Color: renderer.Hex(0xe6f7ff), Intensity: 1.4})
	w.Spawn(render.Light{Kind: renderer.HemisphericLight, Color: renderer.Hex(0x4f9fc8), GroundColor: water, Intensity: 0.2})
	w.Spawn(transform.At(0, floor, 0), render.Mesh{
		Shape: renderer.Ground, Width: 600, Depth: 600, NoShadow: true,
		Material: renderer.Material{Color: renderer.Hex(0x38808f), Specular: renderer.Black, Shader: dappled},
	})
	stone := renderer.Material{Color: renderer.Hex(0x3a6a80), Specular: renderer.Black, Shader: dappled}
	weed := renderer.Material{Color: renderer.Hex(0x2fbf8c), Shader: swaying}
	random := w.Rand()
	for range 26 {
		sin, cos := math.Sincos(2 * math.Pi * random.Float64())
		out := 14 + 26*random.Float64()
		x, z, size := out*cos, out*sin, 1.5+3*random.Float64()
		rock := transform.At(x, floor+0.3, z).Rotated(mgl64.Vec3{0, 1, 0}, out)
		rock.Scale = mgl64.Vec3{size * 1.4, size * 0.7, size}
		w.Spawn(rock, render.Mesh{Shape: renderer.Sphere, Segments: 10, Material: stone})
		for range 4 {
			height, lean := 2+4*random.Float64(), mgl64.Vec3{random.NormFloat64(), 0, random.NormFloat64()}
			w.Spawn(
				transform.At(x+lean[0], floor+height/2, z+lean[2]).Rotated(lean, 0.15),
				render.Mesh{Shape: renderer.Cone, Diameter: 0.4, Height: height, Segments: 5, Material: weed},
			)
		}
	}
}
