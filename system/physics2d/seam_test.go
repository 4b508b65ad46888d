package physics2d_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/physics2d"
	"github.com/orrery-ecs/orrery/system/transform"
)

var crate = collider{Width: 0.8, Height: 1, Frictionless: true}

func polygon(points ...vec) collider { return collider{Shape: physics2d.Polygon, Points: points} }

// row lays tiles with their tops at a height, from one X to another.
func (l *lab) row(from, to, top float64, tile collider) {
	for x := from; x < to; x += tile.Width {
		l.at(x+tile.Width/2, top-tile.Height/2, tile)
	}
}

func TestABoxSlidesOverARowOfTiles(t *testing.T) {
	l := newLab(t)
	l.row(-2, 20, 0, box)
	e := l.at(0.5, 1, body{FixedRotation: true}, crate)
	l.Step(120)

	l.SetVelocity(e, vec{3.1, 0})
	l.Step(300)

	assert.InDelta(t, 15.5, place(e).X()-0.5, 1e-6)
}

// course is a lab that is turned on its plane, so that a floor can be a wall or a ceiling.
type course struct {
	*lab
	plane physics2d.Plane
	angle float64
}

func (c course) turned(v vec) vec { return mgl64.Rotate2D(c.angle).Mul2x1(v) }

func (c course) put(x, y float64, components ...any) entity.Entity {
	at := c.turned(vec{x, y})
	t := transform.At(at[0], at[1], 0).Rotated(zAxis, c.angle)
	if c.plane == physics2d.XZ {
		t = transform.At(at[0], 0, at[1]).Rotated(mgl64.Vec3{0, -1, 0}, c.angle)
	}
	return c.Spawn(append([]any{t}, components...)...)
}

func (c course) where(e entity.Entity) vec {
	at := pose(e).Position
	return mgl64.Rotate2D(-c.angle).Mul2x1(vec{at[0], at[1+c.plane]})
}

func (c course) tiles(step float64, tile func(x float64)) {
	for x := -9.0; x < 9; x += step {
		tile(x)
	}
}

func (c course) parts(kind physics2d.Kind) {
	owner := c.put(0, -0.5, body{Kind: kind, Mass: 1e9, NoGravity: true})
	c.tiles(1, func(x float64) { c.at(x, 0, box, entity.ChildOf(owner)) })
}

// floors all have their top at 0.
var floors = map[string]func(course){
	"unit tiles":  func(c course) { c.tiles(1, func(x float64) { c.put(x, -0.5, box) }) },
	"small tiles": func(c course) { c.tiles(0.1, func(x float64) { c.put(x, -0.25, collider{Width: 0.1, Height: 0.5}) }) },
	"overlapping": func(c course) { c.tiles(0.7, func(x float64) { c.put(x, -0.5, box) }) },
	"cracked":     func(c course) { c.tiles(1.002, func(x float64) { c.put(x, -0.5, box) }) },
	"a grid": func(c course) {
		c.tiles(0.25, func(x float64) {
			for y := -0.125; y > -0.7; y -= 0.25 {
				c.put(x, y, collider{Width: 0.25, Height: 0.25})
			}
		})
	},
	"mixed sizes": func(c course) {
		c.tiles(2, func(x float64) {
			c.put(x, -1.5, collider{Width: 1.5, Height: 3})
			c.put(x+1, -0.2, collider{Width: 0.5, Height: 0.4})
		})
	},
	"triangles": func(c course) {
		c.tiles(1, func(x float64) {
			c.put(x, 0, polygon(vec{0, 0}, vec{1, 0}, vec{0.5, -1}))
			c.put(x, 0, polygon(vec{1, 0}, vec{0.5, -1}, vec{1.5, -1}))
		})
	},
	"slanted": func(c course) {
		c.tiles(1, func(x float64) { c.put(x, 0, polygon(vec{0, 0}, vec{1, 0}, vec{1.7, -1}, vec{0.7, -1})) })
	},
	"capsules": func(c course) {
		c.tiles(1, func(x float64) {
			e := c.put(x, -0.4, collider{Shape: physics2d.Capsule, Diameter: 0.8, Height: 1.8})
			*pose(e) = pose(e).Rotated([]mgl64.Vec3{zAxis, {0, 1, 0}}[c.plane], math.Pi/2)
		})
	},
	"some kinematic": func(c course) {
		c.tiles(2, func(x float64) {
			c.put(x, -0.5, box)
			c.put(x+1, -0.5, box, body{Kind: physics2d.Kinematic})
		})
	},
	"static parts":    func(c course) { c.parts(physics2d.Static) },
	"kinematic parts": func(c course) { c.parts(physics2d.Kinematic) },
	"dynamic parts":   func(c course) { c.parts(physics2d.Dynamic) },
}

