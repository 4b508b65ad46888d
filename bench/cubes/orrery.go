package main

import (
	"errors"
	"fmt"
	"image"
	"time"

	"github.com/orrery-ecs/orrery/adapters/g3n"
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

// stack is the scene as a game would have it: a world, the stock systems and the adapter.
type stack struct {
	scene scene
	world *world.World
	mover *mover
}

type mover struct {
	system.Base
	turning bool
}

func (*mover) Query() entity.Query {
	return entity.Query{Required: entity.Types(motion{}, transform.Transform{})}
}

func (s *mover) OnUpdate(float64) {
	turn := turnAt(s.World().Frame())
	for m, t := range entity.Each2[motion, transform.Transform](s.Entities()) {
		if m.advance(&t.Position); s.turning {
			t.Rotation = turn
		}
	}
}

func openStack(s scene) (*stack, error) {
	window, err := g3n.Open(g3n.WithHidden(), g3n.WithVSync(false),
		g3n.WithSize(s.Width, s.Height), g3n.WithPixelRatio(1), g3n.WithMSAA(s.Samples))
	if err != nil {
		return nil, err
	}
	w := world.New(world.WithRenderer(window))
	camera := w.Spawn(render.Camera{Position: view.Position, FieldOfView: view.FieldOfView, Near: view.Near, Far: view.Far},
		render.Light{Direction: toSun.Mul(-1)}, render.ClearColor{Color: renderer.Black})
	o := &stack{s, w, &mover{turning: s.Turning}}
	if s.Field.Side > 0 {
		camera.Add(s.Field.camera())
		o.spawnField()
		if s.Field.Swaying {
			err = w.AddSystem(&swayer{})
		}
		return o, errors.Join(err, w.Use(render.Plugin()), w.AddSystem(&hopper{}))
	}
	if s.Pack.Count > 0 {
		o.spawnPack()
		return o, w.Use(render.Plugin())
	}
	if s.Spray.Count > 0 {
		return o, o.spawnSpray()
	}
	o.spawn()
	return o, errors.Join(w.Use(render.Plugin()), w.AddSystem(o.mover))
}

func (o *stack) spawn() {
	positions, motions := o.scene.start()
	cube := entity.NewPrefab(render.Mesh{Material: renderer.Material{Color: cubeColor}}, transform.Transform{}, motion{})
	o.world.SpawnMany(o.scene.Cubes, cube, func(i int, e entity.Entity) {
		entity.Get[transform.Transform](e).Position, *entity.Get[motion](e) = positions[i], motions[i]
		if o.scene.Static {
			entity.Remove[motion](e)
			e.Add(static)
		}
	})
}

func (o *stack) frame() error { return o.world.Update(frameSeconds) }

func (o *stack) picture() (*image.RGBA, error) { return o.world.Renderer().Screenshot() }

// destroy times the destruction of cubes that have just been drawn, one by one, and
// then spawns them again.
func (o *stack) destroy() (time.Duration, error) {
	if err := o.frame(); err != nil {
		return 0, err
	}
	start := time.Now()
	for e := range o.mover.Entities().All() {
		e.Destroy()
	}
	took := time.Since(start)
	if left := o.mover.Entities().Len(); left > 0 {
		return 0, fmt.Errorf("%d cubes outlived their destruction", left)
	}
	o.spawn()
	return took, nil
}
