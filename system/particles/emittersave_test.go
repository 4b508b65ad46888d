package particles_test

import (
	"bytes"
	"image"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/particles"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/rewind"
	"github.com/orrery-ecs/orrery/world/save"
	"github.com/orrery-ecs/orrery/world/scenefile"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

// fair is a world in mid-flight, whose emitters move in fixed steps and are drawn between them.
func fair(t *testing.T) *worldtest.World {
	w := worldtest.Config{Plugins: []world.Plugin{particles.Plugin()}, FrameRate: 144}.New(t, system.Func("carry", func(s *system.Setup) error {
		carried := s.Track(entity.Query{Required: entity.Types(transform.Transform{})})
		s.On(world.FixedUpdate, func(dt float64) {
			for _, at := range entity.Each[transform.Transform](carried) {
				at.Translate(mgl64.Vec3{dt, 0, 0})
			}
		})
		return nil
	}))
	rockets, bang := particles.Sparks(), particles.Sparks()
	rockets.Bursts, rockets.Local = []particles.Burst{{Count: 9, Every: 0.11}}, true
	bang.Bursts, bang.Life, bang.DestroyAtEnd = burstOf(5), 0.2, true
	for _, m := range []particles.Emitter{particles.Fire(), particles.Smoke(), rockets, bang} {
		w.Spawn(m, transform.Transform{}, transform.Interpolated{})
	}
	w.Step(20)
	return w
}

func TestParticlesGoOnExactlyAfterALoad(t *testing.T) {
	w, other := fair(t), fair(t)
	var file bytes.Buffer
	require.NoError(t, save.Write(w.World, &file))
	other.Step(100)
	require.NoError(t, save.Read(other.World, &file))
	for _, frames := range []int{1, 50} {
		w.Step(frames)
		other.Step(frames)
		assert.Equal(t, w.Mock.Quads(), other.Mock.Quads())
	}
}

func TestParticlesGoOnExactlyAfterARewind(t *testing.T) {
	w := fair(t)
	then := w.Mock.Quads()
	snapshot, err := rewind.Take(w.World, nil)
	require.NoError(t, err)
	w.Step(50)
	later := w.Mock.Quads()
	require.Equal(t, 3, w.EntityCount())

	require.NoError(t, rewind.Restore(w.World, snapshot))
	w.Pause()
	w.Step(1)
	assert.Len(t, w.Mock.Quads(), len(then))
	assert.Equal(t, then[0], w.Mock.Quads()[0])

	require.NoError(t, rewind.Restore(w.World, snapshot))
	for range 49 {
		require.NoError(t, w.Simulate(1.0/144))
	}
	w.Step(1)
	assert.Equal(t, later, w.Mock.Quads())
}

func TestEmittersHaveNoHiddenState(t *testing.T) {
	w := fair(t)
	picture := &renderer.Picture{Image: image.NewNRGBA(image.Rect(0, 0, 2, 2))}
	w.Spawn(particles.Emitter{Rate: 100, Life: 1, Picture: picture})
	worldtest.CheckRewind(t, w.World)
	for range 50 {
		w.Mock.DrawLine(mgl64.Vec3{}, mgl64.Vec3{1}, renderer.White) // which the check takes care to keep too
		w.Step(1)
	}
	quads := w.Mock.Quads()
	require.NotEmpty(t, quads)
	assert.Same(t, picture, quads[len(quads)-1].Style.Picture)
}

func TestSceneFilesHoldEmittersAndPresets(t *testing.T) {
	w := scene(t)
	_, err := scenefile.Load(w.World, strings.NewReader(`{"entities": {
		"Fire": {"components": {"Fire": {"rate": 5, "size": [1]}}},
		"Rain": {"components": {"Emitter": {"life": 1, "shape": "box", "color": ["#ff0000"], "bursts": [{"count": 3}]}}}
	}}`), scenefile.Strict())
	require.NoError(t, err)
	fire := particles.Fire()
	fire.Rate, fire.Size = 5, []float64{1}
	assert.Equal(t, &fire, emitterOf(w.Find("Fire")))
	assert.Equal(t, "box", emitterOf(w.Find("Rain")).Shape.String())

	w.Step(5)
	var file bytes.Buffer
	require.NoError(t, scenefile.Write(w.World, &file))
	other := scene(t)
	_, err = scenefile.Load(other.World, &file, scenefile.Strict())
	require.NoError(t, err)
	assert.Equal(t, emitterOf(w.Find("Rain")).Particles, emitterOf(other.Find("Rain")).Particles)
}
