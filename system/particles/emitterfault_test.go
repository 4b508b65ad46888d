package particles_test

import (
	"errors"
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/particles"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func assertToldOnce(t *testing.T, err error, cause string) {
	t.Helper()
	require.ErrorContains(t, err, cause)
	assert.Equal(t, 1, strings.Count(err.Error(), "Torch"), err)
}

func TestABadEmitterIsReportedOnceAndTheRestGoOn(t *testing.T) {
	nan := math.NaN()
	for cause, spoil := range map[string]func(*particles.Emitter, *transform.Transform){
		"Life is 0":    func(m *particles.Emitter, _ *transform.Transform) { m.Life = 0 },
		"Rate":         func(m *particles.Emitter, _ *transform.Transform) { m.Rate -= 100 },
		"Gravity":      func(m *particles.Emitter, _ *transform.Transform) { m.Gravity[1] = nan },
		"Speed":        func(m *particles.Emitter, _ *transform.Transform) { m.Speed = math.Inf(1) },
		"Shape":        func(m *particles.Emitter, _ *transform.Transform) { m.Shape = 9 },
		"Size is 0":    func(m *particles.Emitter, _ *transform.Transform) { m.Size = []float64{0, 0} },
		"length":       func(m *particles.Emitter, _ *transform.Transform) { m.Size = make([]float64, 33) },
		"Color":        func(m *particles.Emitter, _ *transform.Transform) { m.Color = []renderer.Color{{R: 255}} },
		"Transparency": func(m *particles.Emitter, _ *transform.Transform) { m.Transparency = []float64{nan} },
		"1e15":         func(_ *particles.Emitter, at *transform.Transform) { at.Scale = [3]float64{1e300, 1, 1} },
		"transform":    func(_ *particles.Emitter, at *transform.Transform) { at.Position[0] = nan },
	} {
		w := scene(t)
		good := particles.Emitter{Rate: 60, Life: 5}
		w.Spawn(good)
		bad, at := good, transform.Transform{}
		e := w.Spawn()
		require.NoError(t, e.SetName("Torch"))
		assertToldOnce(t, w.CatchErrors(func() {
			for range 5 {
				spoil(&bad, &at)
				e.Add(bad, at)
				w.Step(1)
			}
		}), cause)
		assert.Len(t, w.Mock.Quads(), 5, cause)

		e.Add(good, transform.Transform{})
		w.Step(1)
		assert.Len(t, w.Mock.Quads(), 7, "once it is mended")
	}
}

func TestBurstsDoNotPileUpOnABadEmitter(t *testing.T) {
	w := scene(t)
	e := w.Spawn(particles.Emitter{Bursts: []particles.Burst{{Count: 1}, {Count: 2, Every: 1}}})
	require.Error(t, w.CatchErrors(func() { w.Step(1) }))
	emitterOf(e).Life = 1
	w.Step(1)
	assert.Len(t, w.Mock.Quads(), 2)
}

func TestABadBurstIsDroppedAlone(t *testing.T) {
	for cause, bad := range map[string]particles.Burst{
		"Count": {Count: -1}, "Every": {Count: 1, Every: 1e-12}, "Position": {Count: 1, Position: [3]float64{math.NaN()}},
	} {
		w := scene(t)
		e := w.Spawn(particles.Emitter{Life: 1})
		require.NoError(t, e.SetName("Torch"))
		assertToldOnce(t, w.CatchErrors(func() {
			for range 3 {
				particles.Emit(e, bad)
				particles.Emit(e, particles.Burst{Count: 1})
				w.Step(1)
			}
		}), cause)
		assert.Len(t, w.Mock.Quads(), 3)
	}
}

func TestParticlesWithAMissingTextureAreDots(t *testing.T) {
	w := worldtest.Config{Plugins: []world.Plugin{particles.Plugin()}, Mock: []mock.Option{mock.WithFS(fstest.MapFS{})}}.New(t)
	require.NoError(t, w.Spawn(particles.Emitter{Rate: 60, Life: 1, Texture: "leaf.png"}).SetName("Torch"))
	assertToldOnce(t, w.CatchErrors(func() { w.Step(5) }), "leaf.png")
	require.Len(t, w.Mock.Quads(), 5)
	assert.NotNil(t, w.Mock.Quads()[0].Style.Picture)
}

type refusingQuads struct{ *mock.Renderer }

func (refusingQuads) DrawQuads(renderer.QuadStyle, []renderer.Quad) error {
	return errors.New("no room")
}

type withoutQuads struct{ renderer.RendererAdapter }

func (withoutQuads) Unwrap() renderer.RendererAdapter { return nil }

func TestParticlesFlyOnWithAnAdapterThatCannotDrawThem(t *testing.T) {
	for said, adapter := range map[string]renderer.RendererAdapter{"no room": refusingQuads{mock.New()}, "renderer.Quads": withoutQuads{mock.New()}} {
		var told []error
		w := world.New(world.WithRenderer(adapter), world.WithErrorHandler(func(err error) { told = append(told, err) }))
		require.NoError(t, w.Use(particles.Plugin()))
		e := w.Spawn(particles.Emitter{Rate: 10, Life: 5})
		for range 10 {
			_ = w.Update(0.1) // The handler hears of it too.
		}
		assert.Len(t, emitterOf(e).Particles, 10)
		require.Len(t, told, 1)
		assert.ErrorContains(t, told[0], said)
		require.NoError(t, w.Close())
	}
}

func TestBadBurstsThatTakeTurnsAreEachReportedOnce(t *testing.T) {
	w := scene(t)
	e := w.Spawn(particles.Sparks())
	err := w.CatchErrors(func() {
		for range 3 {
			particles.Emit(e, particles.Burst{Count: -1})
			particles.Emit(e, particles.Burst{Count: 1, Speed: math.NaN()})
			w.Step(1)
		}
	})
	require.Error(t, err)
	assert.Equal(t, 2, strings.Count(err.Error(), "particles.burst"), err)
}
