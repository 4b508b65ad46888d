package physics2d_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/physics2d"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func TestAContactSaysWhereAndHowHard(t *testing.T) {
	for _, bounce := range []float64{0, 1} {
		l := newLab(t, weightless)
		began := worldtest.Collect(l.World, physics2d.ContactBegan)
		wall := l.at(0, 0, collider{Width: 1, Height: 9, Bounce: bounce})
		e := l.at(-2, 1, body{Mass: 2, Velocity: vec{3, 0}}, ball)

		l.Step(60)

		require.Len(t, *began, 1)
		c := (*began)[0]
		assert.Equal(t, []entity.ID{min(wall.ID(), e.ID()), max(wall.ID(), e.ID())}, []entity.ID{c.A, c.B})
		assert.InDelta(t, 6*(1+bounce), c.Impulse, 1e-9)
		near(t, vec{-0.5, 1}, c.Point, 0.05)
		near(t, map[entity.ID]vec{wall.ID(): {-1, 0}, e.ID(): {1, 0}}[c.A], c.Normal, 1e-9)
	}
}

func TestThingsPassThroughASensor(t *testing.T) {
	for _, kind := range []physics2d.Kind{physics2d.Dynamic, physics2d.Kinematic} {
		l := newLab(t, weightless)
		sensor, e := l.Spawn(zone), l.at(-5, 0, body{Kind: kind, Velocity: vec{10, 0}}, ball)

		l.Step(60)

		assert.Equal(t, []string{event("enter", sensor, e), event("leave", sensor, e)}, l.log)
		near(t, vec{5, 0}, place(e), 1e-9)
	}
}

func TestSensorsSeeEachOtherAndKinematicBodiesFeelWalls(t *testing.T) {
	l := newLab(t, weightless)
	a, b := l.Spawn(zone), l.Spawn(zone, body{})
	wall, e := l.at(20, 0, box), l.at(20.5, 0, box, body{Kind: physics2d.Kinematic})

	l.Step(5)

	assert.ElementsMatch(t, []string{event("enter", a, b), event("enter", b, a), event("touch", wall, e)}, l.log)
}

func TestLayersTouchOnlyIfEachIsInTheOthersMask(t *testing.T) {
	for _, c := range []struct {
		floorMask, layer, mask uint32
		lands                  bool
	}{{0, 2, 0, true}, {1, 2, 0, false}, {0, 2, 2, false}, {6, 1<<31 | 2, 1, true}} {
		l := newLab(t)
		entity.Get[collider](l.floor()).Mask = c.floorMask
		e := l.at(0, 1, body{}, collider{Width: 1, Height: 1, Layer: c.layer, Mask: c.mask})
		l.Step(60)
		assert.Equal(t, c.lands, place(e).Y() > 0, "%v", c)
	}
}

func TestAContactEndsHoweverASideGoes(t *testing.T) {
	for name, end := range map[string]func(*lab, entity.Entity){
		"destroyed":   func(_ *lab, e entity.Entity) { e.Destroy() },
		"deactivated": func(_ *lab, e entity.Entity) { e.SetActive(false) },
		"no collider": func(_ *lab, e entity.Entity) { entity.Remove[collider](e) },
		"masked":      func(_ *lab, e entity.Entity) { entity.Get[collider](e).Mask = 2 },
		"moved":       func(_ *lab, e entity.Entity) { pose(e).Position[0] = 500 },
		"no system":   func(l *lab, _ entity.Entity) { l.RemoveSystem(l.System(physics2d.StepSystem)) },
	} {
		for side := range 2 {
			l := newLab(t)
			pair := []entity.Entity{l.floor(), l.at(0, 0.5, body{}, box)}
			l.Step(10)
			end(l, pair[side])
			l.Step(1)
			assert.Equal(t, []string{event("touch", pair[0], pair[1]), event("part", pair[0], pair[1])}, l.log, name)
		}
	}
}

func TestACoinThatAListenerDestroysIsCollectedOnce(t *testing.T) {
	l := newLab(t, weightless)
	coin, first := l.Spawn(zone), l.at(-1, 0, body{}, ball)
	l.at(1, 0, body{}, ball)
	physics2d.OverlapBegan.On(l.Events(), func(o physics2d.Overlap) { l.Entity(o.Sensor).Destroy() })

	l.Step(5)

	assert.Equal(t, []string{event("enter", coin, first), event("leave", coin, first)}, l.log)
}

func TestEveryBeginningHasOneEndWhateverListenersDo(t *testing.T) {
	l, random := newLab(t), rand.New(rand.NewPCG(3, 4))
	l.pile(80)
	physics2d.ContactBegan.On(l.Events(), func(c physics2d.Contact) {
		e := l.Entity([]entity.ID{c.A, c.B}[random.IntN(2)])
		require.True(t, l.Entity(c.A).Alive() && l.Entity(c.B).Alive())
		if !entity.Has[body](e) {
			return
		}
		switch random.IntN(16) {
		case 0:
			e.Destroy()
			l.at(random.Float64()*8-4, 12, body{}, allShapes[random.IntN(4)])
		case 1:
			entity.Get[collider](e).Sensor = true
		case 2:
			e.SetActive(false)
			l.InBox(vec{-9, -9}, vec{9, 9}, filter{})
			e.SetActive(true)
		case 3:
			bodyOf(e).Kind = physics2d.Kind(random.IntN(3))
		case 4:
			l.ApplyImpulseAt(l.at(0.6, 0, ball, entity.ChildOf(e)), vec{0, 3}, c.Point)
		}
	})
	l.Step(400)
	l.Clear()
	l.Step(1)

	require.Greater(t, len(l.log), 500)
	open := map[string]bool{}
	for _, line := range l.log {
		what, pair, _ := strings.Cut(line, " ")
		kind := slices.Index([]string{"touch", "part", "enter", "leave"}, what)
		pair += []string{" contact", " overlap"}[kind/2]
		require.Equal(t, kind%2 == 1, open[pair], line)
		open[pair] = kind%2 == 0
	}
	for pair, touching := range open {
		assert.False(t, touching, pair)
	}
}
