package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/physics2d"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

const (
	toyTag   = "toy"
	toyCount = 70
)

var (
	toys    = entity.Query{Tags: []string{toyTag}}
	plastic = &renderer.PBR{Roughness: 0.25}
	metal   = &renderer.PBR{Metallic: 1, Roughness: 0.25}
	palette = []renderer.Material{
		{Color: renderer.Hex(0xf5484f), PBR: plastic}, {Color: renderer.Hex(0xff9433), PBR: plastic},
		{Color: renderer.Hex(0xffcf5c), PBR: metal}, {Color: renderer.Hex(0x2f9bf5), PBR: plastic},
		{Color: renderer.Hex(0x9a78fa), PBR: plastic}, {Color: renderer.Hex(0x25c2a0), PBR: plastic},
	}
	hexagon = regular(6, 0.55)
	kinds   = []struct {
		collider physics2d.Collider
		mesh     render.Mesh
	}{
		{physics2d.Collider{Width: 0.9, Height: 0.9}, render.Mesh{Width: 0.9, Height: 0.9, Depth: 0.9}},
		{physics2d.Collider{Shape: physics2d.Circle, Diameter: 0.9, Bounce: 0.4}, render.Mesh{Shape: renderer.Sphere, Diameter: 0.9}},
		{
			physics2d.Collider{Shape: physics2d.Capsule, Diameter: 0.6, Height: 1.3},
			render.Mesh{Shape: renderer.Capsule, Diameter: 0.6, Height: 1.3},
		},
		{physics2d.Collider{Shape: physics2d.Polygon, Points: hexagon}, render.Mesh{Geometry: prism(hexagon, 0.8)}},
	}
)

// spawnPile builds a heap in the air, wide at the bottom.
func spawnPile(w *world.World) {
	for row := range 5 {
		count := 9 - row
		for i := range count {
			spawnToy(w, 1.4*(float64(i)-float64(count-1)/2), 0.9+1.4*float64(row))
		}
	}
}

// spawnToy scales the collider and the mesh together, through the transform.
func spawnToy(w *world.World, x, y float64) entity.Entity {
	random := w.Rand()
	kind := kinds[random.IntN(len(kinds))]
	kind.mesh.Material = palette[random.IntN(len(palette))]
	place := transform.At(x, y, 0).Rotated(mgl64.Vec3{0, 0, 1}, random.Float64()*math.Pi).Scaled(0.85 + 0.35*random.Float64())
	return w.Spawn(place, physics2d.Body{Damping: 0.05}, kind.collider, kind.mesh, entity.Tag(toyTag))
}

func regular(sides int, radius float64) (points []mgl64.Vec2) {
	for i := range sides {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(sides))
		points = append(points, mgl64.Vec2{radius * cos, radius * sin})
	}
	return points
}

// prism gives depth to a counter-clockwise polygon round the origin.
func prism(points []mgl64.Vec2, depth float32) *renderer.Geometry {
	front := func(p mgl64.Vec2) [3]float32 { return [3]float32{float32(p[0]), float32(p[1]), depth / 2} }
	back := func(p mgl64.Vec2) [3]float32 { return [3]float32{float32(p[0]), float32(p[1]), -depth / 2} }
	var triangles renderer.Geometry
	for i, a := range points {
		b, middle := points[(i+1)%len(points)], mgl64.Vec2{}
		triangles.Positions = append(triangles.Positions,
			front(middle), front(a), front(b), back(middle), back(b), back(a),
			front(a), back(a), back(b), front(a), back(b), front(b))
	}
	return &triangles
}
