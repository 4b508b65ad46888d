package physics3d_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/physics3d"
	"github.com/orrery-ecs/orrery/system/transform"
)

func TestARayMeetsEachShapeAtItsSurface(t *testing.T) {
	for height, c := range map[float64]physics3d.Collider{
		1.5: {Width: 1, Height: 3, Depth: 1},
		0.5: ball,
		2:   {Shape: physics3d.Capsule, Diameter: 1, Height: 4},
		1:   {Shape: physics3d.Triangles, Geometry: tent},
		7.5: {Shape: physics3d.Sphere, Diameter: 1, Offset: vec{0, 7, 0}},
	} {
		l := newLab(t)
		e := l.Spawn(c)

		hit := l.below(0, 0)

		assert.Equal(t, e, hit.Entity)
		near(t, vec{0, height, 0}, hit.Point)
		assert.InDelta(t, 100-height, hit.Distance, 1e-9)
	}
}

func TestAColliderTakesTheScaleOfItsAncestorsEvenIfUnevenOrMirrored(t *testing.T) {
	l := newLab(t)
	parent := l.Spawn(transform.Transform{Scale: vec{-4, -2, 1}})
	l.Spawn(transform.At(1, 0, 0), ball, entity.ChildOf(parent))

	hit, _ := l.Raycast(vec{}, vec{-9, 0, 0}, anything)

	near(t, vec{-2, 0, 0}, hit.Point)
	near(t, vec{1, 0, 0}, hit.Normal)
	near(t, vec{-4, 1, 0}, l.below(-4, 0).Point)
	near(t, vec{0, 1, 0}, l.below(-4, 0).Normal)
}

func TestCastsStopWhereTheirShapeTouches(t *testing.T) {
	l := newLab(t)
	e := l.Spawn(cube)

	sphere, _ := l.SphereCast(vec{0, 5, 0}, vec{}, 1, anything)
	capsule, _ := l.CapsuleCast(vec{0, 5, 0}, vec{}, 0.5, 4, anything)
	_, leaving := l.SphereCast(vec{0, 1, 0}, vec{0, 5, 0}, 1, anything)
	_, standing := l.Raycast(vec{0, 0.5, 0}, vec{0, 0.5, 0}, anything)
	_, fromInside := l.Raycast(vec{}, vec{0, 5, 0}, anything)

	assert.Equal(t, e, sphere.Entity)
	near(t, vec{0, 0.5, 0}, sphere.Point)
	assert.InDelta(t, 3.5, sphere.Distance, 1e-6)
	assert.InDelta(t, 2.5, capsule.Distance, 1e-6)
	assert.False(t, leaving || standing || fromInside)
}

func TestOverlapsGoByTrueShapes(t *testing.T) {
	l, far := newLab(t), math.Inf(1)
	e := listOf(l.Spawn(ball))

	assert.Equal(t, e, l.AtPoint(vec{0.4, 0, 0}, anything))
	assert.Nil(t, l.AtPoint(vec{0.4, 0.4, 0}, anything))
	assert.Equal(t, e, l.InSphere(vec{1, 1, 0}, 1, anything))
	assert.Nil(t, l.InSphere(vec{1, 1, 1}, 1, anything))
	assert.Equal(t, e, l.InCapsule(vec{0, 2, 0}, 0.1, 3.1, anything))
	assert.Nil(t, l.InCapsule(vec{0, 2, 0}, 0.1, 2.9, anything))
	assert.Equal(t, e, l.InBox(vec{far, 0.3, far}, vec{-far, 0.3, -far}, anything), "it is endless and flat")
	assert.Nil(t, l.InBox(vec{0.4, 0.4, 0.4}, vec{far, far, far}, anything))
}

func TestAFilterChoosesLayersAndSensorsAndLeavesOutAFamily(t *testing.T) {
	l, onTwo := newLab(t), ball
	onTwo.Layer = 2
	hero := l.Spawn(ball)
	sword, other, sensor := l.Spawn(ball, entity.ChildOf(l.Spawn(entity.ChildOf(hero)))), l.Spawn(onTwo), l.Spawn(zone)

	assert.ElementsMatch(t, listOf(hero, sword, other), l.AtPoint(vec{}, anything))
	assert.ElementsMatch(t, listOf(other), l.AtPoint(vec{}, physics3d.Filter{Mask: 2, Sensors: true}))
	assert.ElementsMatch(t, listOf(other, sensor), l.AtPoint(vec{}, physics3d.Filter{Sensors: true, Except: hero}))
}

func TestNeighboursGoByTheirMiddles(t *testing.T) {
	l := newLab(t)
	far, left, right := l.Spawn(transform.At(3, 0, 0), cube), l.Spawn(transform.At(-1, 0, 0), cube), l.Spawn(transform.At(1, 0, 0), cube)

	assert.Equal(t, listOf(far, left, right), visited(l.Within(vec{}, 3, anything)))
	assert.Equal(t, listOf(left, right), visited(l.Within(vec{}, 2.9, anything)))
	assert.Equal(t, listOf(left, right, far), visited(l.Nearest(vec{}, math.Inf(1), 9, anything)))
	assert.Equal(t, listOf(left), visited(l.Nearest(vec{}, 9, 1, anything)))
	assert.Empty(t, visited(l.Nearest(vec{}, 9, 0, anything)))
	for e, middle := range l.Within(vec{}, 3, anything) {
		assert.Equal(t, *placeOf(e), middle)
	}
}

