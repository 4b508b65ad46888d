package physics3d_test

import (
	"bytes"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/physics3d"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/rewind"
	"github.com/orrery-ecs/orrery/world/save"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

// junkyard fills a closed room, 12 across, with hills and with things at all angles.
func (c *course) junkyard(seed uint64) {
	r := rand.New(rand.NewPCG(seed, 1))
	in := func(low, high float64) float64 { return low + r.Float64()*(high-low) }
	c.floor()
	for i := range 4 {
		angle := float64(i) * math.Pi / 2
		c.wall(xyz{-6 * math.Sin(angle), 5, -6 * math.Cos(angle)}, angle)
	}
	hills, height := &renderer.Geometry{}, in(0.1, 1.2)
	for i := range uint32(13 * 13) {
		hills.Positions = append(hills.Positions, [3]float32{float32(i%13) - 6, float32(in(-0.3, height)), float32(i/13) - 6})
		if i%13 > 0 && i > 13 {
			hills.Indices = append(hills.Indices, i, i-1, i-13, i-1, i-14, i-13)
		}
	}
	c.Spawn(physics3d.Collider{Shape: physics3d.Triangles, Geometry: hills}, transform.Static{})
	for i := range 24 {
		at, size := transform.At(in(-6, 6), in(0, 2), in(-6, 6)), xyz{in(0.1, 3), in(0.1, 1.5), in(0.1, 2)}
		at.Rotate(xyz{in(-1, 1) * float64(i%2), 1, 0}, in(0, 7))
		switch i % 6 {
		case 0:
			c.Spawn(at, physics3d.Collider{Shape: physics3d.Sphere, Diameter: size[1]})
		case 1:
			at.Scale = size
			c.Spawn(at, physics3d.Collider{Shape: physics3d.Capsule, Diameter: 0.7, Height: 1.2})
		default:
			c.block(at, size)
		}
	}
}

// roam has all characters run and jump by the world's random numbers.
func (c *course) roam() {
	characters := entity.Query{Required: entity.Types(physics3d.Character{})}
	require.NoError(c.t, c.AddSystem(system.ForEach("roam", characters, world.FixedUpdate, func(e entity.Entity, _ float64) {
		own, r := entity.Get[physics3d.Character](e), c.Rand()
		if r.IntN(40) == 0 {
			own.Velocity[0], own.Velocity[2] = r.NormFloat64()*4, r.NormFloat64()*4
		}
		if own.Grounded && r.IntN(90) == 0 {
			own.Velocity[1] = 5
		}
	})))
}

// hasRoom reports whether the next step leads along a gentle slope, with nothing within a centimetre.
func (p person) hasRoom(space *physics3d.Space, radius float64) bool {
	move, others := xyz{p.Velocity[0], 0, p.Velocity[2]}.Mul(tick), physics3d.Filter{Except: p.Entity}
	if p.GroundNormal[1] < math.Cos(20*degree) || p.Velocity[1] > 0 || move.Len() < 0.04 {
		return false
	}
	move[1] = -move.Dot(p.GroundNormal) / p.GroundNormal[1]
	middle := transform.WorldPosition(p.Entity).Add(p.GroundNormal.Mul(0.02))
	_, hit := space.CapsuleCast(middle, middle.Add(move), radius+0.01, 1.82, others)
	return !hit && len(space.InCapsule(middle, radius+0.01, 1.82, others)) == 0
}

var junkyards = flag.Uint64("junkyards", 12, "how many random levels a character walks through")

func TestARandomWalkNeverEntersAnythingNorSticksShakesOrHangs(t *testing.T) {
	for seed := range *junkyards {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			c := newCourse(t, seed%2 == 0, worldtest.Config{})
			c.junkyard(seed)
			space, err := world.Service[*physics3d.Space](c.World.World)
			require.NoError(t, err)
			r, radius := rand.New(rand.NewPCG(seed, 2)), 0.25+float64(seed%3)*0.125
			p := c.personOf(radius, xyz{0, 5, 0})
			play := func(steps int) (path, net float64) {
				start := p.feet()
				for range steps {
					before, free := p.feet(), p.hasRoom(space, radius)
					c.Step(1)
					at, move := p.feet(), p.feet().Sub(before)
					inside := space.InCapsule(at.Add(xyz{0, 0.9, 0}), radius, 1.8, physics3d.Filter{Except: p.Entity})
					if len(inside) > 0 || max(math.Abs(at[0]), math.Abs(at[2])) > 6 || at[1] < 0 || move.Len() > 0.8 {
						t.Fatalf("frame %d: it went by %v to %v, in %v", c.Frame(), move, at, inside)
					}
					if want := (xyz{p.Velocity[0], 0, p.Velocity[2]}); free && p.Moved.Dot(want) < 0.9*want.LenSqr() {
						t.Fatalf("frame %d: with the way clear at %v, it went at %v and not %v", c.Frame(), before, p.Moved, want)
					}
					path += move.Len()
				}
				return path, p.feet().Sub(start).Len()
			}
			for range 8 {
				p.Velocity[0], p.Velocity[2] = r.NormFloat64()*4, r.NormFloat64()*4
				if p.Grounded && r.IntN(2) == 0 {
					p.Velocity[1] = 5
				}
				play(50)
				if path, net := play(12); net < 0.01 && path > 0.03 {
					t.Errorf("frame %d: it shakes by %v at %v", c.Frame(), path, p.feet())
				}
			}
			p.Velocity[0], p.Velocity[2] = 0, 0
			play(120)
			require.True(t, p.Grounded, "at %v", p.feet())
			p.rests()
		})
	}
}

func busyCourse(t *testing.T, meshes bool) (c *course, ids []entity.ID) {
	c = newCourse(t, meshes, worldtest.Config{})
	c.junkyard(7)
	c.roam()
	c.block(transform.At(0, 3, 0), xyz{8, 0.3, 8}, drift{xyz{0.1, 0.2, 0}, 1})
	for i := range 6 {
		ids = append(ids, c.person(xyz{float64(i) - 3, 3.5, 0}).ID())
	}
	return c, ids
}

func TestCharactersGoOnExactlyAfterALoadOrARestore(t *testing.T) {
	for _, meshes := range []bool{false, true} {
		c, ids := busyCourse(t, meshes)
		future := func(c *course) (states []any) {
			c.Step(60)
			for _, id := range ids {
				e := c.Entity(id)
				states = append(states, *entity.Get[transform.Transform](e), *entity.Get[physics3d.Character](e))
			}
			return states
		}
		c.Step(40)
		snapshot, err := rewind.Take(c.World.World, nil)
		require.NoError(t, err)
		var file bytes.Buffer
		require.NoError(t, save.Write(c.World.World, &file))
		want := future(c)

		require.NoError(t, rewind.Restore(c.World.World, snapshot))
		assert.Equal(t, want, future(c))

		fresh := newCourse(t, meshes, worldtest.Config{})
		fresh.roam()
		require.NoError(t, save.Read(fresh.World.World, &file))
		assert.Equal(t, want, future(fresh))

		worldtest.CheckRewind(t, c.World.World)
		c.Step(30)
	}
}

func TestAStepOfCharactersAllocatesNothing(t *testing.T) {
	c, _ := busyCourse(t, true)
	c.Step(200)
	assert.Zero(t, testing.AllocsPerRun(60, func() { _ = c.Simulate(tick) }))
}
