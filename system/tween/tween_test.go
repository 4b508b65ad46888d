package tween_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/particles"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/system/tween"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

var right, up = mgl64.Vec3{1, 0, 0}, mgl64.Vec3{0, 1, 0}

// newWorld has fixed steps of a tenth of a second, and with a frameRate of 0 one in each frame.
func newWorld(t *testing.T, frameRate float64) *worldtest.World {
	return worldtest.Config{
		Options: []world.Option{world.WithFixedStep(0.1)}, FrameRate: frameRate,
		Plugins: []world.Plugin{tween.Plugin(), particles.Plugin()},
	}.New(t)
}

func place(e entity.Entity) *transform.Transform { return entity.Get[transform.Transform](e) }

func near(t *testing.T, want, got mgl64.Vec3) {
	t.Helper()
	assert.InDeltaSlice(t, want[:], got[:], 1e-9)
}

// track returns what read gives after each of some frames.
func track(w *worldtest.World, frames int, read func() float64) (values []float64) {
	for range frames {
		w.Step(1)
		values = append(values, math.Round(read()*1e6)/1e6)
	}
	return values
}

func xOf(e entity.Entity) func() float64 { return func() float64 { return place(e).Position.X() } }

func TestTweensFollowTheirTimelinesAndEndOnce(t *testing.T) {
	by := func(x, seconds float64) tween.Tween { return tween.MoveBy(right.Mul(x), seconds, tween.Linear) }
	to := func(x, seconds float64) tween.Tween { return tween.MoveTo(right.Mul(x), seconds, tween.Linear) }
	for name, c := range map[string]struct {
		tween tween.Tween
		want  []float64
		ends  int // after so many steps
	}{
		"to":            {to(4, 0.3), []float64{2, 3, 4, 4}, 3},
		"eased":         {tween.MoveBy(right.Mul(4), 0.2, tween.InQuad), []float64{2, 5}, 2},
		"at once":       {to(4, 0), []float64{4, 4}, 1},
		"between steps": {by(3, 0.15).Then(by(-6, 0.15)), []float64{3, 2, -2}, 3},
		"delayed":       {by(2, 0.2).Delayed(0.2), []float64{1, 1, 2, 3}, 4},
		"in turn":       {by(1, 0.1).Then(tween.Wait(0.1)).Then(to(0, 0.2).Delayed(0.1)), []float64{2, 2, 2, 1, 0}, 5},
		"together":      {by(2, 0.2).With(by(10, 0.1).Then(by(100, 0.2))).Then(to(0, 0.1)), []float64{12, 63, 113, 0}, 4},
		"repeated":      {by(2, 0.2).Repeated(2), []float64{2, 3, 4, 5, 6, 7, 7}, 6},
		"and back":      {by(2, 0.2).AndBack().Resting(0.1), []float64{2, 3, 3, 2, 1, 1}, 5},
		"looped":        {by(2, 0.2).AndBack().Looped(), []float64{2, 3, 2, 1, 2, 3, 2, 1}, 0},
		"restarting":    {to(0, 0).Then(to(2, 0.2)).Looped(), []float64{1, 2, 1, 2, 1}, 0},
		"from":          {by(2, 0.2).From().Delayed(0.1), []float64{3, 2, 1}, 3},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, 0)
			worldtest.CheckRewind(t, w.World)
			ended := worldtest.Collect(w, tween.Ended)
			e := w.Spawn(transform.At(1, 0, 0), c.tween)
			for i, want := range c.want {
				require.Equal(t, want, track(w, 1, xOf(e))[0], "step %d", i+1)
				if c.ends != 0 && i+1 >= c.ends {
					require.Equal(t, []entity.ID{e.ID()}, *ended)
				} else {
					require.Empty(t, *ended)
				}
			}
		})
	}
}

