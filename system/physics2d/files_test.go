package physics2d_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/world/save"
	"github.com/orrery-ecs/orrery/world/scenefile"
)

const level = `{"entities": {
	"Floor": {"components": {"Collider2D": {"width": 20, "height": 1}}},
	"Wedge": {"components": {
		"Transform": {"position": [0, 3, 0]},
		"Body2D": {"kind": "dynamic", "mass": 2},
		"Collider2D": {"shape": "polygon", "points": [[-1, 0], [1, 0], [0, 1]]}
	}}
}}`

func TestASceneFilePlaysAndCanBeWrittenBack(t *testing.T) {
	text := level
	for range 2 {
		l := newLab(t)
		_, err := scenefile.Load(l.World.World, strings.NewReader(text), scenefile.Strict())
		require.NoError(t, err)
		var out strings.Builder
		require.NoError(t, scenefile.Write(l.World.World, &out))
		text = out.String()

		l.Step(120)

		near(t, vec{0, 0.5}, place(l.Find("Wedge")), 0.01)
	}
	_, err := scenefile.Load(newLab(t).World.World, strings.NewReader(strings.Replace(level, "polygon", "star", 1)))
	assert.ErrorContains(t, err, "use one of box, circle, capsule, polygon")
}

func (l *lab) save(t *testing.T) []byte {
	var file bytes.Buffer
	require.NoError(t, save.Write(l.World.World, &file))
	return file.Bytes()
}

func (l *lab) load(t *testing.T, file []byte) *lab {
	l.log = nil
	require.NoError(t, save.Read(l.World.World, bytes.NewReader(file)))
	return l
}

func TestALoadKeepsVelocitiesForcesGravityAndContacts(t *testing.T) {
	l := newLab(t)
	floor, crate, sensor := l.floor(), l.at(0, 0.5, body{}, box), l.Spawn(zone)
	thrown := l.at(20, 50, body{Velocity: vec{3, 4}}, ball)
	l.SetGravity(vec{0, -5})
	l.Step(30)
	l.ApplyForce(thrown, vec{60, 0})
	file := l.save(t)
	loaded := newLab(t).load(t, file)
	assert.Equal(t, file, loaded.save(t))
	assert.Equal(t, vec{0, -5}, loaded.Gravity())
	assert.Equal(t, file, loaded.save(t))

	l.Step(60)
	loaded.Step(60)

	assert.Equal(t, *pose(thrown), *pose(loaded.Entity(thrown.ID())))
	assert.Equal(t, *bodyOf(thrown), *bodyOf(loaded.Entity(thrown.ID())))
	assert.Empty(t, loaded.log, "what was touching does not begin again")
	loaded.Entity(crate.ID()).Destroy()
	loaded.Step(1)
	assert.ElementsMatch(t, []string{event("part", floor, crate), event("leave", sensor, crate)}, loaded.log)
}

func TestEveryLoadOfASaveGoesOnTheSameWay(t *testing.T) {
	l := newLab(t)
	l.pile(40)
	l.Step(60)
	file := l.save(t)
	l.Step(33)

	fresh := newLab(t).load(t, file)
	l.load(t, file)
	fresh.Step(120)
	l.Step(120)

	assert.Equal(t, fresh.poses(), l.poses())
	assert.Equal(t, fresh.log, l.log)
}

// With -v this prints the figures of docs/physics.md.
func TestDriftAfterALoad(t *testing.T) {
	for _, c := range []struct {
		name  string
		build func(*lab)
		steps int
		limit float64 // after a second
	}{
		{"in flight", func(l *lab) { l.Spawn(body{Velocity: vec{3, 9}, AngularVelocity: 7}, wedge) }, 30, 1e-12},
		{"stack", func(l *lab) { l.stack(10) }, 600, 0.03},
		{"settled pile", func(l *lab) { l.pile(100) }, 1200, 0.2},
		{"falling pile", func(l *lab) { l.pile(100) }, 90, 3},
	} {
		l := newLab(t)
		c.build(l)
		l.Step(c.steps)
		loaded := newLab(t).load(t, l.save(t))
		l.log = nil
		played := 0
		for _, steps := range []int{1, 60, 600} {
			l.Step(steps - played)
			loaded.Step(steps - played)
			played = steps
			drift := 0.0
			for id, p := range l.poses() {
				drift = max(drift, p.Position.Sub(pose(loaded.Entity(id)).Position).Len())
			}
			t.Logf("%s, %d steps: %.2g m; %d events against %d", c.name, steps, drift, len(loaded.log), len(l.log))
			assert.True(t, steps > 60 || drift < c.limit, "%s: %v m after %d steps", c.name, drift, steps)
		}
	}
}
