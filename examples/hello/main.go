// Hello opens a window with a spinning cube.
package main

import (
	"context"
	"errors"
	"log"

	"github.com/orrery-ecs/orrery/adapters/g3n"
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

// Spin is a component: plain data. Speed is in radians a second.
type Spin struct{ Speed float64 }

// Spinner is a system: it turns every entity that has a Spin and a Transform.
type Spinner struct{ system.Base }

func (*Spinner) Query() entity.Query {
	return entity.Query{Required: entity.Types(Spin{}, transform.Transform{})}
}

func (s *Spinner) OnUpdate(dt float64) {
	for spin, t := range entity.Each2[Spin, transform.Transform](s.Entities()) {
		t.RotateY(spin.Speed * dt)
	}
}

func setUp(w *world.World) error {
	orange := renderer.Material{Color: renderer.Hex(0xff8800), PBR: &renderer.PBR{Roughness: 0.5}}
	w.Spawn(render.Mesh{Material: orange}, transform.At(0, 0, 0).Scaled(2), Spin{Speed: 1})
	w.Spawn(render.Mesh{Shape: renderer.Ground, Width: 1000, Depth: 1000}, transform.At(0, -1, 0))
	w.Spawn(render.Orbit{Distance: 7, Yaw: -0.2, Pitch: 0.25, MinPitch: -0.1}) // a camera that the mouse turns
	w.Spawn(render.Environment{})                                              // a sky, a sun and its shadows
	return errors.Join(w.Use(render.Plugin()), w.AddSystem(&Spinner{}))
}

func main() {
	window, err := g3n.Open(g3n.WithTitle("Hello, Orrery"))
	if err != nil {
		log.Fatal(err)
	}
	w := world.New(world.WithRenderer(window))
	if err = setUp(w); err == nil {
		err = w.Run(context.Background())
	}
	if err = errors.Join(err, w.Close()); err != nil {
		log.Fatal(err)
	}
}