func TestEveryEaseRunsFrom0To1WithoutALeap(t *testing.T) {
	for e := tween.Linear; e <= tween.InOutBounce; e++ {
		assert.Equal(t, [4]float64{0, 0, 1, 1}, [4]float64{e.At(-1), e.At(0), e.At(1), e.At(2)}, "%v", e)
		for i := range 1000 {
			require.InDelta(t, e.At(float64(i)/1000), e.At(float64(i+1)/1000), 0.02, "%v at %d", e, i)
		}
	}
	for e, want := range map[tween.Ease]float64{
		tween.InQuad: 0.0625, tween.OutQuad: 0.4375, tween.InOutQuad: 0.125, tween.InCubic: 0.015625, tween.OutSine: 0.38268,
		tween.OutExpo: 0.82403, tween.InBack: -0.06414, tween.OutBounce: 0.47266, tween.OutElastic: 0.91201,
	} {
		assert.InDelta(t, want, e.At(0.25), 1e-5, "%v", e)
	}
}

func TestTurnsAndScalesArrive(t *testing.T) {
	w := newWorld(t, 0)
	goal := mgl64.QuatRotate(1.5*math.Pi, up)
	short := w.Spawn(tween.TurnTo(goal, 0.4, tween.Linear))
	long := w.Spawn(tween.TurnBy(up.Mul(7), 3*math.Pi, 0.4, tween.Linear))
	again := w.Spawn(tween.TurnBy(up, math.Pi/2, 0.1, tween.Linear).With(tween.ScaleBy(2, 0.1, tween.Linear)).Repeated(2))
	wide := w.Spawn(tween.ScaleTo(mgl64.Vec3{3, 1, 1}, 0.4, tween.Linear))
	gone := w.Spawn(transform.Transform{}.Scaled(2), tween.ScaleBy(0, 0.4, tween.Linear))
	still := w.Spawn(tween.TurnBy(mgl64.Vec3{}, 1, 0.1, tween.Linear))

	w.Step(2)
	near(t, mgl64.Vec3{1, 0, -1}.Normalize(), place(short).Forward())
	near(t, right, place(long).Forward())
	near(t, mgl64.Vec3{2, 1, 1}, place(wide).Scale)
	near(t, mgl64.Vec3{1, 1, 1}, place(gone).Scale)

	w.Step(2)
	assert.Equal(t, goal, place(short).Rotation)
	near(t, right, place(again).Forward())
	near(t, mgl64.Vec3{8, 8, 8}, place(again).Scale)
	assert.Less(t, place(gone).Matrix().Col(0).Len(), 1e-6, "it does not spring back to full size")
	assert.Equal(t, mgl64.Ident4(), transform.WorldMatrix(still))
}

func TestASpinGoesOnBesideTheSteps(t *testing.T) {
	w := newWorld(t, 0)
	ended := worldtest.Collect(w, tween.Ended)
	spin := tween.Spin(up, math.Pi/2)
	coin, top := w.Spawn(spin.With(tween.MoveBy(up, 0.5, tween.Linear).AndBack().Looped())), w.Spawn(spin)

	w.Step(10)
	near(t, right.Mul(-1), place(coin).Forward())
	near(t, mgl64.Vec3{}, place(coin).Position)

	entity.Get[tween.Tween](top).Backward = true
	w.Step(20)
	near(t, right, place(top).Forward())
	assert.Empty(t, *ended)
}

func TestALoopNeverDrifts(t *testing.T) {
	w := newWorld(t, 0)
	lift := w.Spawn(transform.At(0.1, 0.2, 0.3), tween.MoveBy(mgl64.Vec3{0.7, 4.1, 0}, 0.3, tween.InOutSine).AndBack().Resting(0.2).Looped())
	w.Step(10 * 500)
	assert.Equal(t, mgl64.Vec3{0.1, 0.2, 0.3}, place(lift).Position)
}

func TestADoorWaitsOpensAndClosesFromHalfWay(t *testing.T) {
	w := newWorld(t, 0)
	ended := worldtest.Collect(w, tween.Ended)
	door := w.Spawn(tween.MoveBy(right.Mul(3), 0.3, tween.Linear))
	slide := entity.Get[tween.Tween](door)

	slide.Paused = true
	assert.Equal(t, []float64{0, 0}, track(w, 2, xOf(door)))
	slide.Paused = false
	assert.Equal(t, []float64{1, 2}, track(w, 2, xOf(door)))
	slide.Backward = true
	assert.Equal(t, []float64{1, 0, 0}, track(w, 3, xOf(door)))
	assert.Len(t, *ended, 1)
	slide.Backward = false
	assert.Equal(t, []float64{1, 2, 3, 3}, track(w, 4, xOf(door)))
	slide.Time = 0
	assert.Equal(t, []float64{1, 2, 3}, track(w, 3, xOf(door)))
	assert.Len(t, *ended, 3)
}

