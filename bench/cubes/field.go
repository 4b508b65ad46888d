package main

import (
	"bytes"
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
)

// field is a square of unit spheres, 2 apart, of which the camera sees the middle.
type field struct {
	// Side is how many there are each way. It is even.
	Side int
	// Seen is the Side of a field that more than fills the view.
	Seen int
	// Stirring has one sphere in 100 go up and down, and Parented puts all under one entity.
	Stirring, Parented bool
	// Swaying moves the camera a little in every frame, so that what it sees is looked for anew.
	Swaying bool
}

// fieldsFor returns two fields, of which the first has 64 times as many spheres. For the standard
// number of cubes they have 102,400 and 1,600.
func fieldsFor(cubes int) (large, small field) {
	side := 2 * max(int(math.Sqrt(float64(cubes))/5), 1)
	return field{Side: 8 * side, Seen: side}, field{Side: side, Seen: side}
}

func (f field) spheres() string { return grouped(f.Side * f.Side) }

func (f field) camera() render.Camera {
	return render.Camera{Position: mgl64.Vec3{0, 0.35, 0.4}.Mul(float64(f.Seen))}
}

func (o *stack) spawnField() {
	f := o.scene.Field
	var parent entity.Entity
	if f.Parented {
		parent = o.world.Spawn(transform.Transform{})
	}
	sphere := entity.NewPrefab(render.Mesh{Shape: renderer.Sphere, Material: renderer.Material{Color: cubeColor}}, transform.Transform{})
	o.world.SpawnMany(f.Side*f.Side, sphere, func(i int, e entity.Entity) {
		e.Add(transform.At(float64(2*(i%f.Side)-f.Side+1), 0, float64(2*(i/f.Side)-f.Side+1)), entity.ChildOf(parent))
		if f.Stirring && i%100 == 0 {
			e.Add(hop{})
		}
	})
}

// hop is the component of the spheres that move.
type hop struct{}

type hopper struct{ system.Base }

// swayer moves every camera from side to side.
type swayer struct{ system.Base }

func (*swayer) Query() entity.Query { return entity.Query{Required: entity.Types(render.Camera{})} }

func (s *swayer) OnUpdate(float64) {
	aside := math.Sin(float64(s.World().Frame()) * frameSeconds)
	for _, camera := range entity.Each[render.Camera](s.Entities()) {
		camera.Position[0], camera.Target[0] = aside, aside
	}
}

func (*hopper) Query() entity.Query {
	return entity.Query{Required: entity.Types(hop{}, transform.Transform{})}
}

func (s *hopper) OnUpdate(float64) {
	height := math.Sin(float64(s.World().Frame()) * frameSeconds)
	for _, t := range entity.Each[transform.Transform](s.Entities()) {
		t.Position[1] = height
	}
}

// checkSameView fails unless two jobs draw the same picture, and something in it.
func checkSameView(jobs [2]job) error {
	return withWorkers(jobs, func(workers [2]*worker) error {
		a, aErr := ask(workers[0], request{Picture: true})
		b, bErr := ask(workers[1], request{Picture: true})
		if err := errors.Join(aErr, bErr); err != nil {
			return err
		}
		if overlap(a.Picture, b.Picture) == 0 || !bytes.Equal(a.Picture.Pix, b.Picture.Pix) {
			return errors.New("the two fields do not show the same view")
		}
		return nil
	})
}
