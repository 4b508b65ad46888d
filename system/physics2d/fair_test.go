package physics2d_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/physics2d"
	"github.com/orrery-ecs/orrery/system/transform"
)

// fair is a game that uses all that the plugin offers. What it does in a frame depends
// on its seed, the frame's number and the world alone.
type fair struct {
	system.Base
	lab  *lab
	seed uint64
}

// newFair returns a lab whose log also has the events' payloads and what queries found.
// It is empty until [lab.fairground].
func newFair(t *testing.T, seed uint64, opts ...physics2d.Option) *lab {
	l := newLab(t, opts...)
	require.NoError(t, l.AddSystem(&fair{lab: l, seed: seed}))
	physics2d.ContactBegan.On(l.Events(), func(c physics2d.Contact) {
		l.log = append(l.log, fmt.Sprint("contact ", c))
		if c.Impulse > 12 && bodyOf(l.Entity(c.B)) != nil {
			l.Entity(c.B).Destroy()
		}
	})
	physics2d.OverlapBegan.On(l.Events(), func(o physics2d.Overlap) {
		l.ApplyImpulseAt(l.Entity(o.Other), vec{0.1, 0.3}, place(l.Entity(o.Sensor)))
	})
	return l
}

// fairground is a falling pile, with tiles, a paddle, a lift and a body under a parent.
func (l *lab) fairground() *lab {
	l.pile(32)
	for x := -5.0; x <= 5; x++ {
		l.at(x, 0, collider{Width: 1, Height: 0.5})
	}
	l.at(-3, 1, body{Kind: physics2d.Kinematic, AngularVelocity: 1}, collider{Width: 2, Height: 0.3})
	l.at(3, 0.2, body{Kind: physics2d.Kinematic, Velocity: vec{0, 0.2}}, collider{Width: 2, Height: 0.3})
	frame := l.at(1, 7)
	pose(frame).RotateZ(0.3)
	l.at(0, 1, body{Damping: 0.2}, box, entity.ChildOf(frame))
	return l
}

func (*fair) Query() entity.Query { return entity.Query{Required: entity.Types(body{})} }

func (f *fair) OnFixedUpdate(float64) {
	l, random := f.lab, rand.New(rand.NewPCG(f.seed, f.World().Frame()))
	somewhere := func() vec { return vec{random.Float64()*8 - 4, 1 + random.Float64()*6} }
	bodies := slices.Collect(f.Entities().All())
	e, other := bodies[random.IntN(len(bodies))], bodies[random.IntN(len(bodies))]
	at, shape, c := somewhere(), allShapes[random.IntN(len(allShapes))], entity.Get[collider](e)
	switch what := random.IntN(22); {
	case what == 0:
		e.Destroy()
	case what <= 2:
		shape.Bounce = random.Float64()
		l.at(at[0], at[1], body{Velocity: vec{0, -5}}, shape)
	case what == 3:
		l.at(0.6, 0.2, shape, entity.ChildOf(e))
	case what == 4:
		for part := range e.Children() {
			if random.IntN(2) == 0 || part.SetParent(other) != nil {
				part.Destroy()
			}
		}
	case what == 5:
		l.at(0, 0, collider{Shape: physics2d.Circle, Diameter: 2, Sensor: true}, entity.ChildOf(e))
	case what == 6:
		l.ApplyForceAt(e, vec{20, 50}, at)
	case what == 7:
		pose(e).Position = at.Vec3(0)
	case what == 8:
		bodyOf(e).Kind = physics2d.Kind(random.IntN(3))
	case what == 9:
		bodyOf(e).Mass, bodyOf(e).FixedRotation = 0.5+random.Float64(), random.IntN(2) == 0
	case what == 10:
		e.SetActive(false)
	case what == 11:
		for e := range l.Entities() {
			e.SetActive(true)
		}
	case what == 12:
		l.SetGravity(vec{random.Float64() - 0.5, -g})
	case what == 13:
		e.Clone(transform.At(pose(e).Position.Elem()))
	case what == 14:
		pose(e).Scale = [3]float64{-0.8, 0.8, 1}
	case what == 15:
		entity.Remove[collider](e)
	case what == 16:
		e.Add(shape)
	case what == 17 && c != nil:
		c.Sensor = !c.Sensor
	case what == 18 && c != nil:
		c.Layer, c.Mask = 2, 1
	}
	l.ApplyForce(bodies[len(bodies)/2], vec{3, 0})
	l.ApplyImpulseAt(other, vec{0.1, 0}, at)
	if random.IntN(3) == 0 {
		l.log = append(l.log, l.look(at))
	}
}

// look says what each kind of query finds around a point.
func (l *lab) look(at vec) string {
	hit, _ := l.Raycast(at, vec{0, -1}, filter{})
	found := slices.Concat(l.AtPoint(at, filter{Sensors: true}), l.InBox(at, at.Add(vec{2, -2}), filter{}))
	return fmt.Sprint("found ", hit, found)
}

// state has the bits of every transform and body, in the order of the IDs.
func (l *lab) state() (lines []string) {
	for e := range l.Entities() {
		lines = append(lines, fmt.Sprint(e.ID(), *pose(e), bodyOf(e)))
	}
	slices.Sort(lines)
	return lines
}