func TestAFloorOfTilesIsAsSmoothAsOneSlab(t *testing.T) {
	movers := []collider{crate, ball, capsule, wedge, {Shape: physics2d.Circle, Diameter: 0.2}, {Width: 0.1, Height: 1}}
	for name, floor := range floors {
		random := rand.New(rand.NewPCG(3, uint64(len(name))))
		for i := range 24 {
			mover, upright := movers[i%6], i/6%2 == 0 || i%6 == 2 || i%6 == 5
			mover.Frictionless, mover.Friction = i < 12, 0.02
			plane, angle := physics2d.Plane(random.IntN(2)), []float64{0, math.Pi / 2, math.Pi, -math.Pi / 2, 0.4}[random.IntN(5)]
			start, speed := vec{random.Float64(), 0.5 + random.Float64()/2}, math.Copysign(0.3+3*random.Float64(), random.Float64()-0.5)
			slide := func(floor func(course)) vec {
				c := course{newLab(t, physics2d.WithPlane(plane)), plane, angle}
				c.SetGravity(c.turned(vec{0, -g}))
				floor(c)
				e := c.put(start[0], start[1], body{FixedRotation: upright, Velocity: c.turned(vec{speed, 0})}, mover)
				c.Step(120)
				return c.where(e)
			}

			want, got := slide(func(c course) { c.put(0, -0.5, collider{Width: 30, Height: 1}) }), slide(floor)

			assert.InDeltaSlice(t, want[:], got[:], 0.02, "%s, %d: a %v at %v on plane %d, turned %v", name, i, mover.Shape, speed, plane, angle)
		}
	}
}

func TestTheSeamsOfABodysOwnPartsDoNotCatch(t *testing.T) {
	for _, speed := range []float64{-1.3, 0.7, 1.1, 1.3} {
		l := newLab(t)
		l.at(0, -0.5, crate)
		sledge := l.at(0, 1, body{FixedRotation: true})
		for x := -5.0; x <= 5; x++ {
			l.at(x, 0, box, entity.ChildOf(sledge))
		}
		l.Step(60)

		l.SetVelocity(sledge, vec{speed, 0})
		l.Step(180)

		near(t, vec{3 * speed, 0.5}, place(sledge), 0.01)
	}
}

func TestStepsAndWallsOnTilesStillStopABody(t *testing.T) {
	for _, height := range []float64{0.01, 0.05, 0.3, 3} {
		for _, depth := range []float64{0, 0.5, 1} { // how far it goes down into the floor
			for _, way := range []float64{-1, 1} {
				l := newLab(t)
				l.row(-3, 3, 0, box)
				l.at(3.5*way, (height-depth)/2, collider{Width: 1, Height: height + depth})
				l.row(-9, 9, -depth, box)
				e := l.at(0, 1, body{FixedRotation: true}, crate)
				l.Step(60)

				for range 480 {
					bodyOf(e).Velocity[0] = way / 2
					l.Step(1)
					if l.Velocity(e).X()*way < 0.25 {
						break
					}
				}
				l.Step(60)

				at := place(e)
				assert.InDeltaSlice(t, []float64{2.6 * way, 0.5}, at[:], 0.01, "%v high, %v deep", height, depth)
			}
		}
	}
}

func TestWhatABodyPassesThroughHidesNoCorner(t *testing.T) {
	for _, tile := range []collider{{Width: 1, Height: 1, Sensor: true}, {Width: 1, Height: 1, Mask: 2}} {
		l := newLab(t, weightless)
		l.at(0, -0.5, tile)
		l.at(1, -0.5, box)
		e := l.at(-1, 0.4, body{FixedRotation: true, Velocity: vec{1, 0}}, crate)

		l.Step(180)

		near(t, vec{0.1, 0.4}, place(e), 0.02)
	}
}

