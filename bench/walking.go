package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/physics3d"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

func walkingCases() []Case {
	return []Case{{Name: "A step of 100 characters among 100,000 static colliders", Target: 1.5, Size: 100, Contenders: []Contender{
		{"Orrery", walkersAmong(400, 250)}, {"10,000 colliders", walkersAmong(100, 100)},
	}}}
}

// walkersAmong has characters run in circles over tiles of many heights, some of which are pillars. They are
// spread over all of the level, which repeats every ten tiles, so each meets the same in a level of any size.
func walkersAmong(across, down int) func(int) Trial {
	return func(n int) Trial {
		w := world.New()
		must(w.Use(physics3d.Plugin()))
		level := w.Spawn(transform.Static{})
		for i := range across * down {
			x, z := i%across, i/across
			height := 1 + 0.06*float64((x*3+z*4)%5)
			if x%5 == 1 && z%5 == 2 {
				height = 4
			}
			w.Spawn(entity.ChildOf(level), transform.At(float64(x), height/2, float64(z)), physics3d.Collider{Width: 1, Height: height, Depth: 1})
		}
		characters := make([]*physics3d.Character, n)
		for i := range characters {
			x, z := 10*(i%10*across/100)+5, 10*(i/10%10*down/100)+5
			characters[i] = entity.Get[physics3d.Character](w.Spawn(transform.At(float64(x), 2.2, float64(z)),
				physics3d.Character{}, physics3d.Collider{Shape: physics3d.Capsule, Diameter: 0.8, Height: 1.8}))
		}
		for range 30 {
			must(w.Update(physicsStep))
		}
		return summing(func() (grounded float64) {
			for i, c := range characters {
				sin, cos := math.Sincos(3*w.Elapsed() + float64(i))
				if c.Velocity = (mgl64.Vec3{4 * cos, c.Velocity[1], 4 * sin}); c.Grounded {
					grounded++
				}
			}
			must(w.Update(physicsStep))
			return grounded
		})
	}
}
