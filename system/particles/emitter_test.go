package particles_test

import (
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/particles"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func scene(t *testing.T, systems ...world.System) *worldtest.World {
	return worldtest.Config{Plugins: []world.Plugin{particles.Plugin()}}.New(t, systems...)
}

func burstOf(count int) []particles.Burst { return []particles.Burst{{Count: count}} }

func emitterOf(e entity.Entity) *particles.Emitter { return entity.Get[particles.Emitter](e) }

func assertAt(t *testing.T, want, got mgl32.Vec3) {
	t.Helper()
	assert.InDeltaSlice(t, want[:], got[:], 1e-3, "%v is not %v", got, want)
}

func TestARateMakesSoManyASecondAndEachLastsItsLife(t *testing.T) {
	w := scene(t)
	e := w.Spawn(particles.Emitter{Rate: 10, Life: 1.95})

	w.Step(60)
	assert.Len(t, w.Mock.Quads(), 10)
	w.Step(240)
	assert.Len(t, w.Mock.Quads(), 20)
	assert.Equal(t, 1, w.EntityCount())

	emitterOf(e).Rate = 0
	w.Step(60)
	assert.Len(t, w.Mock.Quads(), 10)
	w.Step(60)
	assert.Empty(t, w.Mock.Quads())
}

func TestParticlesFallAndSlowAsPhysicsSays(t *testing.T) {
	for drag, want := range map[float64]mgl32.Vec3{0: {3, -5, 0}, 1: {3 * (1 - 1/math.E), -10 / math.E, 0}} {
		w := scene(t)
		w.Spawn(particles.Emitter{Bursts: burstOf(1), Life: 2, Direction: mgl64.Vec3{7, 0, 0}, Speed: 3, Gravity: mgl64.Vec3{0, -10, 0}, Drag: drag})
		w.Step(60)
		assertAt(t, want, w.Mock.Quads()[0].Position)
	}
}

func TestAnEffectIsTheSameAtAnyFrameRate(t *testing.T) {
	at := func(rate int) []particles.Particle {
		w := worldtest.Config{Plugins: []world.Plugin{particles.Plugin()}, FrameRate: float64(rate)}.New(t)
		e := w.Spawn(particles.Fire())
		w.Step(rate)
		return emitterOf(e).Particles
	}
	slow, fast := at(12), at(144)
	require.Len(t, fast, len(slow))
	for i := range slow {
		assertAt(t, slow[i].Position, fast[i].Position)
	}
}

func TestSizeColourAndTransparencyFollowTheirListsOverALife(t *testing.T) {
	w := scene(t)
	w.Spawn(particles.Emitter{
		Bursts: burstOf(1), Life: 2, Size: []float64{0, 4, 2}, Transparency: []float64{0, 0.3, 0.9, 0.9},
		Color: []renderer.Color{{}, renderer.RGB(1, 0, 0)},
	})
	for _, want := range []struct{ size, green, transparency float32 }{{2, 0.75, 0.225}, {4, 0.5, 0.6}, {3, 0.25, 0.9}} {
		w.Step(30)
		q := w.Mock.Quads()[0]
		assertAt(t, mgl32.Vec3{want.size, 0, 0}, q.Right)
		assertAt(t, mgl32.Vec3{0, want.size, 0}, q.Up)
		assertAt(t, mgl32.Vec3{1, want.green, want.transparency}, mgl32.Vec3{q.Color.R, q.Color.G, q.Transparency})
	}
}

func TestOneEmitterServesAScene(t *testing.T) {
	w := scene(t)
	e := w.Spawn(particles.Emitter{Life: 2, Speed: 1, Color: []renderer.Color{renderer.RGB(1, 0.5, 0)}})
	particles.Emit(e, particles.Burst{Count: 2, Position: mgl64.Vec3{5, 0, 0}, Tint: renderer.RGB(0.5, 1, 1)})
	particles.Emit(e, particles.Burst{Count: 1, Position: mgl64.Vec3{-5, 0, 0}, Direction: mgl64.Vec3{0, 0, 1}, Speed: 2, Tint: renderer.RGB(0, 0, 1)})
	particles.Emit(entity.Entity{}, particles.Burst{Count: 1})

	w.Step(60)

	quads := w.Mock.Quads()
	require.Len(t, quads, 3)
	assertAt(t, mgl32.Vec3{5, 1, 0}, quads[1].Position)
	assertAt(t, mgl32.Vec3{0.5, 0.5, 0}, mgl32.Vec3{quads[1].Color.R, quads[1].Color.G, quads[1].Color.B})
	assertAt(t, mgl32.Vec3{-5, 0, 3}, quads[2].Position)
	assert.NotZero(t, quads[2].Color, "black is not the default, which is white")
	assert.Empty(t, emitterOf(e).Bursts)
}

