package physics2d_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/physics2d"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

func TestMovingTheTransformMovesTheBodyAndKeepsItsVelocity(t *testing.T) {
	l := newLab(t, weightless)
	e := l.Spawn(body{Velocity: vec{1, 0}}, box)
	l.Step(10)

	pose(e).Position = mgl64.Vec3{10, 20, 30}
	l.Step(60)

	assert.InDeltaSlice(t, []float64{11, 20, 30}, pose(e).Position[:], 1e-9)
}

func TestEditsInPlaceTakeEffect(t *testing.T) {
	l := newLab(t)
	floor := l.floor()
	e := l.at(0, 0.5, body{}, collider{Shape: physics2d.Polygon, Points: []vec{{-1, -0.5}, {1, -0.5}, {0, 1}}})
	restsAt := func(y float64, edit func()) {
		t.Helper()
		edit()
		l.Step(120)
		near(t, vec{0, y}, place(e), 0.02)
	}
	restsAt(0.5, func() {})
	restsAt(0.7, func() { p := entity.Get[collider](e).Points; p[0][1], p[1][1] = -0.7, -0.7 })
	assert.Len(t, l.log, 1, "a contact outlasts an edit")
	restsAt(0.5, func() { entity.Add(e, box) })
	restsAt(0.6, func() { entity.Get[collider](e).Offset[1] = -0.1 })
	restsAt(0.9, func() { pose(e).SetScale(1.5) })
	restsAt(0.9, func() { bodyOf(e).Kind, pose(floor).Position[1] = physics2d.Static, -2.5 })
	restsAt(-1.1, func() { bodyOf(e).Kind = physics2d.Dynamic })
	restsAt(-1.1, func() { entity.Remove[body](e); floor.Destroy() })
}

func TestAnInactiveBodyWaits(t *testing.T) {
	l := newLab(t, weightless)
	e := l.Spawn(body{Velocity: vec{1, 0}}, box)
	l.Step(60)

	e.SetActive(false)
	l.Step(60)
	assert.Empty(t, l.AtPoint(vec{1, 0}, filter{}))
	e.SetActive(true)
	l.Step(60)

	near(t, vec{2, 0}, place(e), 1e-9)
}

func TestABodyUnderAParentMovesInTheWorldsSpace(t *testing.T) {
	for _, above := range []transform.Transform{
		transform.At(3, 4, 5).Rotated(zAxis, 1).Scaled(2),
		transform.At(3, 4, 5).Rotated(mgl64.Vec3{0, 1, 0}, math.Pi).Scaled(2),
	} {
		l := newLab(t, weightless)
		parent := l.Spawn(above)
		e := l.at(1, 1, body{Velocity: vec{1, 0}, AngularVelocity: 1}, collider{Width: 3, Height: 0.1}, entity.ChildOf(parent))
		start, right := place(e), transform.WorldMatrix(e).Col(0).Vec2()

		l.Step(60)
		near(t, start.Add(vec{1, 0}), place(e), 1e-9)
		right = mgl64.Rotate2D(1).Mul2x1(right)
		near(t, right, transform.WorldMatrix(e).Col(0).Vec2(), 1e-9)
		assert.Len(t, l.AtPoint(place(e).Add(right.Mul(1.4)), filter{}), 1)

		pose(parent).Translate(mgl64.Vec3{0, 10, 0})
		l.Step(60)
		near(t, start.Add(vec{2, 10}), place(e), 1e-9)
	}
}

func TestCollidersOfChildrenArePartsOfTheBody(t *testing.T) {
	l := newLab(t)
	floor := l.floor()
	table := l.at(0, 3, body{Mass: 2})
	left, right := l.at(-2, -1, box, entity.ChildOf(table)), l.at(2, -1, box, entity.ChildOf(table))

	l.Step(180)
	near(t, vec{0, 1.5}, place(table), 0.01)
	assert.ElementsMatch(t, []string{event("touch", floor, left), event("touch", floor, right)}, l.log)
	assert.Empty(t, l.AtPoint(place(left), filter{Except: table}))

	right.Destroy()
	l.ApplyImpulseAt(left, vec{0, 2}, place(left))
	assert.InDelta(t, 0, bodyOf(table).AngularVelocity, 1e-3, "the centre of mass is now in the left part")
	near(t, vec{0, 1}, l.Velocity(left), 1e-3)

	table.SetActive(false)
	assert.Empty(t, l.AtPoint(place(left), filter{}))
	table.SetActive(true)
	assert.Len(t, l.AtPoint(place(left), filter{}), 1)
	require.NoError(t, left.SetParent(entity.Entity{}))
	assert.Contains(t, l.AtPoint(vec{-2, -0.6}, filter{}), left)
}

