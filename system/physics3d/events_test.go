package physics3d_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/physics3d"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func TestAnOverlapBeginsOnceAndEndsWhenTheTwoAreApart(t *testing.T) {
	l := newLab(t)
	sensor, e := l.Spawn(zone, transform.Static{}), l.Spawn(transform.At(2.502, 0, 0), ball)
	assert.Empty(t, l.heard())

	placeOf(e)[0] = 2.49
	assert.Equal(t, []string{event("enter", sensor, e)}, l.heard())
	placeOf(e)[0] = 2.502
	assert.Empty(t, l.heard())
	placeOf(e)[0] = 2.51
	assert.Equal(t, []string{event("leave", sensor, e)}, l.heard())
}

func TestEachBeginningHasAnEnd(t *testing.T) {
	for name, end := range map[string]func(l *lab, sensor, e entity.Entity){
		"destroyed":   func(_ *lab, _, e entity.Entity) { e.Destroy() },
		"deactivated": func(_ *lab, sensor, _ entity.Entity) { sensor.SetActive(false) },
		"made solid":  func(_ *lab, sensor, _ entity.Entity) { sensor.Add(cube) },
		"masked":      func(_ *lab, _, e entity.Entity) { entity.Get[physics3d.Collider](e).Mask = 2 },
		"picked up":   func(_ *lab, sensor, e entity.Entity) { _ = sensor.SetParent(e) },
		"shut down":   func(l *lab, _, _ entity.Entity) { l.RemoveSystem(l.System(physics3d.StepSystem)) },
	} {
		l := newLab(t)
		sensor, e := l.Spawn(zone), l.Spawn(ball)
		require.Len(t, l.heard(), 1)

		end(l, sensor, e)

		assert.Equal(t, []string{event("leave", sensor, e)}, l.heard(), name)
		assert.NotPanics(t, func() { l.below(0, 0) })
	}
}

func TestTwoSensorsHaveAnOverlapEachUnlessBothAreStatic(t *testing.T) {
	l := newLab(t)
	a, b := l.Spawn(zone, transform.Static{}), l.Spawn(zone, transform.Static{})
	assert.Empty(t, l.heard())

	entity.Remove[transform.Static](a)

	assert.Equal(t, []string{event("enter", a, b), event("enter", b, a)}, l.heard())
}

func TestAnOverlapDoesNotBeginWithWhatAListenerHasDestroyed(t *testing.T) {
	l := newLab(t)
	coin, first := l.Spawn(zone), l.Spawn(ball)
	l.Spawn(ball)
	physics3d.OverlapBegan.On(l.Events(), func(physics3d.Overlap) { coin.Destroy() })

	assert.Equal(t, []string{event("enter", coin, first)}, l.heard())
	assert.Equal(t, []string{event("leave", coin, first)}, l.heard())
}

func TestALoadOrARewindEmitsNothingAndKnowsWhoWasInside(t *testing.T) {
	l := newLab(t)
	empty := l.saved()
	sensor, e := l.Spawn(zone), l.Spawn(transform.Transform{}, ball)
	l.SetGravity(vec{0, -1, 0})
	l.heard()
	snapshot, file, leaving := l.snapshot(), l.saved(), []string{event("leave", sensor, e)}
	for _, goBack := range []func(){func() {}, func() { l.restore(snapshot) }, func() { l.load(file) }} {
		goBack()
		assert.Empty(t, l.heard())
		assert.Equal(t, vec{0, -1, 0}, l.Gravity())
		l.SetGravity(vec{})
		placeOf(l.Entity(e.ID()))[0] = 9
		assert.Equal(t, leaving, l.heard())
	}
	l.load(file)
	l.load(empty)
	assert.Empty(t, l.heard())
}

func TestSensorsHaveNoHiddenState(t *testing.T) {
	l := newLab(t)
	l.Spawn(zone, transform.Static{})
	l.Spawn(transform.At(-4, 0, 0), ball, entity.Tag("flying"))
	require.NoError(t, l.AddSystem(system.ForEach("fly", entity.Query{Tags: []string{"flying"}}, world.FixedUpdate,
		func(e entity.Entity, _ float64) { placeOf(e)[0]++ })))
	physics3d.OverlapEnded.On(l.Events(), func(o physics3d.Overlap) { l.Entity(o.Other).Destroy() })
	worldtest.CheckRewind(t, l.World.World)

	l.Step(12)

	assert.Equal(t, 1, l.EntityCount())
}

func TestACharacterAndWhatItCarriesSetOffASensorInTheStepInWhichTheyArrive(t *testing.T) {
	l := newLab(t, physics3d.WithGravity(vec{}))
	sensor := l.Spawn(zone, transform.Static{})
	hero := l.Spawn(transform.At(-3, 0, 0), physics3d.Collider{Shape: physics3d.Capsule, Diameter: 1, Height: 2},
		physics3d.Character{Velocity: vec{1 / l.FixedStep(), 0, 0}})
	torch := l.Spawn(ball, entity.ChildOf(hero))

	assert.ElementsMatch(t, []string{event("enter", sensor, hero), event("enter", sensor, torch)}, l.heard())
}

func TestAStretchedSphereThatMerelyTouchesOverlaps(t *testing.T) {
	l := newLab(t)
	e := l.Spawn(transform.Transform{Position: vec{0, 5, 1}, Scale: vec{-2, 1, 2}},
		physics3d.Collider{Shape: physics3d.Capsule, Diameter: 1, Height: 2})

	assert.Equal(t, listOf(e), l.InBox(vec{6, -4, 5}, vec{-4, 4, -8}, anything))
}

func TestACharacterIsNoticedByASensorThatItCrossesWithinAStep(t *testing.T) {
	l := newLab(t)
	gate := physics3d.Collider{Width: 0.01, Height: 4, Depth: 4, Sensor: true}
	crossed, reached := l.Spawn(transform.At(2, 0, 0), gate, transform.Static{}), l.Spawn(transform.At(5, 0, 0), gate)
	l.Spawn(transform.At(1, 0, 2.6), gate)
	gate.Mask = 2
	l.Spawn(transform.At(3, 0, 0), gate)
	runner := l.Spawn(ball, physics3d.Character{Velocity: vec{300, 0, 0}, NoGravity: true})
	assert.ElementsMatch(t, []string{event("enter", crossed, runner), event("enter", reached, runner)}, l.heard())
	assert.ElementsMatch(t, []string{event("leave", crossed, runner), event("leave", reached, runner)}, l.heard())

	transform.Teleport(runner, vec{-20, 0, 0})
	assert.Empty(t, l.heard(), "to be put elsewhere crosses nothing")
}
