package main

import (
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/internal/runner"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world/rewind"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

// visit is the whole example, on the mock.
type visit struct{ *worldtest.World }

func start(t *testing.T) visit {
	t.Parallel()
	w := worldtest.New(t)
	require.NoError(t, setUp(w.World))
	w.Step(1)
	return visit{w}
}

func (v visit) place(name string) mgl64.Vec3 { return transform.WorldPosition(v.Find(name)) }

func (v visit) onScreen(name string) mgl64.Vec2 {
	point, _ := v.Mock.WorldToScreen(v.place(name))
	return point
}

func (v visit) moveCursor(to mgl64.Vec2) {
	v.Mock.Send(renderer.Event{Kind: renderer.CursorMoved, X: to.X(), Y: to.Y()})
	v.Step(1)
}

func (v visit) click(at mgl64.Vec2) {
	v.moveCursor(at)
	v.Tap(renderer.MouseLeft)
	v.Step(1)
}

func (v visit) orbit() *render.Orbit { return entity.Get[render.Orbit](v.Find("Camera")) }

func (v visit) followed() string { return v.Entity(v.orbit().Target).Name() }

func (v visit) labelled(name string) bool {
	for _, text := range v.Mock.Texts() {
		if text.Spec.Text == name && text.Spec.Anchor.Space == renderer.WorldSpace {
			return !text.Spec.Hidden && text.Spec.Anchor.Position.Sub(v.place(name)).Len() < 1e-9
		}
	}
	return false
}

func TestAMoonGoesRoundItsPlanetAsThatGoesRoundTheSun(t *testing.T) {
	v := start(t)
	earth, moon := v.place("Earth"), v.place("Moon").Sub(v.place("Earth"))

	v.Step(210) // half of the Moon's seven seconds

	assert.Greater(t, v.place("Earth").Sub(earth).Len(), 5.0)
	assert.InDelta(t, earth.Len(), v.place("Earth").Len(), 1e-9)
	assert.InDelta(t, 0, v.place("Moon").Sub(v.place("Earth")).Add(moon).Len(), 1e-9)
}

func TestSpaceStopsAndStartsTheClockwork(t *testing.T) {
	v := start(t)
	before := v.place("Moon")

	v.Tap(renderer.KeySpace)
	v.Step(10)
	assert.Equal(t, before, v.place("Moon"))

	v.Tap(renderer.KeySpace)
	assert.NotEqual(t, before, v.place("Moon"))
}

func TestAClickFollowsAPlanetAndEscGoesBack(t *testing.T) {
	v := start(t)

	v.click(v.onScreen("Earth"))
	assert.Less(t, v.Mock.Camera().Target.Len(), 2.0, "the camera glides, and does not cut")
	v.Step(180)
	assert.InDelta(t, 0, v.onScreen("Earth").Sub(mgl64.Vec2{640, 360}).Len(), 0.1)
	assert.Less(t, v.orbit().Distance, 15.0)

	v.Tap(renderer.KeyEscape)
	v.Step(180)
	assert.Equal(t, "Sun", v.followed())
	assert.InDelta(t, overview, v.orbit().Distance, 0.1)
}

func TestANearMissCountsButEmptySpaceDoesNot(t *testing.T) {
	v := start(t)

	v.click(mgl64.Vec2{1200, 40})
	assert.Equal(t, "Sun", v.followed())

	v.click(v.onScreen("Mercury").Sub(mgl64.Vec2{18, 0}))
	assert.Equal(t, "Mercury", v.followed())
}

func TestADragThatEndsOnAPlanetIsNoClick(t *testing.T) {
	v := start(t)
	v.moveCursor(v.onScreen("Saturn").Sub(mgl64.Vec2{8, 0}))

	v.Press(renderer.MouseLeft)
	v.Step(1)
	v.moveCursor(v.onScreen("Saturn"))
	v.Release(renderer.MouseLeft)
	v.Step(1)

	require.Equal(t, v.Find("Saturn"), bodyUnder(v.World.World, v.Input().Cursor()))
	assert.Equal(t, "Sun", v.followed())
	assert.Negative(t, v.orbit().Yaw)
}

func TestTheWheelOverrulesTheGlide(t *testing.T) {
	v := start(t)

	v.Mock.Send(renderer.Event{Kind: renderer.WheelTurned, Y: 5})
	v.Step(120)

	assert.Less(t, v.orbit().Distance, 0.7*overview)
}

func TestMoonsAreLabelledOnlyFromNearby(t *testing.T) {
	v := start(t)
	for _, planet := range sun.satellites {
		assert.True(t, v.labelled(planet.name), planet.name)
	}
	assert.False(t, v.labelled("Moon"))

	v.click(v.onScreen("Earth"))
	v.Step(90)

	assert.True(t, v.labelled("Moon"))
}

func TestAPlanetBehindTheSunHasNoLabel(t *testing.T) {
	v := start(t)

	entity.Get[Circling](v.Find("Mercury")).Angle = mgl64.DegToRad(90)
	v.orbit().Pitch = 0.1
	v.Step(1)

	assert.False(t, v.labelled("Mercury"))
}

func TestOrbitLinesLieOnTheOrbits(t *testing.T) {
	v := start(t)
	circles := map[entity.Entity]int{}

	for e, c := range entity.Each[Circling](v.Track(with(Body{}, Circling{}))) {
		center := transform.WorldPosition(e.Parent())
		for _, line := range v.Mock.Lines() {
			if mgl64.FloatEqualThreshold(line.From.Sub(center).Len(), c.Radius, 1e-12) {
				circles[e]++
			}
		}
	}

	assert.Greater(t, circles[v.Find("Mars")], 100)
	assert.Equal(t, circles[v.Find("Mars")], circles[v.Find("Titan")])
}

func TestGlowsFaceTheCameraInTheFrameThatItMoves(t *testing.T) {
	v := start(t)

	v.orbit().Yaw = 2
	v.Step(1)

	glows := 0
	for _, mesh := range v.Mock.Meshes() {
		if mesh.Spec.Geometry == halo {
			glows++
			toCamera := v.Mock.Camera().Position.Sub(mesh.Position()).Normalize()
			assert.InDelta(t, 1, mesh.Transform.Col(2).Vec3().Normalize().Dot(toCamera), 1e-4)
		}
	}
	assert.Positive(t, glows)
}

func TestTheAutopilotToursThePlanets(t *testing.T) {
	t.Parallel()
	for frames, planet := range map[string]string{"400": "Saturn", "880": "Earth"} {
		var out strings.Builder

		code := runner.Run(t.Context(), orrery, []string{"-renderer", "mock", "-frames", frames}, &out, &out)

		require.Zero(t, code, out.String())
		assert.Contains(t, out.String(), "following: "+planet)
	}
}

func TestItHasNoHiddenState(t *testing.T) {
	v := start(t)
	worldtest.CheckRewind(t, v.World.World)

	v.moveCursor(v.onScreen("Saturn"))
	v.Press(renderer.MouseLeft)
	v.Step(1)
	v.moveCursor(v.Input().Cursor().Add(mgl64.Vec2{clickSlack - 1, 0})) // still a click, unless it counts twice
	v.Release(renderer.MouseLeft)
	v.Step(5)
	require.Equal(t, "Saturn", v.followed())
	v.Tap(renderer.KeySpace)
	v.Mock.Send(renderer.Event{Kind: renderer.WheelTurned, Y: 1})
	v.Tap(renderer.KeyEscape)
	v.Step(3)
}

func TestARestoreResumesTheCamerasGlide(t *testing.T) {
	v := start(t)
	v.click(v.onScreen("Saturn"))
	gliding, err := rewind.Take(v.World.World, nil)
	require.NoError(t, err)
	v.Step(5)
	want := *v.orbit()
	v.Tap(renderer.KeyEscape)

	require.NoError(t, rewind.Restore(v.World.World, gliding))
	v.Step(5)

	assert.Equal(t, want, *v.orbit())
}
