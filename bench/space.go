package main

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/physics3d"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

func spaceCases() []Case {
	neighbours := func(name string, field mgl64.Vec3) Case {
		return Case{Name: "Neighbours of 20,000 moving entities, " + name, Target: 1.5, Size: 20_000, Contenders: []Contender{
			{"Orrery", func(n int) Trial { return newSwarm(n, field).bySpace() }},
			{"a hand-written grid", func(n int) Trial { return newSwarm(n, field).byGrid() }},
		}}
	}
	return []Case{
		{Name: "A ray at 131,072 triangles", Target: 3, Size: 4096, Contenders: []Contender{
			{"Orrery", raysAt(hills(256, 256, 131_072))}, {"1,310 triangles", raysAt(hills(26, 25, 1310))},
		}},
		// In both, an entity has about ten neighbours.
		neighbours("on the ground", mgl64.Vec3{160, 0, 160}),
		neighbours("in the air", mgl64.Vec3{40, 40, 40}),
	}
}

func worldWithSpace() (*world.World, *physics3d.Space) {
	w := world.New()
	must(w.Use(physics3d.Plugin()))
	space, err := world.Service[*physics3d.Space](w)
	must(err)
	return w, space
}

// hills is the same land of 100 by 100 metres, in so many cells. Some triangles are split to make up the count.
func hills(across, down, triangles int) *renderer.Geometry {
	g := &renderer.Geometry{}
	corner := func(i, k int) mgl64.Vec3 {
		x, z := 100*float64(i)/float64(across), 100*float64(k)/float64(down)
		return mgl64.Vec3{x, 3 * math.Sin(x/7) * math.Cos(z/5), z}
	}
	add := func(corners ...mgl64.Vec3) {
		for _, c := range corners {
			g.Positions = append(g.Positions, [3]float32{float32(c[0]), float32(c[1]), float32(c[2])})
		}
	}
	for cell := range across * down {
		i, k := cell%across, cell/across
		a, b, c, d := corner(i, k), corner(i, k+1), corner(i+1, k+1), corner(i+1, k)
		if add(a, b, c); 2*(across*down+cell) < triangles {
			middle := a.Add(c).Add(d).Mul(1.0 / 3)
			add(a, c, middle, c, d, middle, d, a, middle)
		} else {
			add(a, c, d)
		}
	}
	return g
}

// raysAt casts slanting rays all over the land, and counts those that hit.
func raysAt(land *renderer.Geometry) func(int) Trial {
	return func(n int) Trial {
		w, space := worldWithSpace()
		w.Spawn(physics3d.Collider{Shape: physics3d.Triangles, Geometry: land})
		random := rand.New(rand.NewPCG(1, 2))
		at := func(y float64) mgl64.Vec3 { return mgl64.Vec3{1 + 98*random.Float64(), y, 1 + 98*random.Float64()} }
		return summing(func() (hits float64) {
			for range n {
				if _, ok := space.Raycast(at(20), at(-4), physics3d.Filter{}); ok {
					hits++
				}
			}
			return hits
		})
	}
}

const swarmSight = 2.0

type swarmHeading mgl64.Vec3

// swarm flies about a field. In each run all move, and then each adds up what it sees.
type swarm struct {
	w     *world.World
	space *physics3d.Space
	all   *entity.Set
	field mgl64.Vec3
}

func newSwarm(n int, field mgl64.Vec3) *swarm {
	s, random := &swarm{field: field}, rand.New(rand.NewPCG(3, 4))
	s.w, s.space = worldWithSpace()
	s.all = s.w.Track(having(transform.Transform{}, swarmHeading{}))
	for range n {
		var t transform.Transform
		var heading swarmHeading
		for i, size := range field {
			t.Position[i], heading[i] = size*random.Float64(), min(size, 0.2)*(random.Float64()-0.5)
		}
		s.w.Spawn(t, heading, physics3d.Collider{Shape: physics3d.Sphere, Diameter: 0.5})
	}
	return s
}

func (s *swarm) move() {
	for t, heading := range entity.Each2[transform.Transform, swarmHeading](s.all) {
		for i := range 3 {
			if next := t.Position[i] + heading[i]; next < 0 || next > s.field[i] {
				heading[i] = -heading[i]
			}
			t.Position[i] += heading[i]
		}
	}
}

// glimpse is a number that does not depend on the order of adding up.
func glimpse(other entity.Entity, x float64) uint64 {
	return uint64(uint32(other.ID())) + uint64(int64(x))
}

func (s *swarm) bySpace() Trial {
	var sum uint64
	look := func() {
		for e, t := range entity.Each[transform.Transform](s.all) {
			for other, at := range s.space.Within(t.Position, swarmSight, physics3d.Filter{Except: e}) {
				sum += glimpse(other, at[0])
			}
		}
	}
	return Trial{Result: func() float64 { return float64(sum) }, Run: func() {
		s.move()
		s.space.Batch(look)
		must(s.w.Update(physicsStep)) // the plugin's step is upkeep too
	}}
}

// byGrid has a list for each cell of the field, as wide as the sight, and fills them anew in each run.
// Unlike a Space it knows the field and the radius, and gives the neighbours in no order.
func (s *swarm) byGrid() Trial {
	type entry struct {
		at mgl64.Vec3
		e  entity.Entity
	}
	cellOf := func(at *mgl64.Vec3) (x, y, z int) {
		return int(at[0] / swarmSight), int(at[1] / swarmSight), int(at[2] / swarmSight)
	}
	lastX, lastY, lastZ := cellOf(&s.field)
	cells := make([][]entry, (lastX+1)*(lastY+1)*(lastZ+1))
	cell := func(x, y, z int) *[]entry { return &cells[(y*(lastZ+1)+z)*(lastX+1)+x] }
	var sum uint64
	return Trial{Result: func() float64 { return float64(sum) }, Run: func() {
		s.move()
		for i := range cells {
			cells[i] = cells[i][:0]
		}
		for e, t := range entity.Each[transform.Transform](s.all) {
			home := cell(cellOf(&t.Position))
			*home = append(*home, entry{t.Position, e})
		}
		for e, t := range entity.Each[transform.Transform](s.all) {
			p := t.Position
			i, j, k := cellOf(&p)
			for y := max(j-1, 0); y <= min(j+1, lastY); y++ {
				for z := max(k-1, 0); z <= min(k+1, lastZ); z++ {
					for x := max(i-1, 0); x <= min(i+1, lastX); x++ {
						list := *cell(x, y, z)
						for n := range list {
							other := &list[n]
							dx, dy, dz := other.at[0]-p[0], other.at[1]-p[1], other.at[2]-p[2]
							if dx*dx+dy*dy+dz*dz <= swarmSight*swarmSight && other.e != e {
								sum += glimpse(other.e, other.at[0])
							}
						}
					}
				}
			}
		}
	}}
}
