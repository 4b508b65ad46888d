package tween_test

import (
	"testing"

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
	"github.com/orrery-ecs/orrery/system/tween"
	"github.com/orrery-ecs/orrery/world"
)

func TestEachComponentFadesFromItsOwnOpacity(t *testing.T) {
	w := newWorld(t, 0)
	e := w.Spawn(render.Mesh{}, render.Model{Transparency: 0.2}, particles.Sprite{Transparency: 0.4}, render.Text{Transparency: 0.6},
		render.Rect{Transparency: 0.8}, render.Light{Intensity: 3}, tween.FadeTo(0, 0.2, tween.Linear).AndBack())
	levels := func() []float64 {
		w.Step(1)
		return []float64{
			entity.Get[render.Mesh](e).Material.Transparency, entity.Get[render.Model](e).Transparency, entity.Get[particles.Sprite](e).Transparency,
			entity.Get[render.Text](e).Transparency, entity.Get[render.Rect](e).Transparency, entity.Get[render.Light](e).Intensity,
		}
	}
	assert.InDeltaSlice(t, []float64{0.5, 0.6, 0.7, 0.8, 0.9, 1.5}, levels(), 1e-9)
	assert.Equal(t, []float64{1, 1, 1, 1, 1, 0}, levels())
	assert.True(t, entity.Get[render.Light](e).Off, "an Intensity of 0 would be the default")
	levels()
	assert.InDeltaSlice(t, []float64{0, 0.2, 0.4, 0.6, 0.8, 3}, levels(), 1e-9)
	assert.False(t, entity.Get[render.Light](e).Off)
	assert.False(t, entity.Has[transform.Transform](e), "a fade needs none")
}

func TestALightThatIsOffFadesUpFromNothing(t *testing.T) {
	w := newWorld(t, 0)
	lamp := entity.Get[render.Light](w.Spawn(render.Light{Off: true, Intensity: 9}, tween.FadeTo(4, 0.2, tween.Linear)))
	assert.Equal(t, []float64{2, 4}, track(w, 2, func() float64 { return lamp.Intensity }))
}

func TestAFadeInDoesNotFlashAndIsEvenBetweenSteps(t *testing.T) {
	w := newWorld(t, 40)
	w.Spawn(render.Mesh{}, tween.FadeTo(0, 0.2, tween.Linear).From())
	drawn := func() float64 { return 8 * w.Mock.Meshes()[0].Spec.Material.Transparency }
	assert.Equal(t, []float64{7, 6, 5, 4, 3, 2, 1, 0, 0}, track(w, 9, drawn))
}

func TestTheHUDSlidesByItsOffset(t *testing.T) {
	w := newWorld(t, 20)
	e := w.Spawn(render.Text{Anchor: renderer.AtScreen(renderer.Center, 5, 0)}, render.Rect{Anchor: renderer.AtScreen(renderer.Center, 0, 2)},
		tween.MoveBy(right.Mul(40), 0.2, tween.Linear))
	assert.Equal(t, []float64{15, 25, 35, 45, 45}, track(w, 5, func() float64 { return entity.Get[render.Text](e).Anchor.Offset.X() }))
	assert.InDelta(t, 0, entity.Get[render.Rect](e).Anchor.Offset.Sub(mgl64.Vec2{40, 2}).Len(), 1e-9)

	label := w.Spawn(render.Text{Anchor: renderer.AtWorld(up)}, tween.MoveBy(up, 0.1, tween.Linear))
	w.Step(2)
	assert.Equal(t, up, place(label).Position, "one in the world moves with its entity")
}

func TestAPluginWhoseComponentsCouldFadeIsMissedOnlyOnceAnEntityHasOne(t *testing.T) {
	var reported []string
	w := world.New(world.WithRenderer(mock.New()), world.WithErrorHandler(func(err error) { reported = append(reported, err.Error()) }))
	require.NoError(t, w.Use(tween.Plugin()))
	require.NoError(t, w.AddSystem(system.Func("game", func(s *system.Setup) error {
		s.On(world.Update, func(float64) {
			if w.Frame() == 2 {
				w.Spawn(particles.Sprite{}, render.Hidden{})
			} else if w.Frame() == 3 {
				w.Quit()
			}
		})
		return nil
	})))
	require.NoError(t, w.Run(t.Context()))
	assert.Equal(t, []string{
		"frame 2: plugin.missing: particles.Sprite does nothing; mount its plugin with w.Use(particles.Plugin())",
		"frame 2: plugin.missing: render.Hidden does nothing; mount its plugin with w.Use(render.Plugin())",
	}, reported)
}

func TestAFadeOfNothingGivesAdviceOnce(t *testing.T) {
	var reported []error
	w := world.New(world.WithRenderer(mock.New()), world.WithErrorHandler(func(err error) { reported = append(reported, err) }))
	require.NoError(t, w.Use(tween.Plugin(), render.Plugin()))
	fade := tween.FadeTo(0, 0.05, tween.Linear)
	w.Spawn(render.Mesh{}, fade)
	w.Spawn(render.Light{}, fade)
	group := w.Spawn(fade)
	require.NoError(t, group.SetName("Group"))
	w.Spawn(render.Mesh{}, entity.ChildOf(group))
	w.Spawn(fade.Delayed(0.1))
	for range 20 {
		require.NoError(t, w.Update(1.0/60))
	}
	require.Len(t, reported, 1)
	assert.ErrorContains(t, reported[0], "Group")
}