func TestBurstsWaitAndRepeat(t *testing.T) {
	w := scene(t)
	e := w.Spawn(particles.Emitter{Life: 10, Bursts: []particles.Burst{{Count: 100, Delay: 0.51}, {Count: 1, Every: 0.4}}})
	for _, want := range []int{2, 103, 104} {
		w.Step(30)
		assert.Len(t, w.Mock.Quads(), want)
	}
	require.NoError(t, w.Update(1e9))
	assert.InDelta(t, 25, len(emitterOf(e).Particles), 1, "a long frame makes only those that still live")
}

func TestParticlesFillTheirShapeEvenly(t *testing.T) {
	const count = 2000
	// Each measure is 1 at the edge, and the part of the shape within x of it is x.
	for shape, measure := range map[particles.Shape]func(x, y, z float64) float64{
		particles.Sphere: func(x, y, z float64) float64 { return math.Pow(x*x+y*y+z*z, 1.5) / 8 },
		particles.Box:    func(x, y, z float64) float64 { return math.Pow(max(math.Abs(x), math.Abs(y)/2, math.Abs(z)/3), 3) },
		particles.Disc:   func(x, y, z float64) float64 { return (x*x+z*z)/4 + 1e9*y*y },
		particles.Ring: func(x, y, z float64) float64 {
			return math.Abs(math.Atan2(x, z))/math.Pi + 100*math.Abs(math.Hypot(x, z)-2)
		},
	} {
		w := scene(t)
		w.Spawn(particles.Emitter{Bursts: burstOf(count), Life: 1, Shape: shape, Diameter: 4, Width: 2, Height: 4, Depth: 6})
		w.Step(1)
		var mean, most float64
		var middle mgl32.Vec3
		for _, q := range w.Mock.Quads() {
			m := measure(float64(q.Position[0]), float64(q.Position[1]), float64(q.Position[2]))
			mean, most, middle = mean+m/count, max(most, m), middle.Add(q.Position.Mul(1.0/count))
		}
		assert.InDelta(t, 0.5, mean, 0.03, shape)
		assert.InDelta(t, 1, most, 0.01, shape)
		assert.Less(t, middle.Len(), float32(0.15), shape)
	}
}

func TestSpreadAndJitterKeepTheirBounds(t *testing.T) {
	for _, way := range []mgl32.Vec3{{1, 0, 0}, {0, -1, 0}, {0, 0, 1}} {
		w := scene(t)
		e := w.Spawn(particles.Emitter{
			Bursts: burstOf(500), Direction: mgl64.Vec3{float64(way[0]), float64(way[1]), float64(way[2])}, Spread: math.Pi / 3,
			Life: 2, LifeJitter: 0.5, Speed: 10, SpeedJitter: 0.1, SizeJitter: 0.25,
		})
		w.Step(1)
		least, most := [4]float32{99, 99, 99, 99}, [4]float32{}
		for _, p := range emitterOf(e).Particles {
			for i, v := range []float32{p.Velocity.Normalize().Dot(way), p.Life, p.Velocity.Len(), p.Scale} {
				least[i], most[i] = min(least[i], v), max(most[i], v)
			}
		}
		assert.InDeltaSlice(t, []float32{0.5, 1, 9, 0.75}, least[:], 0.03)
		assert.InDeltaSlice(t, []float32{1, 3, 11, 1.25}, most[:], 0.03)
	}
}

func TestOutwardParticlesLeaveTheMiddle(t *testing.T) {
	w := scene(t)
	w.Spawn(particles.Emitter{Bursts: burstOf(20), Life: 2, Shape: particles.Disc, Outward: true, Speed: 3})
	w.Step(60)
	quads := w.Mock.Quads()
	assert.NotEqual(t, quads[0].Position, quads[1].Position)
	for _, q := range quads {
		assert.InDelta(t, 3, q.Position.Len(), 1e-3)
		assert.Zero(t, q.Position.Y())
	}
}

