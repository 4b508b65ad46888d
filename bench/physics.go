package main

import (
	"math"

	"github.com/jakecoffman/cp/v2"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/physics2d"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

// The scene is a row of bins, each with a pile of boxes and balls. The piles settle
// before the timing, and the engine lets nothing sleep, so every run is the same work.
const (
	physicsStep   = 1.0 / 60
	settlingSteps = 400
	binColumns    = 10
	binBodies     = 100
	binWidth      = 12.0
)

func physicsCases() []Case {
	return append([]Case{{Name: "A physics step of 2,000 bodies in piles", Target: 1.2, Size: 2000, Contenders: []Contender{
		{"Orrery", pilesOrrery}, {"bare cp", pilesCP},
	}}, {Name: "The same physics step with `WithExactRewind`", Size: 2000, Contenders: []Contender{
		{"Orrery", pilesHeld(physics2d.WithExactRewind())}, {"the same without", pilesHeld()},
	}}}, physicsSizeCases()...)
}

// piles lays out the scene. Bodies are 1 across.
func piles(n int, wall func(x, y, width, height float64), body func(x, y float64, round bool)) {
	bins := float64((n + binBodies - 1) / binBodies)
	wall(bins*binWidth/2, -0.5, bins*binWidth+1, 1)
	for bin := 0.0; bin <= bins; bin++ {
		wall(bin*binWidth, 10, 1, 20)
	}
	for i := range n {
		bin, row, column := i/binBodies, i%binBodies/binColumns, i%binColumns
		body(float64(bin)*binWidth+1.1+1.05*float64(column)+0.3*float64(row%2), 0.6+1.1*float64(row), i%3 != 0)
	}
}

func settled(t Trial) Trial {
	for range settlingSteps {
		t.Run()
	}
	return t
}

// pilesOrrery times a whole frame: reading the components, the step, the contacts'
// events, writing the transforms, and their interpolation.
func pilesOrrery(n int) Trial {
	return pileFrames(n, func(x, y float64) float64 { return x + y })
}

// pilesHeld is for options under which the piles settle otherwise. Its result is how many
// bodies lie in their bins.
func pilesHeld(opts ...physics2d.Option) func(int) Trial {
	return func(n int) Trial {
		return pileFrames(n, func(_, y float64) float64 {
			if y > 0 && y < 12 {
				return 1
			}
			return 0
		}, opts...)
	}
}

// pileFrames has the sum of score over the bodies as its result.
func pileFrames(n int, score func(x, y float64) float64, opts ...physics2d.Option) Trial {
	w := world.New()
	must(w.Use(physics2d.Plugin(opts...)))
	var bodies []entity.Entity
	piles(n, func(x, y, width, height float64) {
		w.Spawn(transform.At(x, y, 0), physics2d.Collider{Width: width, Height: height})
	}, func(x, y float64, round bool) {
		shape := physics2d.Collider{Width: 1, Height: 1}
		if round {
			shape = physics2d.Collider{Shape: physics2d.Circle, Diameter: 1}
		}
		bodies = append(bodies, w.Spawn(transform.At(x, y, 0), physics2d.Body{}, shape))
	})
	return settled(Trial{Run: func() { must(w.Update(physicsStep)) }, Result: func() (sum float64) {
		for _, e := range bodies {
			at := entity.Get[transform.Transform](e).Position
			sum += score(at.X(), at.Y())
		}
		return sum
	}})
}

// pilesCP times Space.Step alone, with the plugin's settings and no callback.
func pilesCP(n int) Trial {
	space := cp.NewSpace()
	space.SetGravity(cp.Vector{Y: -9.81})
	space.SetCollisionSlop(0.005)
	add := func(shape *cp.Shape, x, y float64) *cp.Shape {
		space.AddBody(shape.Body()).SetPosition(cp.Vector{X: x, Y: y})
		shape.SetFriction(math.Sqrt(0.5))
		return space.AddShape(shape)
	}
	var bodies []*cp.Body
	piles(n, func(x, y, width, height float64) {
		add(cp.NewBox(cp.NewStaticBody(), width, height, 0), x, y)
	}, func(x, y float64, round bool) {
		body := cp.NewBody(0, 0)
		shape := cp.NewBox(body, 1, 1, 0)
		if round {
			shape = cp.NewCircle(body, 0.5, cp.Vector{})
		}
		add(shape, x, y).SetMass(1)
		bodies = append(bodies, body)
	})
	return settled(Trial{Run: func() { space.Step(physicsStep) }, Result: func() (sum float64) {
		for _, body := range bodies {
			sum += body.Position().X + body.Position().Y
		}
		return sum
	}})
}