func TestATweenGoesAlongWithOtherMovesAndGivesWayToAnother(t *testing.T) {
	w := newWorld(t, 0)
	e := w.Spawn(tween.MoveBy(right.Mul(4), 0.4, tween.Linear).With(tween.TurnBy(up, math.Pi, 0.4, tween.Linear)))
	w.Step(1)
	place(e).Translate(right.Mul(10))
	place(e).RotateY(math.Pi / 2)
	w.Step(1)
	near(t, right.Mul(12), place(e).Position)
	near(t, mgl64.Vec3{0, 0, 1}, place(e).Forward())

	e.Add(tween.MoveTo(mgl64.Vec3{}, 0.2, tween.Linear))
	assert.Equal(t, []float64{6, 0}, track(w, 2, xOf(e)))

	place(e).Position = right
	assert.Equal(t, []float64{1}, track(w, 1, xOf(e)), "one that has ended lets go")
}

func TestAnEntityIsDestroyedAfterTheEventUnlessAListenerGoesOn(t *testing.T) {
	w := newWorld(t, 0)
	doomed, spared := w.Spawn(tween.Wait(0.1).ThenDestroy()), w.Spawn(tween.Wait(0.1).ThenDestroy())
	tween.Ended.On(w.Events(), func(id entity.ID) {
		if assert.True(t, w.Entity(id).Alive()) && id == spared.ID() {
			spared.Add(tween.Wait(9).ThenDestroy())
		}
	})
	w.Step(2)
	assert.False(t, doomed.Alive())
	assert.True(t, spared.Alive())
}

func TestOnlyAnUnpausableTweenPlaysInAPause(t *testing.T) {
	w := newWorld(t, 0)
	move := tween.MoveBy(right.Mul(2), 0.2, tween.Linear)
	lift, menu := w.Spawn(move), w.Spawn(move.EvenPaused())
	w.Pause()
	assert.Equal(t, []float64{1, 2}, track(w, 2, xOf(menu)))
	assert.Zero(t, place(lift).Position)
}

func TestAMoveIsDrawnEvenlyAtAnyFrameRateAndALeapIsNot(t *testing.T) {
	w := newWorld(t, 40)
	w.Spawn(render.Mesh{}, tween.MoveTo(mgl64.Vec3{}, 0, tween.Linear).Then(tween.MoveBy(right.Mul(8), 0.2, tween.Linear)).Looped())
	w.Step(3)
	drawn := func() float64 { return w.Mock.Meshes()[0].Position().X() }
	assert.Equal(t, []float64{0, 1, 2, 3, 4, 5, 6, 7, 4, 4, 4, 4, 4, 5}, track(w, 14, drawn))
}

func TestJoiningWhatHoldsForAWholeTweenPanicsWithTheFix(t *testing.T) {
	wait := tween.Wait(1)
	assert.Panics(t, func() { wait.Then(wait.Looped()) })
	assert.Panics(t, func() { wait.AndBack().Then(wait) })
	assert.Panics(t, func() { wait.Repeated(1).Then(wait) })
	assert.Panics(t, func() { wait.With(wait.AndBack()) })
	assert.Panics(t, func() { wait.Then(tween.Spin(up, 1)) })
}

func TestTheDelayOfASpinHoldsForTheStepsThatJoinIt(t *testing.T) {
	w := newWorld(t, 0)
	e := w.Spawn(tween.Spin(up, 1).Delayed(0.2).With(tween.MoveBy(right, 0.1, tween.Linear)))
	assert.Equal(t, []float64{0, 0, 1}, track(w, 3, xOf(e)))
}

func TestBuildingOnATweenLeavesItAlone(t *testing.T) {
	base := tween.Wait(1).With(tween.Wait(2)).With(tween.Wait(3))
	a, b := base.With(tween.Wait(4)), base.With(tween.Wait(5)).From()
	assert.Equal(t, [2]float64{4, 5}, [2]float64{a.Steps[3].Seconds, b.Steps[3].Seconds})
	assert.False(t, base.Steps[0].From)
}

