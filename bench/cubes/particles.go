//go:build !older

package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/particles"
)

// spawnSpray fills the room with particles that are born, fall, shrink, change colour and die. The order
// of their births says nothing of their depths.
func (o *stack) spawnSpray() error {
	const life = 2
	o.world.Spawn(particles.Emitter{
		Rate: float64(o.scene.Spray.Count) / life, Life: life, Prewarm: true, Additive: o.scene.Spray.Additive,
		Shape: particles.Box, Width: 2 * wall, Height: 2 * wall, Depth: 2 * wall, Speed: 5, Spread: math.Pi, Gravity: mgl64.Vec3{0, -2, 0},
		Size: []float64{1, 0}, Color: []renderer.Color{renderer.White, cubeColor}, Transparency: []float64{0, 1},
	})
	return o.world.Use(particles.Plugin())
}
