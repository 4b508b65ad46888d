package world_test

import (
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

// watched is a renderer that calls a test back.
type watched struct {
	*mock.Renderer
	on func(method string)
}

func (r watched) Poll(buf []renderer.Event) []renderer.Event {
	r.on("Poll")
	return r.Renderer.Poll(buf)
}
func (r watched) Draw() error  { r.on("Draw"); return r.Renderer.Draw() }
func (r watched) Close() error { r.on("Close"); return r.Renderer.Close() }

func (tr *trace) renderer() world.Option {
	return world.WithRenderer(watched{mock.New(), func(method string) { tr.add("%s", method) }})
}

func TestAFramePollsDeliversRunsThePhasesAndDraws(t *testing.T) {
	var tr trace
	w := world.New(tr.renderer(), world.WithFixedStep(0.5))
	for phase := world.Render; phase >= world.BeforeUpdate; phase-- {
		add(t, w, every(phase.String(), phase, func(dt float64) { tr.add("%v %v", phase, dt) }))
	}
	ping.On(w.Events(), func(int) { tr.add("posted") })
	ping.Post(w.Events(), 1)

	require.NoError(t, w.Update(1.25))

	assert.Equal(t, trace{
		"Poll", "posted", "BeforeUpdate 1.25", "FixedUpdate 0.5", "FixedUpdate 0.5",
		"Update 1.25", "AfterUpdate 1.25", "Render 0.5", "Draw",
	}, tr)
	assert.Empty(t, world.Phase(0).String()+world.Phase(9).String())
}

func TestABadDtIsAnErrorAndPlaysNoFrame(t *testing.T) {
	w := worldtest.New(t)
	for _, dt := range []float64{math.NaN(), math.Inf(1), math.Inf(-1), -0.001} {
		assert.ErrorContains(t, w.Update(dt), fmt.Sprint("a dt of ", dt))
	}
	assert.Zero(t, w.Frame())
	assert.NoError(t, w.Update(0))
}

// callbacks has, for each place where the world runs a user's code, a function that
// gets fn called there once, outside any frame unless the place is in one.
var callbacks = map[string]func(t *testing.T, w *world.World, fn func()){
	"OnUpdate": func(t *testing.T, w *world.World, fn func()) {
		add(t, w, &probe{name: "p", trace: new(trace), update: fn})
		require.NoError(t, w.Update(frame))
	},
	"OnInitialize": func(t *testing.T, w *world.World, fn func()) {
		add(t, w, &probe{name: "p", trace: new(trace), init: func() error { fn(); return nil }})
	},
	"OnReconfigure": func(t *testing.T, w *world.World, fn func()) {
		add(t, w, &probe{name: "p", trace: new(trace), reconfigure: fn})
		require.NoError(t, w.Reconfigure(w.System("p")))
	},
	"OnShutdown": func(t *testing.T, w *world.World, fn func()) {
		add(t, w, &probe{name: "p", trace: new(trace), shutdown: fn})
		w.RemoveSystem(w.System("p"))
	},
	"OnEntityAdded": func(t *testing.T, w *world.World, fn func()) {
		add(t, w, &probe{name: "p", trace: new(trace), added: func(entity.Entity) { fn() }})
		w.Spawn()
	},
	"a listener": func(_ *testing.T, w *world.World, fn func()) {
		ping.On(w.Events(), func(int) { fn() })
		ping.Emit(w.Events(), 1)
	},
	"SpawnMany": func(_ *testing.T, w *world.World, fn func()) {
		w.SpawnMany(1, entity.NewPrefab(), func(int, entity.Entity) { fn() })
	},
	"Enter": func(t *testing.T, w *world.World, fn func()) {
		require.NoError(t, w.AddScene(world.Scene{Name: "s", Enter: func(*world.World) error { fn(); return nil }}))
		require.NoError(t, w.PushScene("s"))
	},
	"Leave": func(t *testing.T, w *world.World, fn func()) {
		require.NoError(t, w.AddScene(world.Scene{Name: "s", Leave: func(*world.World) { fn() }}))
		require.NoError(t, errors.Join(w.PushScene("s"), w.PopScene()))
	},
	"Mount": func(t *testing.T, w *world.World, fn func()) {
		require.NoError(t, w.Use(world.Plugin{Name: "p", Mount: func(*world.World) error { fn(); return nil }}))
	},
	"the error handler": func(_ *testing.T, w *world.World, fn func()) {
		w.Report(world.LevelWarning, "call", "%w", callback(fn))
	},
	"the handler of a listener's panic": func(_ *testing.T, w *world.World, fn func()) {
		ping.On(w.Events(), func(int) { panic(callback(fn)) })
		ping.Emit(w.Events(), 1)
	},
}

// callback is an error that asks the handler to call it.
type callback func()

func (callback) Error() string { return "call me" }

// fromEveryCallback runs test once for each of callbacks. It gets a new world, and a
// function that has its argument called from that place.
func fromEveryCallback(t *testing.T, test func(t *testing.T, w *world.World, r *mock.Renderer, inside func(func()))) {
	for name, call := range callbacks {
		t.Run(name, func(t *testing.T) {
			r, called := mock.New(), false
			w := world.New(world.WithRenderer(r), world.WithErrorHandler(func(err error) {
				if fn, ok := errors.AsType[callback](err); assert.True(t, ok, err) {
					fn()
				}
			}))
			test(t, w, r, func(fn func()) {
				call(t, w, func() {
					if !called {
						called = true
						fn()
					}
				})
			})
			assert.True(t, called)
		})
	}
}

func TestUpdateAndRunFromTheWorldsOwnCodeAreErrors(t *testing.T) {
	fromEveryCallback(t, func(t *testing.T, w *world.World, _ *mock.Renderer, inside func(func())) {
		inside(func() {
			assert.ErrorContains(t, w.Update(frame), "nested Update")
			assert.ErrorContains(t, w.Run(t.Context()), "nested Run")
		})
		assert.NoError(t, w.Update(frame))
	})
}

func TestCloseFromTheWorldsOwnCodeWaits(t *testing.T) {
	fromEveryCallback(t, func(t *testing.T, w *world.World, r *mock.Renderer, inside func(func())) {
		inside(func() {
			assert.NoError(t, w.Close())
			assert.False(t, r.Closed())
		})
		frames := r.Frames()
		_ = w.Update(frame)
		assert.True(t, r.Closed())
		assert.Equal(t, frames, r.Frames())
	})
}

func TestASceneChangeFromTheWorldsOwnCodeWaits(t *testing.T) {
	fromEveryCallback(t, func(t *testing.T, w *world.World, _ *mock.Renderer, inside func(func())) {
		require.NoError(t, w.AddScene(world.Scene{Name: "next"}))
		inside(func() {
			assert.NoError(t, w.SwitchScene("next"))
			assert.NotEqual(t, "next", w.Scene())
		})
		require.NoError(t, w.Update(frame))
		assert.Equal(t, []string{"next"}, w.SceneStack())
	})
}

// Ending the goroutine is what t.FailNow does.
func TestTheWorldStillClosesAfterItsCodeEndsTheGoroutine(t *testing.T) {
	fromEveryCallback(t, func(t *testing.T, w *world.World, r *mock.Renderer, inside func(func())) {
		var tr trace
		add(t, w, tr.probe("bystander"))
		var game sync.WaitGroup
		game.Go(func() { inside(runtime.Goexit) })
		game.Wait()
		require.NoError(t, w.Close())
		assert.True(t, r.Closed())
		assert.Contains(t, tr, "bystander shutdown")
	})
}

func TestAnIdleFrameWithAHundredSystemsAllocatesNothing(t *testing.T) {
	for _, stats := range []bool{false, true} {
		w, turns := worldtest.New(t), 0
		for i := range 50 {
			require.NoError(t, w.AddSystem(&physics{}, world.Named(fmt.Sprint("typed", i))))
			add(t, w, system.ForEach(fmt.Sprint("each", i), hulls, world.Update, func(entity.Entity, float64) { turns++ }))
		}
		w.Spawn(hull{})
		w.SetStatsEnabled(stats)
		assert.Zero(t, testing.AllocsPerRun(100, func() { _ = w.Update(frame) }), "statistics: %v", stats)
		assert.Equal(t, 50*101, turns)
	}
}

func TestAWorldWithNoRendererRunsHeadless(t *testing.T) {
	w := world.New()
	require.NotNil(t, w.Renderer())
	_, err := w.Renderer().CreateMesh(renderer.MeshSpec{})
	assert.NoError(t, errors.Join(err, w.Update(frame), w.Close()))
}

func TestEntitiesAreFoundByIDAndNameAndListed(t *testing.T) {
	w := worldtest.New(t)
	w.SpawnMany(3, entity.NewPrefab(hull{}), func(i int, e entity.Entity) { entity.Get[hull](e).points = i })
	all := slices.Collect(w.Entities())
	require.Len(t, all, 3)
	require.NoError(t, all[2].SetName("boss"))
	all[2].SetActive(false)
	assert.Equal(t, all[2], w.Find("boss"))
	assert.Equal(t, 2, entity.ColumnOf[hull](w.Store()).Get(w.Entity(all[2].ID())).points)

	var seen []entity.Entity
	for e := range w.Entities() {
		all[1].Destroy()
		if seen = append(seen, e); len(seen) == 2 {
			break
		}
	}
	assert.Equal(t, []entity.Entity{all[0], all[2]}, seen)
	w.Clear()
	assert.Zero(t, w.EntityCount())
	assert.Zero(t, w.Entity(all[0].ID()))
}
