package physics2d_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/physics2d"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/rewind"
)

// rough is a small game that does what [fair] does not: it plays on either plane, has frames of
// no step and of several, changes scene, and makes edits between frames, some of them bad.
type rough struct {
	*lab
	plane physics2d.Plane
	seed  uint64
}

func newRough(t *testing.T, plane physics2d.Plane, seed uint64) *rough {
	r := &rough{newLab(t, exact, physics2d.WithPlane(plane), physics2d.WithGravity(vec{0, -g})), plane, seed}
	physics2d.ContactBegan.On(r.Events(), func(c physics2d.Contact) { r.log = append(r.log, fmt.Sprint(c)) })
	require.NoError(t, r.AddSystem(system.Func("nosy", func(s *system.Setup) error {
		look := func(entity.Entity) { r.look(vec{0, 1}) } // also in the middle of a load or a restore
		s.Watch(entity.Query{Required: entity.Types(body{})}, look, look)
		return nil
	})))
	require.NoError(t, r.AddScene(world.Scene{Name: "yard", Enter: func(*world.World) error {
		for x := -3.0; x <= 3; x++ {
			r.put(vec{x * 2, -0.5}, collider{Width: 2, Height: 1})
		}
		frame := r.put(vec{})
		for i := range 12 {
			r.put(vec{float64(i%4) - 1.4, 0.5 + float64(i/4)}, body{}, allShapes[i%3], entity.ChildOf(frame))
		}
		return nil
	}}, world.Scene{Name: "hail", Enter: func(*world.World) error {
		r.put(vec{0, 1}, zone)
		r.put(vec{0, 2}, body{}, ball)
		r.put(vec{0, 2}, body{}, ball)
		return nil
	}}))
	require.NoError(t, r.SwitchScene("yard"))
	return r
}

func (r *rough) put(at vec, components ...any) entity.Entity {
	var p mgl64.Vec3
	p[0], p[1+r.plane] = at.Elem()
	return r.Spawn(append(components, transform.At(p.Elem()))...)
}

func (r *rough) edit(t *testing.T, random *rand.Rand) {
	all := slices.Collect(r.Entities())
	e, other := all[random.IntN(len(all))], all[random.IntN(len(all))]
	b, c := bodyOf(e), entity.Get[collider](e)
	switch what := random.IntN(20); {
	case what == 0 && r.Scene() == "yard":
		require.NoError(t, r.PushScene("hail"))
	case what == 0:
		require.NoError(t, r.PopScene())
	case what == 1:
		_ = e.SetParent(other)
	case what == 2:
		_ = e.SetParent(entity.Entity{})
	case what == 3:
		entity.Remove[body](e)
	case what == 4:
		e.Add(body{Kind: physics2d.Kind(random.IntN(3)), Velocity: vec{0.3, 0}})
	case what == 5:
		pose(e).Position[0] += 0.1
	case what == 6:
		[]func(float64){pose(e).RotateZ, pose(e).RotateY}[r.plane](0.2)
	case what == 7:
		pose(e).Scale = mgl64.Vec3{-1, 1, 1 + float64(random.IntN(2))}
	case what == 8:
		e.SetActive(random.IntN(2) == 0)
	case what == 9 && b != nil:
		b.Mass, b.Force = 1e-6, vec{1e12, 0}
	case what == 10 && b != nil:
		b.Damping = math.NaN()
	case what <= 12 && b != nil:
		*b = body{NoGravity: what == 12, Torque: 3}
	case what == 13 && c != nil:
		c.Friction = float64(random.IntN(3) - 1)
	case what == 14 && c != nil:
		c.Offset, c.Bounce = vec{0.2, 0.1}, 0.6
	case what == 15 && c != nil && c.Points != nil:
		c.Points[1][1] += 0.1
	case what == 15:
		e.Add(collider{Shape: physics2d.Polygon, Points: slices.Clone(wedge.Points)})
	case what == 16:
		r.ApplyImpulseAt(e, vec{0.5, 1}, vec{0, 1})
	case what == 17:
		r.log = append(r.log, r.look(vec{0.2, 2}))
	}
}

// despiteBadValues drops the reports of those, which are no part of the state.
func (r *rough) despiteBadValues(t *testing.T, fn func()) {
	if err := r.CatchErrors(fn); err != nil {
		require.NotContains(t, err.Error(), "panic")
	}
}

// play edits the world and plays a frame.
func (r *rough) play(t *testing.T) outcome {
	random := rand.New(rand.NewPCG(r.seed, r.Frame()))
	r.log = nil
	r.despiteBadValues(t, func() {
		r.edit(t, random)
		r.edit(t, random)
		_ = r.Update(dt * []float64{0.3, 1, 1, 2.5}[random.IntN(4)])
	})
	return outcome{log: r.log, checksum: r.checksum(t)}
}

func TestWithExactRewindARoughGameGoesOnBitForBitOnEitherPlane(t *testing.T) {
	const frames = 100
	for seed := range *seeds {
		r, random := newRough(t, physics2d.Plane(seed%2), seed), rand.New(rand.NewPCG(seed, 0))
		var before []*rewind.Snapshot
		var files [][]byte
		var want []outcome
		for range frames {
			before, files, want = append(before, r.take(t)), append(files, r.save(t)), append(want, r.play(t))
		}
		for range 20 {
			from := random.IntN(frames - 5)
			r.despiteBadValues(t, func() { r.restore(t, before[from]) })
			for frame := from; frame < from+5; frame++ {
				require.Equal(t, want[frame], r.play(t), "seed %d, frame %d, restored to %d", seed, frame, from)
			}
		}
		for range 10 {
			from := random.IntN(frames - 6)
			r.despiteBadValues(t, func() { r.load(t, files[from]) })
			for frame := from; frame < from+5; frame++ {
				require.Equal(t, want[frame].log, r.play(t).log, "seed %d, frame %d, loaded at %d", seed, frame, from)
				require.Equal(t, files[frame+1], r.save(t), "seed %d, frame %d, loaded at %d", seed, frame, from)
			}
		}
	}
}