func TestBadValuesAreReportedOnceByNameAndTheRestGoesOn(t *testing.T) {
	nan := math.NaN()
	for want, component := range map[string]any{
		"set Shape":           collider{Diameter: 1},
		"Width is 0":          collider{},
		"Height is -1":        collider{Width: 1, Height: -1},
		"Diameter is NaN":     collider{Shape: physics2d.Circle, Diameter: nan},
		"Height is 0.5":       collider{Shape: physics2d.Capsule, Diameter: 1, Height: 0.5},
		"Friction is -1":      collider{Width: 1, Height: 1, Friction: -1},
		"Bounce is +Inf":      collider{Width: 1, Height: 1, Bounce: math.Inf(1)},
		"no physics2d.Shape":  collider{Shape: 9},
		"concave":             polygon(vec{0, 0}, vec{2, 0}, vec{1, 0.5}, vec{1, 2}),
		"crosses itself":      polygon(vec{0, 3}, vec{2, -3}, vec{-3, 1}, vec{3, 1}, vec{-2, -3}),
		"on one line":         polygon(vec{0, 0}, vec{1, 1}, vec{2, 2}),
		"0 different Points":  polygon(),
		"a point is [NaN 0]":  polygon(vec{nan, 0}, vec{1, 1}, vec{2, 0}),
		"Mass is -1":          body{Mass: -1},
		"Velocity is [NaN 0]": body{Velocity: vec{nan, 0}},
		"Force is [0 1e+300]": body{Force: vec{0, 1e300}},
		"no physics2d.Kind":   body{Kind: 9},
		"left the range":      body{Mass: 1e-6, Force: vec{1e12, 0}},
		"position is [NaN":    transform.At(nan, 0, 0),
		"rotation or scale":   transform.At(5, 5, 0).Scaled(math.Inf(1)),
		"tilted":              transform.At(5, 5, 0).Rotated(mgl64.Vec3{1, 0, 0}, 1),
		"the same scale":      transform.Transform{Scale: mgl64.Vec3{1, 2, 1}},
		"scaled Diameter":     transform.At(5, 5, 0).Scaled(0),
	} {
		t.Run(want, func(t *testing.T) {
			l := newLab(t)
			l.floor()
			good, bad := l.at(0, 2, body{}, ball), l.at(5, 5, body{}, ball)
			require.NoError(t, bad.SetName("Culprit"))
			l.Step(1)

			bad.Add(component)
			err := l.CatchErrors(func() { l.Step(120) })
			require.ErrorContains(t, err, want)
			assert.Equal(t, 1, strings.Count(err.Error(), "Culprit"))
			near(t, vec{0, 0.5}, place(good), 0.01)

			bad.Add(transform.At(5, 5, 0), body{}, ball)
			l.Step(120)
			near(t, vec{5, 0.5}, place(bad), 0.01)
		})
	}
}

func TestParentsThatCannotWorkAreReported(t *testing.T) {
	l := newLab(t)
	l.Spawn(body{}, box, entity.ChildOf(l.Spawn(body{})))
	l.Spawn(body{}, box, entity.ChildOf(l.Spawn(transform.Transform{Scale: mgl64.Vec3{1, 2, 1}})))

	err := l.CatchErrors(func() { l.Step(5) })

	assert.ErrorContains(t, err, "has a Body too")
	assert.ErrorContains(t, err, "unevenly scaled")
}

func TestBodiesSpawnedInOnePlaceComeApart(t *testing.T) {
	for _, a := range allShapes {
		for _, b := range allShapes {
			l := newLab(t, weightless)
			one, other := l.Spawn(body{}, a), l.Spawn(body{}, b)
			l.Step(120)
			assert.Greater(t, place(one).Sub(place(other)).Len(), 0.4, "%v and %v", a.Shape, b.Shape)
		}
	}
}

func TestSurvivorsOfAMassRemovalGoOn(t *testing.T) {
	l := newLab(t)
	boxes := l.stack(2)
	crowd := l.Track(entity.Query{Tags: []string{"crowd"}})
	for i := range 200 {
		l.at(100+2*float64(i), 0, body{}, ball, entity.Tag("crowd"))
	}
	l.Step(60)

	crowd.DestroyAll()
	l.Step(60)

	near(t, vec{0, 1.5}, place(boxes[1]), 0.02)
	assert.Len(t, l.log, 2)
}

func TestBadOptionsFailToMount(t *testing.T) {
	for want, option := range map[string]physics2d.Option{
		"WithPlane":      physics2d.WithPlane(7),
		"WithGravity":    physics2d.WithGravity(vec{math.NaN()}),
		"WithIterations": physics2d.WithIterations(0),
	} {
		assert.ErrorContains(t, world.New().Use(physics2d.Plugin(option)), want)
	}
}

func TestANewSliceOfEqualPointsIsAnEdit(t *testing.T) {
	topAfter := func(edit func(*collider)) mgl64.Vec3 {
		l := newLab(t)
		l.Spawn(collider{Width: 50, Height: 1})
		var pile []entity.Entity
		for i := range 5 {
			pile = append(pile, l.Spawn(transform.At(0.2*float64(i), 1+1.1*float64(i), 0), body{}, wedge))
		}
		l.Step(40)
		for _, e := range pile {
			edit(entity.Get[collider](e))
		}
		l.Step(60)
		return transform.WorldPosition(pile[4])
	}

	assert.Equal(t, topAfter(func(c *collider) { c.Layer = 1 }), topAfter(func(c *collider) { c.Points = slices.Clone(c.Points) }))
}