func TestParentsPlaceTurnAndScaleTheEffectButGravityStaysDown(t *testing.T) {
	for _, local := range []bool{false, true} {
		w := scene(t)
		parent := w.Spawn(transform.At(10, 0, 0).Scaled(2).Rotated(mgl64.Vec3{0, 0, 1}, -math.Pi/2))
		w.Spawn(entity.ChildOf(parent), transform.At(0, 1, 0), particles.Emitter{
			Bursts: burstOf(1), Life: 2, Speed: 1, Gravity: mgl64.Vec3{0, -1, 0}, Size: []float64{1}, Stretch: 1, Local: local,
		})
		w.Step(59)
		entity.Get[transform.Transform](parent).Position[2] = 7
		w.Step(1)

		want := mgl32.Vec3{14, -1, 0}
		if local {
			want[2] = 7
		}
		q := w.Mock.Quads()[0]
		assertAt(t, want, q.Position)
		assertAt(t, mgl32.Vec3{2, 0, 0}, q.Right)
		assertAt(t, mgl32.Vec3{2, -2, 0}, q.Up)
		assert.Equal(t, renderer.FacingStreak, q.Style.Facing)
	}
}

func TestAMovingEmitterLeavesAnEvenTrailButATeleportNone(t *testing.T) {
	w := scene(t)
	e := w.Spawn(transform.Transform{}, transform.Interpolated{}, particles.Emitter{Rate: 240, Life: 1})
	w.Step(1)
	entity.Get[transform.Transform](e).Position[0] = 4
	w.Step(1)
	require.NoError(t, w.AddSystem(system.Func("portal", func(s *system.Setup) error {
		s.On(world.Update, func(float64) { transform.Teleport(e, mgl64.Vec3{100, 0, 0}) })
		return nil
	})))
	w.Step(1)

	for i, x := range []float32{0, 0, 0, 0, 1, 2, 3, 4, 100, 100, 100, 100} {
		assertAt(t, mgl32.Vec3{x, 0, 0}, w.Mock.Quads()[i].Position)
	}
}

func TestSpinTurnsEachParticleAtItsOwnPace(t *testing.T) {
	w := scene(t)
	w.Spawn(particles.Emitter{Bursts: burstOf(50), Life: 2, Spin: 1, Size: []float64{1}, Additive: true})
	w.Step(1)
	before := w.Mock.Quads()
	w.Step(60)
	var least, most float32
	for i, q := range w.Mock.Quads() {
		assertAt(t, mgl32.Vec3{0, 0, 1}, q.Right.Cross(q.Up))
		sine := before[i].Right.Cross(q.Right).Z()
		least, most = min(least, sine), max(most, sine)
		assert.True(t, q.Style.Additive)
	}
	assert.InDeltaSlice(t, []float64{-math.Sin(1), math.Sin(1)}, []float32{least, most}, 0.1)
}

func TestPrewarmStartsFullAndALimitHolds(t *testing.T) {
	w := scene(t)
	warm := w.Spawn(particles.Emitter{Rate: 10, Life: 5, Prewarm: true})
	limited := w.Spawn(particles.Emitter{Rate: 1e9, Life: 5, Bursts: burstOf(math.MaxInt), Limit: 30})
	w.Step(2)
	assert.Len(t, emitterOf(warm).Particles, 50)
	assert.Len(t, emitterOf(limited).Particles, 30)
}

func TestEachOfManyParticlesIsDrawnOnceInTheOrderOfBirth(t *testing.T) {
	w := scene(t)
	e := w.Spawn(particles.Emitter{Rate: 5000, Life: 0.2, LifeJitter: 0.9, Speed: 1, Prewarm: true})
	w.Step(5)
	quads := w.Mock.Quads()
	require.Len(t, quads, len(emitterOf(e).Particles))
	assert.InDelta(t, 1000, len(quads), 60)
	for i, p := range emitterOf(e).Particles {
		assert.Equal(t, p.Position, quads[i].Position)
		assert.GreaterOrEqual(t, quads[max(i-1, 0)].Position.Y(), p.Position.Y())
	}
}

