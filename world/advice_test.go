package world_test

import (
	"log"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/scenefile"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func TestAskingForAServiceByValueNamesThePointer(t *testing.T) {
	w := world.New()
	require.NoError(t, world.Provide(w, &strings.Builder{}))

	_, err := world.Service[strings.Builder](w)

	assert.ErrorIs(t, err, world.ErrNotFound)
	assert.ErrorContains(t, err, "ask for *strings.Builder")
}

func TestANilPointerPanicSaysWhenGetGivesNil(t *testing.T) {
	w := worldtest.New(t, system.ForEach("count", entity.Query{}, world.Update, func(e entity.Entity, _ float64) {
		*entity.Get[int](e)++
	}))
	w.Spawn()

	assert.ErrorContains(t, w.CatchErrors(func() { w.Step(1) }), "entity.Get gives nil")
}

func TestASceneLogsTheWarningsOfItsFile(t *testing.T) {
	var logged strings.Builder
	defer log.SetOutput(log.Writer())
	log.SetOutput(&logged)
	load := func(w *world.World) error {
		_, err := scenefile.Load(w, strings.NewReader(`{"entities": {"A": {"unnamed": true, "components": {"Brick": {}}}}}`))
		return err
	}
	w := worldtest.New(t)
	require.NoError(t, load(w.World))
	assert.Empty(t, logged.String(), "outside a scene, only the result has them")
	require.NoError(t, w.AddScene(world.Scene{Name: "play", Enter: load}))

	require.NoError(t, w.SwitchScene("play"))

	assert.Contains(t, logged.String(), `unknown component "Brick"`)
	assert.Contains(t, logged.String(), "call entity.Register first")
}

func TestAPauseMenuStopsTheWorldAndStillHearsKeys(t *testing.T) {
	menu := func(s *system.Setup) error {
		s.On(world.Update, func(float64) {
			if s.Input().JustPressed(renderer.KeyP) {
				require.NoError(t, s.World().PopScene())
			}
		})
		return nil
	}
	pause := world.Scene{
		Name:    "pause",
		Pauses:  true,
		Unsaved: true,
		Systems: func() []world.System { return []world.System{system.Func("pause menu", menu)} },
	}
	w := worldtest.New(t)
	require.NoError(t, w.AddScene(pause, world.Scene{Name: "play"}))
	require.NoError(t, w.SwitchScene("play"))
	require.NoError(t, w.PushScene("pause"))

	w.Step(5)
	assert.Zero(t, w.Elapsed())
	w.Tap(renderer.KeyP)
	assert.Equal(t, "play", w.Scene())
	assert.False(t, w.Paused())
}