func TestABodyIsHeldInACornerOfTilesAndJumpsOutOfIt(t *testing.T) {
	for _, shape := range allShapes {
		l := newLab(t)
		for y := -1.0; y < 8; y++ {
			l.row(2, 4, y, box)
		}
		l.row(-2, 2, 0, box)
		shape.Frictionless = true
		e := l.at(0, 1, body{FixedRotation: true}, shape)
		lean := func(steps int) {
			for range steps {
				l.ApplyForce(e, vec{5, 0})
				l.Step(1)
			}
		}
		lean(180)
		near(t, vec{}, l.Velocity(e), 1e-6)

		l.SetVelocity(e, vec{0, g})
		lean(60)

		assert.InDelta(t, 0.5+g/2, place(e).Y(), 0.1, "%v", shape.Shape)
	}
}

func TestABodyCrossesAHillOfPolygonsAsItDoesAWholeOne(t *testing.T) {
	for _, shape := range allShapes {
		for speed := 6.0; speed < 7; speed += 0.13 {
			cross := func(hill ...collider) vec {
				l := newLab(t)
				l.at(0, -0.5, collider{Width: 100, Height: 1})
				for _, piece := range hill {
					l.Spawn(piece)
				}
				shape.Frictionless = true
				e := l.at(-1, 0.6, body{FixedRotation: true, Velocity: vec{speed, 0}}, shape)
				l.Step(180)
				return place(e)
			}

			near(t, cross(polygon(vec{0, 0}, vec{4, 1}, vec{8, 1}, vec{12, 0})), cross(
				polygon(vec{0, 0}, vec{2, 0.5}, vec{2, 0}), polygon(vec{2, 0}, vec{2, 0.5}, vec{4, 1}, vec{4, 0}),
				polygon(vec{4, 0}, vec{4, 1}, vec{8, 1}, vec{8, 0}), polygon(vec{8, 0}, vec{8, 1}, vec{12, 0})), 0.05)
		}
	}
}

func TestABallBouncesTrueOffASeam(t *testing.T) {
	for _, diameter := range []float64{0.2, 1} {
		for x := 0.0; x < 1; x += 0.03 {
			for _, v := range []vec{{0, -3}, {4, -5}, {-2, -17}} {
				l := newLab(t, weightless)
				l.row(-4, 4, 0, box)
				e := l.at(x, 1, body{Velocity: v}, collider{Shape: physics2d.Circle, Diameter: diameter, Bounce: 1, Frictionless: true})
				physics2d.ContactBegan.On(l.Events(), func(c physics2d.Contact) { near(t, vec{0, 1}, c.Normal, 1e-9) })

				l.Step(40)

				assert.InDelta(t, 0, l.Velocity(e).Sub(vec{v[0], -v[1]}).Len(), 1e-6, "%v across, from %v at %v", diameter, x, v)
			}
		}
	}
}

func TestNothingLeaksOutOfABinOfTiles(t *testing.T) {
	for _, size := range []float64{0.25, 1} {
		l := newLab(t)
		tile := collider{Width: size, Height: size}
		for top := size - 1; top < 8; top += size {
			l.row(-4, -3, top, tile)
			l.row(3, 4, top, tile)
			if top <= 0 {
				l.row(-3, 3, top, tile)
			}
		}
		var heap []entity.Entity
		for i := range 24 {
			heap = append(heap, l.at(float64(i%4)*1.3-2, 1+float64(i/4)*1.3, body{AngularVelocity: float64(i), Velocity: vec{float64(i%5) - 2, 0}}, allShapes[i%7%4]))
		}

		l.Step(400)

		for _, e := range heap {
			assert.Less(t, math.Abs(place(e).X()), 2.8)
			assert.Greater(t, place(e).Y(), 0.2)
			near(t, vec{}, l.Velocity(e), 0.01)
		}
	}
}

func TestSeamsAreSmoothAtOtherScalesAndFarFromTheOrigin(t *testing.T) {
	for _, c := range []struct{ size, x float64 }{{0.1, 0}, {32, 0}, {1, 1e5}} {
		l := newLab(t, physics2d.WithGravity(vec{0, -g * c.size}))
		l.row(c.x-c.size, c.x+20*c.size, 0, collider{Width: c.size, Height: c.size})
		e := l.Spawn(transform.At(c.x, c.size, 0).Scaled(c.size), body{FixedRotation: true, Velocity: vec{3.1 * c.size, 0}}, crate)

		l.Step(300)

		assert.InDelta(t, 15.5, (place(e).X()-c.x)/c.size, 1e-6)
	}
}