func TestABadTweenIsReportedOnceByNameAndTheRestGoOn(t *testing.T) {
	nan := math.NaN()
	for want, bad := range map[string]tween.Tween{
		"in Steps[1], MoveTo holds a NaN": tween.Wait(1).Then(tween.MoveTo(mgl64.Vec3{nan}, 1, tween.Linear)),
		"TurnTo holds":                    tween.TurnTo(mgl64.Quat{W: nan}, 1, tween.Linear),
		"FadeTo holds":                    tween.FadeTo(math.Inf(1), 1, tween.Linear),
		"Spin holds":                      tween.Spin(up, nan),
		"Seconds must be":                 tween.Wait(-1),
		"Repeat must be":                  tween.Wait(1).Repeated(-1),
		"no Ease(99)":                     tween.FadeTo(0, 1, 99),
		"takes no time":                   tween.Wait(0).Looped(),
	} {
		w := newWorld(t, 0)
		e, good := w.Spawn(transform.Transform{}, bad), w.Spawn(tween.MoveBy(right, 0.1, tween.Linear))
		require.NoError(t, e.SetName("Gate"))
		err := w.CatchErrors(func() { w.Step(1) })
		assert.ErrorContains(t, err, want)
		assert.ErrorContains(t, err, "Gate")
		w.Step(3)
		assert.Equal(t, right, place(good).Position)
		assert.Zero(t, *place(e))

		e.Add(tween.MoveBy(right, 0.1, tween.Linear))
		assert.Equal(t, []float64{1}, track(w, 1, xOf(e)))
	}
}

func TestANaNInTheEntityHoldsItsTweenAndDoesNotComeBack(t *testing.T) {
	for name, stepsBefore := range map[string]int{"from the start": 0, "on the way": 2} {
		w := newWorld(t, 0)
		e := w.Spawn(transform.Transform{}, tween.MoveBy(right, 1, tween.Linear))
		require.NoError(t, e.SetName("Lift"))
		w.Step(stepsBefore)
		place(e).Position[0] = math.NaN()
		assert.ErrorContains(t, w.CatchErrors(func() { w.Step(1) }), "Lift", name)
		w.Step(2)
		place(e).Position[0] = 5
		assert.Equal(t, []float64{5.1, 5.2}, track(w, 2, xOf(e)), name)
	}

	w := newWorld(t, 0)
	sprite := entity.Get[particles.Sprite](w.Spawn(particles.Sprite{Transparency: math.NaN(), Hidden: true}, tween.FadeTo(0, 0.2, tween.Linear)))
	assert.ErrorContains(t, w.CatchErrors(func() { w.Step(2) }), "Transparency")
	sprite.Transparency = 0
	assert.Equal(t, []float64{0.5, 1}, track(w, 2, func() float64 { return sprite.Transparency }))
}

func TestStepsThatComeLaterStartFromTheEntityAsItThenIs(t *testing.T) {
	w := newWorld(t, 0)
	faded, delayed := w.Spawn(tween.FadeTo(0, 0.1, tween.Linear)), w.Spawn(tween.ScaleBy(2, 0.2, tween.Linear).Delayed(0.3))
	moved := w.Spawn(tween.MoveBy(up, 0.1, tween.Linear))
	w.Step(2)
	place(delayed).SetScale(5)
	place(moved).SetScale(5)
	moved.Add(entity.Get[tween.Tween](moved).Then(tween.ScaleBy(2, 0.2, tween.Linear)))
	faded.Add(entity.Get[tween.Tween](faded).Then(tween.MoveBy(up, 0.1, tween.Linear)))
	w.Step(3)
	near(t, mgl64.Vec3{10, 10, 10}, place(delayed).Scale)
	near(t, mgl64.Vec3{10, 10, 10}, place(moved).Scale)
	near(t, up, place(faded).Position)
}

func TestATweenHasEndedFromItsLastStepUntilItIsSoughtIn(t *testing.T) {
	w := newWorld(t, 0)
	moving := entity.Get[tween.Tween](w.Spawn(tween.MoveBy(up, 0.2, tween.Linear)))

	w.Step(1)
	assert.False(t, moving.Ended())
	w.Step(1)
	assert.True(t, moving.Ended())
	moving.Time = 0
	assert.False(t, moving.Ended())
}
