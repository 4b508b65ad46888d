package scenes_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/examples/arena/internal/arenatest"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/examples/arena/internal/scenes"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func atTitle(t *testing.T) *worldtest.World {
	w := arenatest.New(t)
	require.NoError(t, scenes.Start(w.World))
	return w
}

// tap presses a key, and plays one more frame so that the scene it leads to is drawn.
func tap(w *worldtest.World, key renderer.Key) {
	w.Tap(key)
	w.Step(1)
}

func playing(t *testing.T) *worldtest.World {
	w := atTitle(t)
	tap(w, renderer.KeyEnter)
	return w
}

func TestKeysLeadFromSceneToScene(t *testing.T) {
	w := atTitle(t)
	for _, step := range []struct {
		key   renderer.Key
		stack []string
		text  string
	}{
		{renderer.KeyEscape, []string{scenes.Title}, "ARENA"},
		{renderer.KeyEnter, []string{scenes.Play}, "HULL"},
		{renderer.KeyEscape, []string{scenes.Play, scenes.Pause}, "PAUSED"},
		{renderer.KeyEscape, []string{scenes.Play}, "HULL"},
		{renderer.KeyP, []string{scenes.Play, scenes.Pause}, "PAUSED"},
		{renderer.KeyR, []string{scenes.Play}, "HULL"},
		{renderer.KeyP, []string{scenes.Play, scenes.Pause}, "PAUSED"},
		{renderer.KeyQ, []string{scenes.Title}, "ARENA"},
	} {
		tap(w, step.key)
		require.Equal(t, step.stack, w.SceneStack(), step.key)
		require.Contains(t, arenatest.Texts(w), step.text)
		require.False(t, w.Quitting())
	}

	tap(w, renderer.KeyQ)
	assert.True(t, w.Quitting())
}

func TestNothingMovesInAPause(t *testing.T) {
	w := playing(t)
	w.Step(200)
	tap(w, renderer.KeyEscape)
	before := w.Mock.Meshes()

	w.Press(renderer.KeyD)
	w.Step(30)

	assert.Equal(t, before, w.Mock.Meshes())
}

func TestAPlayerWhoStandsStillLosesAndCanPlayAgain(t *testing.T) {
	w := playing(t)
	for w.Scene() == scenes.Play && w.Frame() < 60*120 {
		w.Step(60)
	}
	w.Step(1)
	require.Equal(t, []string{scenes.Play, scenes.GameOver}, w.SceneStack())
	points := game.ResultOf(w.World).Score.Points
	assert.Positive(t, points)
	assert.Subset(t, arenatest.Texts(w), []string{"GAME OVER", fmt.Sprint(points, " points"), "Your best yet"})

	tap(w, renderer.KeyEnter)

	assert.Equal(t, []string{scenes.Play}, w.SceneStack())
	assert.Equal(t, game.Result{Record: game.Record{Games: 2, Best: points}}, game.ResultOf(w.World))
}

func TestARestartLeavesNothingOfTheOldGame(t *testing.T) {
	w := playing(t)
	count := func() [4]int {
		s := w.Stats()
		return [4]int{s.Entities, s.Sets, s.Listeners, len(w.Mock.LiveHandles())}
	}
	w.Step(10) // for the menu's click to end
	tap(w, renderer.KeyR)
	fresh := count()

	for range 3 {
		w.Step(300)
		tap(w, renderer.KeyR)
		assert.Equal(t, fresh, count())
	}
}

func TestF3ShowsTheStatistics(t *testing.T) {
	w := playing(t)
	require.NoError(t, w.Mock.Resize(1280, 2000)) // room for every system, since the quickest are the first to be left out

	tap(w, renderer.KeyF3)

	assert.Contains(t, strings.Join(arenatest.Texts(w), "\n"), "Steering")
}
