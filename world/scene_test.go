package world_test

import (
	"errors"
	"io"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

// withScenes returns a world that has entered the first of scenes.
func withScenes(t *testing.T, scenes ...world.Scene) *worldtest.World {
	t.Helper()
	w := worldtest.New(t)
	require.NoError(t, w.AddScene(scenes...))
	require.NoError(t, w.SwitchScene(scenes[0].Name))
	return w
}

func (tr *trace) scene(name string, systems ...world.System) world.Scene {
	return world.Scene{
		Name:    name,
		Enter:   func(*world.World) error { tr.add("enter %s", name); return nil },
		Systems: func() []world.System { return systems },
		Leave:   func(*world.World) { tr.add("leave %s", name) },
	}
}

// lamp is an aspect that holds a renderer handle and a subscription.
type lamp struct {
	trace *trace
	light renderer.LightHandle
}

func (l *lamp) OnStart(self system.Self) {
	l.trace.add("aspect starts")
	l.light, _ = self.World().Renderer().CreateLight(renderer.LightSpec{})
	ping.On(self.Events(), func(int) {})
}

func (l *lamp) OnEnd(self system.Self) {
	l.trace.add("aspect ends")
	self.World().Renderer().DisposeLight(l.light)
}

func TestTheOrderOfALife(t *testing.T) {
	var tr trace
	w, level := world.New(tr.renderer()), tr.scene("level", tr.probe("a"), system.Aspect[lamp](), tr.probe("b"))
	level.Enter = func(w *world.World) error { tr.add("enter level"); w.Spawn(lamp{trace: &tr}); return nil }
	require.NoError(t, errors.Join(w.Use(tr.plugin("p")), w.AddScene(level), w.SwitchScene("level"), w.Update(frame), w.Close()))
	assert.Equal(t, trace{
		"mount p", "enter level", "aspect starts", "a init", "b init",
		"Poll", "a update", "b update", "Draw",
		"aspect ends", "b shutdown", "a shutdown", "leave level", "unmount p", "Close",
	}, tr)
}

func TestASwitchTakesEffectWhenTheFrameEnds(t *testing.T) {
	var tr trace
	a := tr.probe("a")
	w := withScenes(t, tr.scene("title", a, tr.probe("b")), tr.scene("play", tr.probe("c")))
	w.Events().OnMatch("scene.*", func(name string, data any) { tr.add("%s %v", name, data) })
	a.update = func() { assert.NoError(t, w.SwitchScene("play")) }
	tr.take()
	w.Step(1)
	assert.Equal(t, trace{
		"a update", "b update", "b shutdown", "a shutdown", "leave title", "scene.left title",
		"enter play", "c init", "scene.entered play",
	}, tr)
}

func TestAThousandSwitchesLeaveEveryCountAsItBegan(t *testing.T) {
	var tr trace
	busy := func(name string) world.Scene {
		return world.Scene{
			Name: name,
			Enter: func(w *world.World) error {
				ship := w.Spawn(hull{}, lamp{trace: &tr})
				w.Spawn(entity.ChildOf(ship)).SetActive(false)
				w.Track(hulls)
				ping.On(w.EventsOf(ship), func(int) {})
				world.EntityDestroyed.On(w.Events(), func(world.EntityEvent) { w.Spawn(shield{}) })
				return errors.Join(world.Provide(w, &hull{}), ship.SetName("ship"))
			},
			Systems: func() []world.System {
				p := tr.probe("p")
				p.init = func() error { p.Track(shields); ping.On(p.Events(), func(int) {}); return nil }
				p.update = func() {
					p.World().Spawn(lamp{trace: &tr})
					assert.NoError(t, p.World().AddSystem(&physics{}))
					assert.NoError(t, p.World().SwitchScene(map[string]string{"a": "b", "b": "a"}[name]))
				}
				p.shutdown = func() { p.World().Spawn(hull{}) }
				return []world.System{p, system.Aspect[lamp]()}
			},
		}
	}
	w := withScenes(t, busy("a"), busy("b"))
	entered, before := worldtest.Collect(w, world.SceneEntered), w.Stats()
	require.Len(t, w.Mock.LiveHandles(), 1)

	w.Step(1000)

	assert.Len(t, *entered, 1000)
	assert.Equal(t, before, w.Stats())
	assert.Len(t, w.Mock.LiveHandles(), 1)
}

func TestWhatIsSpawnedAsAScenesEntitiesGoGoesWithThem(t *testing.T) {
	var tr trace
	w, looter := withScenes(t, world.Scene{Name: "s"}), tr.probe("looter")
	looter.removed = func(entity.Entity) { w.Spawn(shield{}) }
	add(t, w, looter)
	w.Spawn(hull{})
	require.NoError(t, w.SwitchScene("s"))
	assert.Contains(t, tr, "looter removed Teardown")
	assert.Zero(t, w.EntityCount())
}

func TestPersistentEntitiesOutliveTheirSceneWithTheirDescendants(t *testing.T) {
	w := worldtest.New(t)
	outside := w.Spawn()
	require.NoError(t, errors.Join(w.AddScene(world.Scene{Name: "s"}), w.SwitchScene("s")))
	boat := w.Spawn()
	deck := w.Spawn(entity.ChildOf(boat))
	hero := w.Spawn(world.Persistent{}, entity.ChildOf(deck))
	sword := w.Spawn(entity.ChildOf(hero))
	gem := w.Spawn(entity.ChildOf(sword))

	require.NoError(t, w.SwitchScene("s"))
	assert.Zero(t, hero.Parent())
	entity.Remove[world.Persistent](hero)
	require.NoError(t, w.SwitchScene("s"))

	assert.ElementsMatch(t, []entity.Entity{outside, hero, sword, gem}, slices.Collect(w.Entities()))
}

func TestAPushedSceneRestsThoseBelowUnlessItIsAnOverlay(t *testing.T) {
	var tr trace
	game, music, global := &turns{}, tr.probe("music", world.Unpausable()), tr.probe("global")
	w := withScenes(t, tr.scene("play", game, music), tr.scene("pause", tr.probe("menu")), world.Scene{Name: "map", Overlay: true})
	add(t, w, global)

	require.NoError(t, errors.Join(w.PushScene("pause"), w.PushScene("map")))
	tr.take()
	w.Step(1)
	assert.Equal(t, []string{"play", "pause", "map"}, w.SceneStack())
	assert.Equal(t, trace{"music update", "global update", "menu update"}, tr)
	assert.Equal(t, []int{0, 0, 0, 0, 1}, game.count[1:])

	require.NoError(t, errors.Join(w.PopScene(), w.PopScene(), w.PushScene("map")))
	w.Step(1)
	assert.Equal(t, []int{1, 1, 1, 1, 2}, game.count[1:])

	left := worldtest.Collect(w, world.SceneLeft)
	require.NoError(t, w.SwitchScene("pause"))
	assert.Equal(t, []string{"map", "play"}, *left)
}

func TestAnEntityBelongsToTheSceneWhoseCodeSpawnedIt(t *testing.T) {
	var tr trace
	var bullet entity.Entity
	gun := tr.probe("gun")
	gun.update = func() { bullet = gun.World().Spawn() }
	w := withScenes(t, tr.scene("play", gun), world.Scene{Name: "map", Overlay: true})
	require.NoError(t, w.PushScene("map"))
	w.Step(1)
	marker := w.Spawn()

	require.NoError(t, w.PopScene())
	assert.False(t, marker.Alive())
	assert.True(t, bullet.Alive())
	require.NoError(t, w.PopScene())
	assert.False(t, bullet.Alive())
}

func TestLeaveHasTheScenesEntitiesAndServicesButCannotAddSystems(t *testing.T) {
	w := withScenes(t, world.Scene{
		Name:  "s",
		Enter: func(w *world.World) error { w.Spawn(); return world.Provide(w, &hull{}) },
		Leave: func(w *world.World) {
			_, err := world.Service[*hull](w)
			assert.NoError(t, err)
			assert.Equal(t, 1, w.EntityCount())
			assert.ErrorContains(t, w.AddSystem(&physics{}), "its scene is being left")
			panic("boom")
		},
	})
	assert.EqualError(t, w.CatchErrors(func() { assert.NoError(t, w.PopScene()) }), "scene s, frame 0: panic in Leave: boom")
	_, err := world.Service[*hull](w.World)
	assert.ErrorIs(t, err, world.ErrNotFound)
	assert.Zero(t, w.EntityCount())
}

func TestASceneThatFailsToEnterLeavesNothingBehind(t *testing.T) {
	for message, c := range map[string]struct {
		enter func() error
		last  world.System
	}{
		"EOF":                  {enter: func() error { return io.EOF }},
		"panic in Enter: boom": {enter: func() error { panic("boom") }},
		"already there":        {enter: func() error { return nil }, last: &physics{}},
		"got nil":              {enter: func() error { return nil }},
	} {
		var tr trace
		bad := tr.scene("bad", &physics{}, c.last)
		bad.Enter = func(w *world.World) error { w.Spawn(); ping.On(w.Events(), func(int) {}); return c.enter() }
		w := withScenes(t, world.Scene{Name: "play"}, bad)
		before := w.Stats()

		assert.ErrorContains(t, w.PushScene("bad"), message)

		assert.Equal(t, before, w.Stats())
		assert.Equal(t, "play", w.Scene())
		assert.Empty(t, tr, "Leave does not run")
	}
}

func TestAChangeThatFailsAfterTheFrameIsReported(t *testing.T) {
	w := worldtest.New(t)
	add(t, w, every("pop", world.Update, func(float64) { assert.NoError(t, w.PopScene()) }))
	_ = w.CatchErrors(func() { assert.ErrorIs(t, w.Update(frame), world.ErrNotFound) })
}

func TestSceneNamesAreChecked(t *testing.T) {
	w := withScenes(t, world.Scene{Name: "play"})
	assert.ErrorContains(t, w.AddScene(world.Scene{}), "no Name")
	assert.ErrorIs(t, w.AddScene(world.Scene{Name: "title"}, world.Scene{Name: "play"}), world.ErrDuplicate)
	assert.EqualError(t, w.SwitchScene("title"), `world: scene "title": not found among ["play"]; add it with AddScene`)
	assert.Equal(t, "play", w.Scene())
}

func TestEndlessSceneChangesAreCutOff(t *testing.T) {
	w := worldtest.New(t)
	require.NoError(t, w.AddScene(
		world.Scene{Name: "switch", Enter: func(w *world.World) error { return w.SwitchScene("switch") }},
		world.Scene{Name: "push", Enter: func(w *world.World) error { return w.PushScene("push") }}))
	assert.ErrorContains(t, w.CatchErrors(func() { _ = w.SwitchScene("switch") }), "cut off 1000 changes of scene")
	w.Step(1)
	assert.ErrorContains(t, w.CatchErrors(func() { _ = w.PushScene("push") }), "1000 scenes are pushed already")
}

func TestAHandlerThatSwitchesToAFailingSceneDoesNotHangTheFrame(t *testing.T) {
	var w *world.World
	w = world.New(world.WithErrorHandler(func(error) { _ = w.SwitchScene("sorry") }))
	require.NoError(t, w.AddScene(world.Scene{Name: "sorry", Enter: func(*world.World) error { return io.EOF }}))
	add(t, w, every("bad", world.Update, func(float64) { panic("boom") }))
	assert.ErrorContains(t, w.Update(frame), "cut off")
	assert.ErrorIs(t, w.Close(), io.EOF)
	assert.Zero(t, w.SystemCount())
}
