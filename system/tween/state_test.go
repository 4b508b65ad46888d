package tween_test

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/system/tween"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/rewind"
	"github.com/orrery-ecs/orrery/world/save"
	"github.com/orrery-ecs/orrery/world/scenefile"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func randomTween(r *rand.Rand) (t tween.Tween) {
	for range 1 + r.IntN(4) {
		v, seconds, ease := mgl64.Vec3{r.Float64(), r.Float64(), r.Float64()}, float64(r.IntN(5))*0.13, tween.Ease(r.IntN(22))
		next := []tween.Tween{
			tween.MoveTo(v, seconds, ease), tween.MoveBy(v, seconds, ease).From(), tween.TurnTo(mgl64.QuatRotate(2, v.Normalize()), seconds, ease),
			tween.TurnBy(v, 7, seconds, ease), tween.ScaleTo(v, seconds, ease), tween.ScaleBy(v[0], seconds, ease), tween.FadeTo(v[0], seconds, ease),
		}[r.IntN(7)]
		if r.IntN(2) == 0 {
			t = t.With(next)
		} else {
			t = t.Then(next)
		}
	}
	t.Delay, t.Rest, t.Repeat, t.Spin[1] = r.Float64()/2, 0.05, r.IntN(3), float64(r.IntN(2))
	t.Loop, t.Yoyo, t.DestroyAtEnd, t.Unpausable = r.IntN(3) == 0, r.IntN(2) == 0, r.IntN(4) == 0, r.IntN(5) == 0
	return t
}

func crowd(t *testing.T) *worldtest.World {
	w, r := newWorld(t, 23), rand.New(rand.NewPCG(1, 2))
	for range 60 {
		w.Spawn(render.Mesh{}, randomTween(r))
	}
	return w
}

// film returns where and how clear each mesh is in each of 40 frames, and the tweens that end.
func film(w *worldtest.World) (seen []float64, ended []entity.ID) {
	heard := worldtest.Collect(w, tween.Ended)
	drawn, _ := world.Service[*transform.Interpolator](w.World)
	meshes := w.Track(entity.Query{Required: entity.Types(render.Mesh{})})
	for range 40 {
		w.Step(1)
		for e, mesh := range entity.Each[render.Mesh](meshes) {
			m := drawn.WorldMatrix(e)
			seen = append(append(seen, m[:]...), mesh.Material.Transparency)
		}
	}
	return seen, *heard
}

func TestPlayGoesOnExactlyAfterASaveAndARewind(t *testing.T) {
	w, loaded := crowd(t), newWorld(t, 23)
	w.Step(13)
	var file bytes.Buffer
	require.NoError(t, save.Write(w.World, &file))
	snapshot, err := rewind.Take(w.World, nil)
	require.NoError(t, err)
	want, wantEnded := film(w)
	require.NotEmpty(t, wantEnded)

	require.NoError(t, rewind.Restore(w.World, snapshot))
	require.NoError(t, save.Read(loaded.World, &file))
	for _, w := range []*worldtest.World{w, loaded} {
		got, ended := film(w)
		assert.Equal(t, wantEnded, ended)
		assert.True(t, assert.ObjectsAreEqual(want, got))
	}
}

func TestTweensHaveNoHiddenState(t *testing.T) {
	w := crowd(t)
	worldtest.CheckRewind(t, w.World)
	w.Step(60)
}

func TestTheRulesSeeTheSamePlacesAtAnyFrameRate(t *testing.T) {
	var places []transform.Transform
	for _, rate := range []int{5, 10, 144} {
		w := newWorld(t, float64(rate))
		e := w.Spawn(tween.MoveBy(up, 0.7, tween.InOutSine).With(tween.TurnBy(up, 1, 0.3, tween.OutBack)).AndBack().Looped())
		w.Step(3 * rate)
		places = append(places, *place(e))
	}
	assert.Equal(t, []transform.Transform{places[0], places[0], places[0]}, places)
}

func TestASceneFileHoldsATweenAlsoInMidAction(t *testing.T) {
	w, second := newWorld(t, 0), newWorld(t, 0)
	level, err := scenefile.Load(w.World, strings.NewReader(`{"entities": {"Lift": {"components": {
		"Transform": {"position": [1, 0, 0]},
		"Tween": {"steps": [{"moveBy": [4, 0, 0], "seconds": 0.2, "ease": "inQuad"}, {"scaleBy": 0, "turnTo": [0, 1, 0], "seconds": 0.1}], "yoyo": true, "loop": true}
	}}}}`), scenefile.Strict())
	require.NoError(t, err)
	assert.Equal(t, []float64{2}, track(w, 1, xOf(level.Find("Lift"))))

	var file bytes.Buffer
	require.NoError(t, scenefile.Write(w.World, &file))
	level, err = scenefile.Load(second.World, &file, scenefile.Strict())
	require.NoError(t, err)
	assert.Equal(t, []float64{5, 5, 5, 2, 1}, track(second, 5, xOf(level.Find("Lift"))))
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	w, r := world.New(world.WithRenderer(mock.New())), rand.New(rand.NewPCG(3, 4))
	require.NoError(t, w.Use(tween.Plugin()))
	for range 50 {
		w.Spawn(render.Mesh{}, randomTween(r).Looped())
	}
	frame := func() { _ = w.Update(1.0 / 90) }
	frame()
	frame()
	assert.Zero(t, testing.AllocsPerRun(100, frame))
}