func TestAnEffectCanDestroyItself(t *testing.T) {
	w := scene(t)
	e := w.Spawn(particles.Emitter{Bursts: []particles.Burst{{Count: 1, Delay: 1}}, Life: 1, DestroyAtEnd: true})
	w.Step(119)
	assert.True(t, e.Alive())
	w.Step(2)
	assert.False(t, e.Alive())
}

func TestAGameMayEditParticles(t *testing.T) {
	w := scene(t)
	e := w.Spawn(particles.Emitter{Life: 1, Particles: []particles.Particle{
		{Velocity: mgl32.Vec3{60}, Age: -5, Life: 1, Scale: 1}, {}, {Age: float32(math.NaN()), Life: 1},
	}})
	w.Step(1)
	require.Len(t, emitterOf(e).Particles, 1)
	assertAt(t, mgl32.Vec3{1, 0, 0}, w.Mock.Quads()[0].Position)
	assert.Equal(t, renderer.White, w.Mock.Quads()[0].Color)
}

func TestEmittersDifferAndLeaveTheWorldsRandomNumbersAlone(t *testing.T) {
	w, other := scene(t), scene(t)
	a, b := w.Spawn(particles.Fire()), w.Spawn(particles.Fire())
	w.Step(10)
	assert.NotEqual(t, emitterOf(a).Particles[0], emitterOf(b).Particles[0])
	assert.Equal(t, other.Rand().Uint64(), w.Rand().Uint64())
}

func TestParticlesFollowPausesAndScenes(t *testing.T) {
	w := scene(t)
	require.NoError(t, w.AddScene(
		world.Scene{Name: "play", Enter: func(w *world.World) error { w.Spawn(particles.Smoke()); return nil }},
		world.Scene{Name: "pause", Pauses: true},
	))
	require.NoError(t, w.SwitchScene("play"))
	w.Step(5)
	before := w.Mock.Quads()
	require.NotEmpty(t, before)

	w.Pause()
	w.Step(5)
	assert.Equal(t, before, w.Mock.Quads())
	w.Resume()
	require.NoError(t, w.PushScene("pause"))
	w.Step(5)
	assert.Equal(t, before, w.Mock.Quads())

	require.NoError(t, w.PopScene())
	w.Step(1)
	assert.NotEqual(t, before, w.Mock.Quads())
	require.NoError(t, w.SwitchScene("pause"))
	w.Step(1)
	assert.Empty(t, w.Mock.Quads())
}

func TestHiddenParticlesFlyOnAndInactiveOnesWait(t *testing.T) {
	w := scene(t)
	m := particles.Emitter{Rate: 10, Life: 5}
	hidden, inactive := w.Spawn(m, entity.ChildOf(w.Spawn(render.Hidden{}))), w.Spawn(m)
	inactive.SetActive(false)
	w.Step(60)
	assert.Empty(t, w.Mock.Quads())
	assert.Len(t, emitterOf(hidden).Particles, 10)
	assert.Empty(t, emitterOf(inactive).Particles)
}

func TestASteadyFrameOfParticlesAllocatesNothing(t *testing.T) {
	w := scene(t)
	w.Spawn(particles.Fire())
	w.Spawn(particles.Smoke())
	sparks := w.Spawn(particles.Sparks())
	frame := func() {
		particles.Emit(sparks, particles.Burst{Count: 10})
		_ = w.Update(1.0 / 60)
	}
	for range 300 {
		frame()
	}
	assert.Zero(t, testing.AllocsPerRun(100, frame))
}

func TestOneValueMakesManyEffects(t *testing.T) {
	w := scene(t)
	bang := particles.Emitter{Life: 9, Bursts: []particles.Burst{{Count: 1, Delay: 0.51}}}
	a, b, c := w.Spawn(bang), w.Spawn(bang), w.Spawn(particles.Emitter{Life: 9})
	emitterOf(c).Bursts = bang.Bursts
	w.Step(30)
	assert.Empty(t, w.Mock.Quads(), "each counts down its own delay")
	w.Step(1)
	assert.Len(t, w.Mock.Quads(), 3)

	particles.Emit(a, particles.Burst{Count: 10})
	particles.Emit(b, particles.Burst{Count: 100})
	w.Step(1)
	assert.Len(t, w.Mock.Quads(), 113)
	assert.Equal(t, []particles.Burst{{Count: 1, Delay: 0.51}}, bang.Bursts)
}

