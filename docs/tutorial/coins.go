package main

import (
	"math"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/eventbus"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

// Collected is emitted with the points that a coin was worth.
var Collected = eventbus.NewTopic[int]("coin.collected")

// Collecting spins the coins, and replaces those that Player touches.
type Collecting struct {
	system.Base
	Player entity.Entity
}

func (*Collecting) Query() entity.Query {
	return entity.Query{Required: entity.Types(transform.Transform{}), Tags: []string{"coin"}}
}

func (s *Collecting) OnUpdate(dt float64) {
	for coin, t := range entity.Each[transform.Transform](s.Entities()) {
		t.RotateY(3 * dt)
		if touching(coin, s.Player) {
			Collected.Emit(s.Events(), 10)
			coin.Destroy()
			spawnCoin(s.World())
		}
	}
}

func touching(a, b entity.Entity) bool {
	return transform.WorldPosition(a).Sub(transform.WorldPosition(b)).Len() < 1
}

func spawnCoin(w *world.World) {
	angle := 2 * math.Pi * w.Rand().Float64()
	t := transform.Transform{Position: onCircle(2+(radius-2)*w.Rand().Float64(), angle)}
	t.Rotate(onCircle(1, angle), math.Pi/2) // stand it on its edge
	gold := renderer.Material{Color: renderer.Hex(0xffc933), Emissive: renderer.Hex(0xa87400), PBR: &renderer.PBR{Metallic: 0.7, Roughness: 0.35}}
	w.Spawn(entity.Tag("coin"), t, render.Mesh{Shape: renderer.Cylinder, Height: 0.15, Material: gold})
}
