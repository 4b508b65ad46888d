package world_test

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func (tr *trace) plugin(name string, requires ...world.Plugin) world.Plugin {
	return world.Plugin{
		Name: name, Requires: requires,
		Mount:   func(*world.World) error { tr.add("mount %s", name); return nil },
		Unmount: func(*world.World) { tr.add("unmount %s", name) },
	}
}

func TestAServiceIsFetchedByTheTypeItWasProvidedUnder(t *testing.T) {
	w, out := world.New(), &strings.Builder{}
	require.NoError(t, world.Provide[io.Writer](w, out))
	got, err := world.Service[io.Writer](w)
	require.NoError(t, err)
	assert.Same(t, out, got)

	_, err = world.Service[*strings.Builder](w)
	assert.ErrorIs(t, err, world.ErrNotFound)
	assert.ErrorContains(t, err, "*strings.Builder")
	assert.ErrorIs(t, world.Provide(w, io.Discard), world.ErrDuplicate)
	for _, err := range []error{world.Provide[io.Reader](w, nil), world.Provide[*hull](w, nil), world.Provide[func()](w, nil)} {
		assert.ErrorContains(t, err, "it is nil")
	}
}

func TestPluginsMountOnceAfterWhatTheyRequireAndUnmountInReverse(t *testing.T) {
	var tr trace
	w, base := world.New(), tr.plugin("base")
	require.NoError(t, w.Use(tr.plugin("a", base), tr.plugin("b", base)))
	require.NoError(t, errors.Join(w.Use(base), w.Close()))
	assert.Equal(t, trace{"mount base", "mount a", "mount b", "unmount b", "unmount a", "unmount base"}, tr)
}

func TestAPluginGivenToUseTakesThePlaceOfARequirement(t *testing.T) {
	var tr trace
	own := tr.plugin("own audio")
	own.Name = "audio"
	require.NoError(t, world.New().Use(tr.plugin("game", tr.plugin("audio")), world.Plugin{Name: "audio"}, own))
	assert.Equal(t, trace{"mount own audio", "mount game"}, tr)
}

func TestUseNamesWhatIsMissingOrCircular(t *testing.T) {
	var tr trace
	w, a := world.New(), tr.plugin("a", world.Plugin{Name: "b"})
	assert.EqualError(t, w.Use(a), `world: for plugin "a": plugin "b": not found; pass it to Use`)
	assert.ErrorContains(t, w.Use(a, tr.plugin("b", a)), "a requires b requires a")
	assert.ErrorContains(t, w.Use(tr.plugin("")), "no Name")
	assert.Empty(t, tr)
}

func TestUseFromAMountStillMountsEachPluginOnce(t *testing.T) {
	var tr trace
	w, base := world.New(), tr.plugin("base")
	game := tr.plugin("game", world.Plugin{Name: "base"})
	base.Mount = func(w *world.World) error { return w.Use(base, game) }
	require.NoError(t, errors.Join(w.Use(game, base), w.Close()))
	assert.Equal(t, trace{"mount game", "unmount base", "unmount game"}, tr)
}

func TestAFailedMountLeavesNothingAndCanBeTriedAgain(t *testing.T) {
	var tr trace
	w, failing := worldtest.New(t, &camera{}), true
	before, p := w.Stats(), tr.plugin("p")
	p.Mount = func(w *world.World) error {
		w.Track(hulls)
		ping.On(w.Events(), func(int) {})
		err := errors.Join(w.Use(tr.plugin("inner")), w.AddSystem(tr.probe("sys")),
			world.Provide(w, &hull{}), w.AddScene(world.Scene{Name: "s"}))
		if failing {
			panic(io.EOF)
		}
		return err
	}
	require.ErrorIs(t, w.Use(p, tr.plugin("later")), io.EOF)
	assert.Equal(t, trace{"mount inner", "sys init", "sys shutdown", "unmount inner"}, tr)
	assert.Equal(t, before, w.Stats())
	failing = false
	assert.NoError(t, w.Use(p))
}

func TestUnmountHasItsServicesButCannotStartAnything(t *testing.T) {
	var tr trace
	w := worldtest.New(t)
	require.NoError(t, w.Use(tr.plugin("first"), world.Plugin{
		Name:  "p",
		Mount: func(w *world.World) error { return world.Provide(w, &hull{}) },
		Unmount: func(w *world.World) {
			_, err := world.Service[*hull](w)
			assert.NoError(t, errors.Join(err, w.Close()))
			for _, err := range []error{w.Use(tr.plugin("late")), w.AddSystem(&physics{}), w.PopScene(), w.Update(frame)} {
				assert.ErrorIs(t, err, world.ErrClosed)
			}
			panic("boom")
		},
	}))
	assert.EqualError(t, w.CatchErrors(func() { _ = w.Close() }), "plugin p, frame 0: panic in Unmount: boom")
	assert.Equal(t, trace{"mount first", "unmount first"}, tr)
}

func TestAPluginMountedByASceneOutlivesIt(t *testing.T) {
	p := world.Plugin{Name: "p", Mount: func(w *world.World) error { return w.AddSystem(&physics{}) }}
	w := withScenes(t, world.Scene{Name: "s", Enter: func(w *world.World) error { return w.Use(p) }})
	require.NoError(t, w.PopScene())
	assert.True(t, w.HasSystem("physics"))
}
