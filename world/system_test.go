package world_test

import (
	"io"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func TestALateSystemHearsOfTheEntitiesThereAndItsHooksPair(t *testing.T) {
	var tr trace
	w, p := worldtest.New(t), tr.probe("p")
	w.Spawn(hull{})
	add(t, w, p)
	w.Step(1)
	assert.True(t, w.RemoveSystem(p))
	assert.False(t, w.RemoveSystem(p))
	w.Step(1)
	assert.Equal(t, []string{"p init", "p added Changed", "p update", "p removed Teardown", "p shutdown"}, tr.take())
}

func TestWhatOnInitializeSpawnsIsHeardAfterIt(t *testing.T) {
	var tr trace
	p := tr.probe("p")
	p.init = func() error { p.World().Spawn(hull{}); tr.add("spawned"); return nil }
	worldtest.New(t, p)
	assert.Equal(t, []string{"p init", "spawned", "p added Changed"}, tr.take())
}

func TestASystemRemovesItselfAndAddsAnotherDuringAFrame(t *testing.T) {
	var tr trace
	b := tr.probe("b")
	w := worldtest.New(t, tr.probe("a"), b, tr.probe("c"))
	b.update = func() {
		w.RemoveSystem(b)
		add(t, w, tr.probe("new"))
	}
	tr.take()
	w.Step(1)
	assert.Equal(t, []string{"a update", "b update", "b shutdown", "new init", "c update"}, tr.take())
	w.Step(1)
	assert.Equal(t, []string{"a update", "c update", "new update"}, tr.take())
}

func TestASystemRemovedAndAddedAgainInMidFrameWaitsForTheNext(t *testing.T) {
	var tr trace
	a, b := tr.probe("a"), tr.probe("b")
	w := worldtest.New(t, a, b)
	a.update = func() { w.RemoveSystem(b); add(t, w, b) }
	tr.take()
	w.Step(1)
	assert.Equal(t, []string{"a update", "b shutdown", "b init"}, tr.take())
}

func TestRemovingASystemFromAHookQueuesItsLastCalls(t *testing.T) {
	var tr trace
	a, b := tr.probe("a"), tr.probe("b")
	w := worldtest.New(t, a, b)
	a.added = func(entity.Entity) {
		w.RemoveSystem(a)
		w.RemoveSystem(b)
		assert.ErrorIs(t, w.AddSystem(a), world.ErrDuplicate, "it has not shut down yet")
		tr.add("hook ends")
	}
	tr.take()
	w.Spawn(hull{})
	assert.Equal(t, []string{"a added Spawned", "hook ends", "a removed Teardown", "a shutdown", "b shutdown"}, tr.take())
}

func TestASystemThatRemovesItselfInOnInitializeShutsDownUnannounced(t *testing.T) {
	var tr trace
	w, p := worldtest.New(t), tr.probe("p")
	w.Spawn(hull{})
	w.Events().OnMatch("system.*", func(name string, _ any) { tr.add("%s", name) })
	p.init = func() error { w.RemoveSystem(p); return nil }
	add(t, w, p)
	assert.Equal(t, []string{"p init", "p shutdown"}, tr.take())
	assert.Zero(t, w.SystemCount())
}

func TestAFailedOnInitializeLeavesNothingBehind(t *testing.T) {
	for name, fail := range map[string]func() error{
		"error": func() error { return io.EOF },
		"panic": func() error { panic(io.EOF) },
	} {
		t.Run(name, func(t *testing.T) {
			var tr trace
			w, p := worldtest.New(t), tr.probe("p")
			w.Spawn(hull{})
			before := w.Stats()
			p.init = func() error {
				p.Track(hulls)
				w.Track(hulls)
				ping.On(p.Events(), func(int) {})
				ping.On(w.Events(), func(int) {})
				require.NoError(t, world.Provide(w.World, &hull{}))
				add(t, w, &physics{})
				return fail()
			}
			require.ErrorIs(t, w.AddSystem(p), io.EOF)
			assert.Equal(t, before, w.Stats())
			assert.Equal(t, []string{"p init"}, tr.take())

			fail = func() error { return nil }
			assert.NoError(t, w.AddSystem(p), "its name, its service and its helper are free again")
		})
	}
}

func TestSystemsAreFoundByNameAndByType(t *testing.T) {
	first := &physics{}
	w := worldtest.New(t, &steering{}, first)
	require.ErrorIs(t, w.AddSystem(&physics{}), world.ErrDuplicate)
	require.NoError(t, w.AddSystem(&physics{}, world.Named("cloth")))

	assert.Equal(t, 3, w.SystemCount())
	assert.True(t, w.HasSystem("cloth"))
	assert.Same(t, first, w.System("physics"))
	byType, err := world.SystemOf[*physics](w.World)
	require.NoError(t, err)
	assert.Same(t, first, byType)
	byInterface, err := world.SystemOf[solver](w.World)
	require.NoError(t, err)
	assert.Same(t, first, byInterface)

	_, err = world.SystemOf[*camera](w.World)
	require.ErrorIs(t, err, world.ErrNotFound)
	assert.ErrorContains(t, err, "*world_test.camera")
	assert.False(t, w.HasSystem("camera"))
	assert.False(t, w.RemoveSystem(w.System("camera")))
	assert.False(t, w.SetSystemEnabled(w.System("camera"), true))
	assert.ErrorIs(t, w.Reconfigure(w.System("camera")), world.ErrNotFound)
}

func TestAddSystemSaysWhatIsWrongWithItsArgument(t *testing.T) {
	type byPointer struct{ *system.Base }
	w, elsewhere := worldtest.New(t), &physics{}
	worldtest.New(t, elsewhere)
	assert.ErrorContains(t, w.AddSystem(nil), "got nil")
	assert.ErrorContains(t, w.AddSystem((*physics)(nil)), "got nil")
	assert.ErrorContains(t, w.AddSystem(&byPointer{}), "embeds system.Base by value")
	assert.ErrorContains(t, w.AddSystem(byPointer{&system.Base{}}), "pass a pointer")
	assert.ErrorContains(t, w.AddSystem(&struct{ system.Base }{}), "world.Named")
	assert.ErrorIs(t, w.AddSystem(elsewhere), world.ErrDuplicate)
	assert.Zero(t, w.SystemCount())
}

func TestADisabledSystemTakesNoTurnsButItsSetStaysTrue(t *testing.T) {
	var tr trace
	a, b := tr.probe("a"), tr.probe("b")
	w := worldtest.New(t, a, b)
	a.update = func() { w.SetSystemEnabled(b, w.Frame() > 1) }
	tr.take()
	w.Step(1)
	w.Spawn(hull{})
	assert.False(t, w.SystemEnabled(b))
	assert.Equal(t, 1, b.Entities().Len())
	w.Step(1)
	assert.True(t, w.SystemEnabled(b))
	assert.Equal(t, []string{"a update", "a added Spawned", "b added Spawned", "a update", "b update"}, tr.take())
}

func TestReconfigureTakesUpANewQueryNameAndOrder(t *testing.T) {
	var tr trace
	p := tr.probe("p")
	w := worldtest.New(t, &physics{}, p)
	w.Spawn(hull{})
	shielded, set := w.Spawn(shield{}), p.Entities()
	tr.take()

	p.query = shields
	require.NoError(t, w.Reconfigure(p, world.Priority(-1)))
	assert.Equal(t, []string{"p removed Changed", "p added Changed", "p reconfigure"}, tr.take())
	assert.Equal(t, shielded, set.First())

	require.NoError(t, w.Reconfigure(p, world.Named("q")))
	assert.Equal(t, []string{"q", "physics"}, w.SystemNames(), "the earlier priority still holds")
}

func TestARefusedReconfigureChangesNothing(t *testing.T) {
	var tr trace
	p := tr.probe("p", world.After("physics"))
	w := worldtest.New(t, p, &physics{})
	w.Spawn(hull{})
	tr.take()
	p.query = shields
	assert.ErrorIs(t, w.Reconfigure(p, world.Named("physics")), world.ErrDuplicate)
	assert.ErrorIs(t, w.Reconfigure(p, world.Before("physics")), world.ErrOrderCycle)
	assert.Equal(t, []string{"physics", "p"}, w.SystemNames())
	assert.Empty(t, tr)
	assert.NoError(t, w.Reconfigure(p))
}

func TestFromAHookOnReconfigureStillComesAfterTheEntityHooks(t *testing.T) {
	var tr trace
	p := tr.probe("p")
	w := worldtest.New(t, p)
	p.added = func(entity.Entity) { p.query = shields; assert.NoError(t, w.Reconfigure(p)) }
	tr.take()
	w.Spawn(hull{})
	assert.Equal(t, []string{"p added Spawned", "p removed Changed", "p reconfigure"}, tr.take())

	p.removed = func(entity.Entity) { w.RemoveSystem(p) }
	p.added = func(entity.Entity) { p.query = hulls; assert.NoError(t, w.Reconfigure(p)) }
	w.Spawn(shield{})
	assert.NotContains(t, tr, "p reconfigure", "it was removed first")
}

func TestReconfigureFromOnReconfigureIsRefused(t *testing.T) {
	var tr trace
	var inner error
	p := tr.probe("p")
	w := worldtest.New(t, p)
	p.reconfigure = func() { inner = w.Reconfigure(p) }
	require.NoError(t, w.Reconfigure(p))
	assert.ErrorContains(t, inner, "its own OnReconfigure")
}

func TestAnEndlessChainOfHooksIsReportedOnceAndCannotChangeSystems(t *testing.T) {
	var addErr, reconfigureErr error
	var sys world.System
	w := worldtest.New(t)
	sys = system.Func("breeder", func(s *system.Setup) error {
		s.Watch(hulls, func(e entity.Entity) {
			e.Destroy()
			if !w.Spawn(hull{}).Alive() {
				addErr, reconfigureErr = w.AddSystem(&physics{}), w.Reconfigure(sys)
			}
		}, nil)
		return nil
	})
	add(t, w, sys)
	reported := worldtest.Collect(w, world.ErrorReported)
	assert.ErrorIs(t, w.CatchErrors(func() { w.Spawn(hull{}) }), world.ErrEndlessChain)
	assert.Len(t, *reported, 1)
	assert.ErrorIs(t, addErr, world.ErrEndlessChain)
	assert.ErrorIs(t, reconfigureErr, world.ErrEndlessChain)
}
