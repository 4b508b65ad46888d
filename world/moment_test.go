package world_test

import (
	"bytes"
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/save"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

// jumper counts what its fixed steps see.
type jumper struct {
	system.Base
	jumps, releases int
	wheel           float64
}

func (s *jumper) OnFixedUpdate(float64) {
	if s.Input().JustPressed(renderer.KeySpace) {
		s.jumps++
	}
	if s.Input().JustReleased(renderer.KeySpace) {
		s.releases++
	}
	s.wheel += s.Input().Wheel().Y()
}

var frameRates = []float64{20, 59, 60, 144, 1000}

func TestAPressMadeInAStandstillIsNotPlayedLater(t *testing.T) {
	type way struct{ stop, start func(*world.World, *jumper) }
	scene := func(name string) way {
		return way{
			func(w *world.World, _ *jumper) { check(w.PushScene(name)) },
			func(w *world.World, _ *jumper) { check(w.PopScene()) },
		}
	}
	for name, way := range map[string]way{
		"Pause":               {func(w *world.World, _ *jumper) { w.Pause() }, func(w *world.World, _ *jumper) { w.Resume() }},
		"a time scale of 0":   {func(w *world.World, _ *jumper) { w.SetTimeScale(0) }, func(w *world.World, _ *jumper) { w.SetTimeScale(1) }},
		"disabling":           {func(w *world.World, s *jumper) { w.SetSystemEnabled(s, false) }, func(w *world.World, s *jumper) { w.SetSystemEnabled(s, true) }},
		"a scene that covers": scene("cover"),
		"a scene that pauses": scene("pause"),
		"a switch of scene":   {func(w *world.World, _ *jumper) { check(w.SwitchScene("cover")) }, func(w *world.World, _ *jumper) { check(w.SwitchScene("play")) }},
	} {
		for _, rate := range frameRates {
			for _, menuPhase := range []world.Phase{world.BeforeUpdate, world.Update, world.Render} {
				game, stopped := &jumper{}, false
				menu := system.Func("menu", func(s *system.Setup) error {
					s.On(menuPhase, func(float64) {
						if stopped && s.Input().JustPressed(renderer.KeySpace) {
							way.start(s.World(), game)
							stopped = false
						}
					})
					return nil
				}, world.Unpausable(), world.Priority(-1))
				w := worldtest.Config{FrameRate: rate}.New(t, menu)
				require.NoError(t, w.AddScene(world.Scene{Name: "cover"}, world.Scene{Name: "pause", Pauses: true, Overlay: true},
					world.Scene{Name: "play", Systems: func() []world.System { return []world.System{game} }}))
				require.NoError(t, w.SwitchScene("play"))

				for range 20 {
					way.stop(w.World, game)
					stopped = true
					w.Step(2)
					w.Mock.Send(renderer.Event{Kind: renderer.WheelTurned, Y: 1})
					w.Tap(renderer.KeySpace)
					require.False(t, stopped)
					w.Step(19)
				}
				assert.Zero(t, game.jumps, "%s at %v a second, in %v", name, rate, menuPhase)
				assert.Zero(t, game.wheel)

				w.Tap(renderer.KeySpace)
				w.Step(19)
				assert.Equal(t, 1, game.jumps, "%s at %v a second: a press in play counts", name, rate)
			}
		}
	}
}

func TestASystemThatGoesOnInAPauseSeesEachPressOnce(t *testing.T) {
	for _, rate := range frameRates {
		w, menu := worldtest.Config{FrameRate: rate}.New(t), &jumper{}
		require.NoError(t, w.AddSystem(menu, world.Unpausable()))
		for range 20 {
			w.Pause()
			w.Tap(renderer.KeySpace)
			w.Resume()
			w.Step(19)
		}
		assert.Equal(t, []int{20, 20}, []int{menu.jumps, menu.releases}, rate)
	}
}

func TestACoarseClockLosesNoPress(t *testing.T) {
	game := &jumper{}
	w := worldtest.New(t, game)
	w.Press(renderer.KeySpace)
	for range 16 {
		require.NoError(t, w.Update(0))
	}
	w.Step(1)

	assert.Equal(t, 1, game.jumps)
}

func TestASingleStepSeesOnlyItsOwnFrame(t *testing.T) {
	game := &jumper{}
	w := worldtest.Config{FrameRate: 1000}.New(t, game)
	w.Pause()
	w.Tap(renderer.KeySpace)
	w.SingleStep()
	w.Step(1)
	assert.Zero(t, game.jumps)

	w.SingleStep()
	w.Tap(renderer.KeySpace)
	assert.Equal(t, 1, game.jumps)
}

func TestAPressDoesNotCrossALoad(t *testing.T) {
	game := &jumper{}
	w := worldtest.Config{FrameRate: 1000}.New(t, game)
	var file bytes.Buffer
	require.NoError(t, save.Write(w.World, &file))
	w.Tap(renderer.KeySpace)

	require.NoError(t, save.Read(w.World, &file))
	w.Step(100)

	assert.Zero(t, game.jumps)
}

func TestASceneThatPausesStopsAllBelowIt(t *testing.T) {
	var turns []string
	taker := func(name string, opts ...world.SystemOption) world.System {
		return system.Func(name, func(s *system.Setup) error {
			s.On(world.FixedUpdate, func(float64) { turns = append(turns, name) })
			return nil
		}, opts...)
	}
	scene := func(name string, pauses bool) world.Scene {
		return world.Scene{Name: name, Pauses: pauses, Overlay: true, Systems: func() []world.System { return []world.System{taker(name)} }}
	}
	w := worldtest.New(t, taker("plugin"), taker("camera", world.Unpausable()))
	step := func() []string {
		turns = nil
		w.Step(1)
		return turns
	}
	require.NoError(t, w.AddScene(scene("play", false), scene("menu", true), scene("tip", false)))
	require.NoError(t, errors.Join(w.PushScene("play"), w.PushScene("menu"), w.PushScene("tip")))

	w.Resume()
	assert.Equal(t, []string{"camera", "menu", "tip"}, step())
	assert.True(t, w.Paused())
	assert.Zero(t, w.Elapsed())
	w.Pause()
	assert.Equal(t, []string{"camera", "menu", "tip"}, step(), "the menu can still be closed")
	w.Resume()
	require.NoError(t, errors.Join(w.PopScene(), w.PopScene()))
	assert.Equal(t, []string{"plugin", "camera", "play"}, step())
}
