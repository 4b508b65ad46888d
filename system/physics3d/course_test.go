package physics3d_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/physics3d"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

type xyz = mgl64.Vec3

const (
	tick   = 1.0 / 60
	degree = math.Pi / 180
	// skin is more than a character keeps from what it touches.
	skin = 0.005
)

// course is a level of blocks, which are boxes or meshes.
type course struct {
	*worldtest.World
	t      *testing.T
	meshes bool
}

// drift is a test's component for a thing that moves and turns in fixed steps.
type drift struct {
	Velocity xyz
	Spin     float64
}

func newCourse(t *testing.T, meshes bool, config worldtest.Config) *course {
	config.Plugins = append(config.Plugins, physics3d.Plugin())
	w := config.New(t, system.ForEach("drift", entity.Query{Required: entity.Types(drift{})}, world.FixedUpdate, func(e entity.Entity, dt float64) {
		d, at := entity.Get[drift](e), entity.Get[transform.Transform](e)
		at.Translate(d.Velocity.Mul(dt))
		at.RotateY(d.Spin * dt)
	}))
	require.NoError(t, entity.Register(w.Store(), "drift", drift{}))
	return &course{w, t, meshes}
}

func onBothCourses(t *testing.T, test func(t *testing.T, c *course)) {
	for name, meshes := range map[string]bool{"boxes": false, "triangles": true} {
		t.Run(name, func(t *testing.T) { test(t, newCourse(t, meshes, worldtest.Config{})) })
	}
}

// block spawns a box. As a mesh, each of its sides has 18 triangles.
func (c *course) block(at transform.Transform, size xyz, more ...any) entity.Entity {
	collider := physics3d.Collider{Width: size[0], Height: size[1], Depth: size[2]}
	if c.meshes {
		g := &renderer.Geometry{}
		for i := range 6 * 9 {
			axis, side, u, v := i/18, float64(i/9%2), float64(i/3%3), float64(i%3)
			for _, corner := range [][2]float64{{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}} {
				var p [3]float32
				for k, share := range []float64{side, (u + corner[0]) / 3, (v + corner[1]) / 3} {
					p[(axis+k)%3] = float32((share - 0.5) * size[(axis+k)%3])
				}
				g.Positions = append(g.Positions, p)
			}
		}
		collider = physics3d.Collider{Shape: physics3d.Triangles, Geometry: g}
	}
	return c.Spawn(append(more, at, collider)...)
}

// span spawns a block between two corners.
func (c *course) span(low, high xyz, more ...any) entity.Entity {
	return c.block(transform.At(low.Add(high).Mul(0.5).Elem()), high.Sub(low), more...)
}

func (c *course) floor() entity.Entity { return c.span(xyz{-60, -1, -60}, xyz{60, 0, 60}) }

// ramp spawns a slope whose top leaves a point toward +X.
func (c *course) ramp(from xyz, angle, length float64) entity.Entity {
	at := transform.Transform{}.Rotated(xyz{0, 0, 1}, angle)
	at.Position = from.Add(at.Right().Mul(length / 2)).Sub(at.Up().Mul(0.25))
	return c.block(at, xyz{length, 0.5, 40})
}

// wall spawns one whose face passes through a point, and looks along +Z turned by an angle.
func (c *course) wall(through xyz, angle float64) entity.Entity {
	at := transform.Transform{}.Rotated(xyz{0, 1, 0}, angle)
	at.Position = through.Add(at.Forward().Mul(0.1))
	return c.block(at, xyz{40, 20, 0.2})
}

// person is a character 1.8 tall.
type person struct {
	entity.Entity
	*physics3d.Character
	c *course
}

func (c *course) person(feet xyz, more ...any) person { return c.personOf(0.4, feet, more...) }

func (c *course) personOf(radius float64, feet xyz, more ...any) person {
	e := c.Spawn(append(more, transform.At(feet[0], feet[1]+0.9, feet[2]), physics3d.Character{},
		physics3d.Collider{Shape: physics3d.Capsule, Diameter: 2 * radius, Height: 1.8})...)
	return person{e, entity.Get[physics3d.Character](e), c}
}

func (p person) feet() xyz { return transform.WorldPosition(p.Entity).Sub(xyz{0, 0.9, 0}) }

// walk plays steps at a velocity, and fails if one ends off the ground.
func (p person) walk(x, z float64, steps int) {
	p.c.t.Helper()
	p.Velocity[0], p.Velocity[2] = x, z
	for step := range steps {
		if p.c.Step(1); !p.Grounded {
			p.c.t.Fatalf("off the ground in step %d, at %v", step, p.feet())
		}
	}
}

func (p person) isAt(want xyz, by float64) {
	p.c.t.Helper()
	if got := p.feet(); !(got.Sub(want).Len() <= by) {
		p.c.t.Fatalf("the feet are at %v, want %v", got, want)
	}
}

// rests fails if the next steps move it at all.
func (p person) rests() {
	p.c.t.Helper()
	at := p.feet()
	for range 30 {
		p.c.Step(1)
		p.isAt(at, 0)
	}
}