func TestACopyOfARunningEmitterHasItsOwnParticles(t *testing.T) {
	w := scene(t)
	a := w.Spawn(particles.Emitter{Life: 9, Speed: 1, Bursts: burstOf(1)})
	w.Step(60)
	w.Spawn(*emitterOf(a))
	w.Step(60)
	require.Len(t, w.Mock.Quads(), 2)
	for _, q := range w.Mock.Quads() {
		assertAt(t, mgl32.Vec3{0, 2, 0}, q.Position)
	}
}

// wiper changes what it was given after it has passed that on.
type wiper struct{ *mock.Renderer }

func (w wiper) DrawQuads(style renderer.QuadStyle, quads []renderer.Quad) error {
	defer clear(quads)
	return w.Renderer.DrawQuads(style, quads)
}

func TestAGamesOwnAdapterGetsTheSameQuadsAsAStockOne(t *testing.T) {
	stock, own := mock.New(), mock.New()
	// Particles take the place of these, and must keep nothing of them.
	stale := renderer.Quad{Right: mgl32.Vec3{1, 2, 3}, Up: mgl32.Vec3{4, 5, 6}, Region: mgl32.Vec4{1, 1, 1, 1}}
	require.NoError(t, errors.Join(stock.DrawQuads(renderer.QuadStyle{}, slices.Repeat([]renderer.Quad{stale}, 2000)), stock.Draw()))
	for _, adapter := range []renderer.RendererAdapter{stock, wiper{own}} {
		w := world.New(world.WithRenderer(adapter))
		require.NoError(t, w.Use(particles.Plugin()))
		w.Spawn(particles.Emitter{Rate: 1000, Life: 1, Prewarm: true})
		w.Spawn(particles.Emitter{Rate: 500, Life: 1, Prewarm: true, Speed: 1, Stretch: 1})
		w.Spawn(particles.Emitter{Rate: 500, Life: 1, Prewarm: true, Spin: 1})
		require.NoError(t, w.Update(0.1))
	}
	assert.InDelta(t, 2000, len(own.Quads()), 3)
	assert.Equal(t, own.Quads(), stock.Quads())
}

func TestTheMockRecordsAndRefusesParticles(t *testing.T) {
	screen, refusal := mock.New(), errors.New("no room")
	w := world.New(world.WithRenderer(screen))
	require.NoError(t, w.Use(particles.Plugin()))
	w.Spawn(particles.Emitter{Life: 1, Bursts: []particles.Burst{{Count: 3}}})
	screen.FailNext("DrawQuads", refusal)
	require.ErrorIs(t, w.Update(0.1), refusal)
	assert.Empty(t, screen.Quads())
	screen.Record()
	require.NoError(t, w.Update(0.1))
	require.Len(t, screen.Calls("DrawQuads"), 1)
	assert.Len(t, screen.Calls("DrawQuads")[0].Args[1], 3)
}

func TestSpinIsSmoothAllTheWayRound(t *testing.T) {
	w := scene(t)
	w.Spawn(particles.Emitter{Life: 9, Spin: 4, Size: []float64{1}, Particles: []particles.Particle{{Life: 9, Scale: 1, Spin: 1}, {Life: 9, Scale: 1, Spin: -1}}})
	for frame := range 100 {
		w.Step(1)
		sin, cos := math.Sincos(4 * float64(frame+1) / 60)
		assertAt(t, mgl32.Vec3{float32(cos), float32(sin)}, w.Mock.Quads()[0].Right)
		assertAt(t, mgl32.Vec3{float32(cos), -float32(sin)}, w.Mock.Quads()[1].Right)
	}
}

func TestAFullEmitterSkipsItsBurstsAndKeepsTheirBeat(t *testing.T) {
	w := scene(t)
	e := w.Spawn(particles.Emitter{Life: 1e9, Limit: 5, Bursts: []particles.Burst{{Count: 1, Every: 1.0 / 512}}})
	require.NoError(t, w.Update(1e8+1.0/2048))
	assert.Len(t, emitterOf(e).Particles, 5)
	assert.InDelta(t, 3.0/2048, emitterOf(e).Bursts[0].Delay, 1e-6)
}
