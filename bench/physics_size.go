package main

import (
	"math"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/physics2d"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

// physicsSizeCases race one large level against ten of a tenth the size, so a cost that
// is in proportion to the size has a ratio of 1. Each run makes its levels anew.
func physicsSizeCases() []Case {
	row := func(i, _ int) (x, y float64) { return float64(i), 0 }
	column := func(i, _ int) (x, y float64) { return 0, -float64(i) }
	grid := func(i, n int) (x, y float64) {
		side := int(math.Sqrt(float64(n)))
		return float64(i % side), float64(i / side)
	}
	tiles := func(at func(i, n int) (x, y float64)) func(*level) { return func(l *level) { l.lay(at) } }
	losing := func(percent int, lose func(entity.Entity)) func(*level) {
		return func(l *level) {
			l.w.Spawn(transform.At(float64(l.size), -0.99, 0), physics2d.Collider{Width: 3 * float64(l.size), Height: 1})
			l.lay(func(i, _ int) (x, y float64) { return 2 * float64(i), 0 }, physics2d.Body{})
			l.change(percent, lose)
		}
	}
	return []Case{
		tenfold("10,000 physics tiles, laid in a row", 10_000, tiles(row)),
		tenfold("10,000 physics tiles, laid in a column", 10_000, tiles(column)),
		tenfold("10,000 physics tiles, laid in a grid", 10_000, tiles(grid)),
		tenfold("10,000 physics tiles, laid over 50 steps", 10_000, func(l *level) {
			for i := range l.size {
				l.w.Spawn(transform.At(float64(i), 0, 0), unitTile)
				if (i+1)%(l.size/50) == 0 {
					l.step()
				}
			}
		}),
		tenfold("10,000 physics tiles, moved and then resized", 10_000, func(l *level) {
			l.lay(row)
			l.change(100, func(e entity.Entity) { entity.Get[transform.Transform](e).Position[0] += float64(l.size) })
			l.change(45, func(e entity.Entity) { entity.Get[physics2d.Collider](e).Height++ })
		}),
		tenfold("10,000 parts of a physics body, 45% destroyed", 10_000, func(l *level) {
			l.lay(row, entity.ChildOf(l.w.Spawn(physics2d.Body{})))
			l.change(45, entity.Entity.Destroy)
		}),
		tenfold("20,000 physics bodies on a floor, 45% destroyed", 20_000, losing(45, entity.Entity.Destroy)),
		tenfold("20,000 physics bodies on a floor, 90% destroyed", 20_000, losing(90, entity.Entity.Destroy)),
		tenfold("20,000 physics bodies on a floor, 20% deactivated", 20_000, losing(20, func(e entity.Entity) { e.SetActive(false) })),
	}
}

var unitTile = physics2d.Collider{Width: 1, Height: 1}

type level struct {
	w     *world.World
	size  int
	tiles []entity.Entity
}

func (l *level) step() { must(l.w.Update(physicsStep)) }

func (l *level) lay(at func(i, n int) (x, y float64), more ...any) {
	for i := range l.size {
		x, y := at(i, l.size)
		l.tiles = append(l.tiles, l.w.Spawn(append([]any{transform.At(x, y, 0), unitTile}, more...)...))
	}
	l.step()
}

func (l *level) change(percent int, change func(entity.Entity)) {
	for i, e := range l.tiles {
		if i%100 < percent {
			change(e)
		}
	}
	l.step()
}

func tenfold(name string, size int, play func(*level)) Case {
	in := func(levels int) func(int) Trial {
		return func(n int) Trial {
			return summing(func() (colliders float64) {
				for range levels {
					l := &level{w: world.New(), size: n / levels}
					must(l.w.Use(physics2d.Plugin()))
					play(l)
					colliders += l.found()
					must(l.w.Close())
				}
				return colliders
			})
		}
	}
	return Case{Name: name, Target: 2, Size: size, Contenders: []Contender{{"Orrery", in(1)}, {"ten of a tenth", in(10)}}}
}

// found counts the unit tiles that the engine has.
func (l *level) found() (count float64) {
	space, err := world.Service[*physics2d.Space](l.w)
	must(err)
	for _, e := range space.InBox([2]float64{-1e9, -1e9}, [2]float64{1e9, 1e9}, physics2d.Filter{}) {
		if entity.Get[physics2d.Collider](e).Width == 1 {
			count++
		}
	}
	return count
}
