package physics2d_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/physics2d"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

type (
	body     = physics2d.Body
	collider = physics2d.Collider
	filter   = physics2d.Filter
	vec      = mgl64.Vec2
)

const g, dt = 9.81, 1.0 / 60

var (
	box        = collider{Width: 1, Height: 1}
	ball       = collider{Shape: physics2d.Circle, Diameter: 1}
	capsule    = collider{Shape: physics2d.Capsule, Diameter: 0.5, Height: 1}
	wedge      = collider{Shape: physics2d.Polygon, Points: []vec{{-0.5, -0.5}, {0, 0.5}, {0.5, -0.5}}}
	allShapes  = []collider{box, ball, capsule, wedge}
	zone       = collider{Width: 4, Height: 2, Sensor: true}
	weightless = physics2d.WithGravity(vec{})
	exact      = physics2d.WithExactRewind()
	zAxis      = mgl64.Vec3{0, 0, 1}
)

// lab is a world with the plugin, and a log of its events.
type lab struct {
	*worldtest.World
	*physics2d.Space
	log []string
}

func newLab(t *testing.T, opts ...physics2d.Option) *lab {
	if strings.HasPrefix(t.Name(), "TestTheRulesHoldWithExactRewind/") {
		opts = append(opts, exact)
	}
	l := &lab{World: worldtest.Config{Plugins: []world.Plugin{physics2d.Plugin(opts...)}}.New(t)}
	var err error
	l.Space, err = world.Service[*physics2d.Space](l.World.World)
	require.NoError(t, err)
	note := func(what string, a, b entity.ID) { l.log = append(l.log, fmt.Sprint(what, " ", a, " ", b)) }
	physics2d.ContactBegan.On(l.Events(), func(c physics2d.Contact) { note("touch", c.A, c.B) })
	physics2d.ContactEnded.On(l.Events(), func(c physics2d.Contact) { note("part", c.A, c.B) })
	physics2d.OverlapBegan.On(l.Events(), func(o physics2d.Overlap) { note("enter", o.Sensor, o.Other) })
	physics2d.OverlapEnded.On(l.Events(), func(o physics2d.Overlap) { note("leave", o.Sensor, o.Other) })
	return l
}

func event(what string, a, b entity.Entity) string {
	x, y := a.ID(), b.ID()
	if what == "touch" || what == "part" {
		x, y = min(x, y), max(x, y)
	}
	return fmt.Sprint(what, " ", x, " ", y)
}

func (l *lab) at(x, y float64, components ...any) entity.Entity {
	return l.Spawn(append([]any{transform.At(x, y, 0)}, components...)...)
}

// floor has its top at 0.
func (l *lab) floor() entity.Entity { return l.at(0, -0.5, collider{Width: 100, Height: 1}) }

func (l *lab) stack(n int) (boxes []entity.Entity) {
	l.floor()
	for i := range n {
		boxes = append(boxes, l.at(0, 0.5+float64(i), body{}, box))
	}
	return boxes
}

// pile drops n bodies of all shapes into a bin, through a sensor.
func (l *lab) pile(n int) {
	random := rand.New(rand.NewPCG(1, 2))
	l.floor()
	l.at(-6, 20, collider{Width: 1, Height: 40})
	l.at(6, 20, collider{Width: 1, Height: 40})
	l.at(0, 2, zone)
	for i := range n {
		shape := allShapes[i%4]
		shape.Bounce = float64(i%3) / 5
		l.at(float64(i%8)*1.3-4.7+random.Float64()/5, 1+float64(i/8)*1.5, body{AngularVelocity: random.Float64()}, shape)
	}
}

func (l *lab) poses() map[entity.ID]transform.Transform {
	poses := map[entity.ID]transform.Transform{}
	for e := range l.Entities() {
		poses[e.ID()] = *pose(e)
	}
	return poses
}

func pose(e entity.Entity) *transform.Transform { return entity.Get[transform.Transform](e) }
func bodyOf(e entity.Entity) *body              { return entity.Get[body](e) }
func place(e entity.Entity) vec                 { return transform.WorldPosition(e).Vec2() }

func near(t *testing.T, want, got vec, delta float64) {
	t.Helper()
	assert.InDeltaSlice(t, want[:], got[:], delta, "want %v, got %v", want, got)
}