func TestALoopOverNeighboursMayDoAnything(t *testing.T) {
	l := newLab(t)
	a, b, c := l.Spawn(ball), l.Spawn(ball), l.Spawn(ball)
	var seen []entity.Entity

	for e := range l.Within(vec{}, 1, anything) {
		seen = append(seen, e)
		b.Destroy()
		l.Spawn(ball)
		assert.Panics(t, func() {
			for range l.Nearest(vec{}, 1, 9, anything) {
				panic("in a nested loop")
			}
		})
		for range l.Within(vec{}, 1, anything) {
			break
		}
	}

	assert.Equal(t, listOf(a, c), seen)
}

func TestAQuerySeesAnEditOfAMomentAgo(t *testing.T) {
	l := newLab(t)
	parent := l.Spawn(transform.Transform{})
	e := l.Spawn(transform.Transform{}, cube)
	top := func() float64 { return l.below(0, 0).Point[1] }
	require.InDelta(t, 0.5, top(), 1e-9)

	placeOf(e)[1] = 1
	assert.InDelta(t, 1.5, top(), 1e-9)
	entity.Get[physics3d.Collider](e).Height = 2
	assert.InDelta(t, 2, top(), 1e-9)
	require.NoError(t, e.SetParent(parent))
	placeOf(parent)[1] = 10
	assert.InDelta(t, 12, top(), 1e-9)
	entity.Remove[transform.Transform](e)
	assert.InDelta(t, 11, top(), 1e-9)
	e.SetActive(false)
	assert.Zero(t, l.below(0, 0))
}

func TestABatchLooksOnceButNeverFindsTheDead(t *testing.T) {
	l := newLab(t)
	moved, doomed := l.Spawn(transform.Transform{}, ball), l.Spawn(ball)

	l.Batch(func() {
		placeOf(moved)[0] = 9
		doomed.Destroy()
		l.Spawn(ball)
		assert.Equal(t, listOf(moved), l.AtPoint(vec{}, anything))
	})

	assert.Equal(t, listOf(moved), l.AtPoint(vec{9, 0, 0}, anything))
}

func TestAQueryFromAHookSeesWhatThePluginHasYetToHearOf(t *testing.T) {
	l := newLab(t)
	old, called := l.Spawn(cube, transform.Static{}), false
	l.Step(1)
	require.NoError(t, l.AddSystem(system.Func("builder", func(s *system.Setup) error {
		s.Watch(entity.Query{Tags: []string{"build"}}, func(entity.Entity) {
			old.Destroy()
			wall := l.Spawn(cube, transform.Static{})
			assert.Equal(t, listOf(wall), l.AtPoint(vec{}, anything))
			wall.Destroy()
			assert.Nil(t, l.AtPoint(vec{}, anything))
			called = true
		}, nil)
		return nil
	})))

	l.Spawn(entity.Tag("build"))

	assert.True(t, called)
	assert.Nil(t, l.AtPoint(vec{}, anything))
}

func TestWhatIsStaticShowsEditsOnceItIsMarkedAgainAndFollowsItsParent(t *testing.T) {
	l := newLab(t)
	ship := l.Spawn(transform.Transform{})
	deck := l.Spawn(transform.Static{}, entity.ChildOf(ship))
	crate := l.Spawn(transform.Transform{}, cube, entity.ChildOf(deck))
	markAgain := func(entity.Entity) {
		entity.Remove[transform.Static](deck)
		deck.Add(transform.Static{})
	}
	require.NoError(t, l.AddSystem(system.Func("mend", func(s *system.Setup) error {
		s.Watch(entity.Query{Tags: []string{"quake"}}, markAgain, nil)
		return nil
	})))
	l.Step(1)

	placeOf(crate)[0] = 5
	assert.Equal(t, crate, l.below(0, 0).Entity, "nobody looks")
	markAgain(deck)
	assert.Equal(t, crate, l.below(5, 0).Entity)
	placeOf(ship)[2] = 5
	assert.Equal(t, crate, l.below(5, 5).Entity)
	placeOf(crate)[0] = 9
	l.Spawn(entity.Tag("quake"))
	assert.Equal(t, crate, l.below(9, 5).Entity)
	for range 2000 { // more than are noted one by one
		markAgain(deck)
	}
	placeOf(ship)[2] = 0
	assert.Equal(t, crate, l.below(9, 0).Entity)
}

func TestASteadyFrameOfQueriesAllocatesNothing(t *testing.T) {
	l := newLab(t)
	l.Spawn(transform.Static{}, physics3d.Collider{Shape: physics3d.Triangles, Geometry: tent})
	l.Spawn(physics3d.Collider{Width: 100, Height: 1, Depth: 4, Sensor: true})
	var crowd []entity.Entity
	for i := range 200 {
		crowd = append(crowd, l.Spawn(transform.At(float64(i%15), 0, float64(i/15)), ball))
	}
	found, side := 0, 1.0
	frame := func() {
		side = -side
		for _, e := range crowd {
			placeOf(e)[0] += side
		}
		l.Batch(func() {
			for _, e := range crowd[:20] {
				for range l.Within(*placeOf(e), 2, anything) {
					found++
				}
				for range l.Nearest(*placeOf(e), 9, 3, physics3d.Filter{Except: e}) {
					found++
				}
				l.SphereCast(*placeOf(e), vec{}, 0.2, anything)
			}
		})
		l.below(0, 0)
		_ = l.Simulate(l.FixedStep())
	}
	for range 5 {
		frame()
	}

	assert.Zero(t, testing.AllocsPerRun(20, frame))
	assert.Positive(t, found)
}

func TestAStaticThingMayBePutInPlaceBetweenItsSpawningAndTheNextStep(t *testing.T) {
	l := newLab(t)
	l.Spawn(transform.At(9, 3, 0), cube)
	tree := l.Spawn(transform.Transform{}, cube, transform.Static{})

	*placeOf(tree) = l.below(9, 0).Point
	l.Step(1)

	near(t, vec{9, 4, 0}, l.below(9, 0).Point)
}
