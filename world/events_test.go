package world_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/eventbus"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func TestTheWorldAnnouncesItsLife(t *testing.T) {
	var tr trace
	w := worldtest.New(t)
	w.Events().OnMatch("*", func(name string, data any) { tr.add("%s %v", name, data) })

	e := w.Spawn(hull{}, entity.Tag("ship"))
	entity.Add(e, shield{})
	entity.Remove[hull](e)
	e.RemoveTag("ship")
	e.Destroy()
	add(t, w, &physics{})
	w.RemoveSystem(w.System("physics"))

	assert.Equal(t, strings.Split(strings.ReplaceAll(`entity.created {E Spawned}
component.added {E world_test.hull Spawned}
tag.added {E ship Spawned}
component.added {E world_test.shield Changed}
component.removed {E world_test.hull Changed}
tag.removed {E ship Changed}
component.removed {E world_test.shield Destroyed}
entity.destroyed {E Destroyed}
system.added physics
system.removed physics`, "E", e.ID().String()), "\n"), tr.take())
}

func TestAListenerOfEntityDestroyedRunsAfterTheSystemsAndCanReadTheEntity(t *testing.T) {
	var tr trace
	w := worldtest.New(t, tr.probe("p"))
	world.EntityDestroyed.On(w.Events(), func(ev world.EntityEvent) { tr.add("had %d", entity.Get[hull](w.Entity(ev.ID)).points) })
	e := w.Spawn(hull{7})
	tr.take()
	e.Destroy()
	assert.Equal(t, trace{"p removed Destroyed", "had 7"}, tr)
}

func TestAnnouncingAllocatesNothingForNobodyOrForATypedListener(t *testing.T) {
	w, created := worldtest.New(t), 0
	churn := func() { w.Spawn(shield{}).Destroy() }
	w.Events().OnMatch("*", func(string, any) {})()
	assert.Zero(t, testing.AllocsPerRun(100, churn))
	world.EntityCreated.On(w.Events(), func(world.EntityEvent) { created++ })
	assert.Zero(t, testing.AllocsPerRun(100, churn))
	assert.Equal(t, 101, created)
}

func TestAListenerEndsWithItsEntity(t *testing.T) {
	var tr trace
	w := worldtest.New(t)
	e := w.Spawn()
	ping.On(w.EventsOf(e), func(n int) { tr.add("%d", n) })
	ping.Emit(w.Events(), 1)
	e.Destroy()
	ping.On(w.EventsOf(e), func(int) { tr.add("too late") })
	ping.On(w.EventsOf(entity.Entity{}), func(int) { tr.add("nobody's") })
	ping.Emit(w.Events(), 2)
	assert.Equal(t, trace{"1"}, tr)
	assert.Zero(t, w.Stats().Listeners)
}

func TestOnlyDuringSetUpDoesTheWorldsBusBelongToTheCaller(t *testing.T) {
	var tr trace
	w, p := worldtest.New(t), tr.probe("p")
	p.init = func() error { ping.On(w.Events(), func(int) { tr.add("from set-up") }); return nil }
	p.update = func() {
		ping.On(w.Events(), func(int) { tr.add("the world's") })
		ping.On(p.Events(), func(int) { tr.add("the system's") })
	}
	add(t, w, p)
	w.Step(1)
	w.RemoveSystem(p)
	tr.take()
	ping.Emit(w.Events(), 1)
	assert.Equal(t, trace{"the world's"}, tr)
}

func TestAForkingChainOfEmitsIsReportedOnceToTheHandlerAndTheBus(t *testing.T) {
	w := worldtest.New(t)
	reported := worldtest.Collect(w, world.ErrorReported)
	again := func(int) { ping.Emit(w.Events(), 0) }
	ping.On(w.Events(), again)
	ping.On(w.Events(), again)
	world.ErrorReported.On(w.Events(), func(*world.Error) { again(0) })
	add(t, w, every("start", world.Update, func(float64) { again(0) }))

	err := w.CatchErrors(func() { w.Step(1) })

	require.ErrorIs(t, err, eventbus.ErrEndlessChain)
	assert.Equal(t, 1, strings.Count(err.Error(), "endless chain"))
	assert.Len(t, *reported, 1)
}

func TestInAParallelLoopOnlyPostIsAllowed(t *testing.T) {
	w := worldtest.New(t)
	w.Spawn(hull{})
	set, heard, off := w.Track(hulls), worldtest.Collect(w, ping), ping.On(w.Events(), func(int) {})
	for _, misuse := range []func(){
		func() { ping.Emit(w.Events(), 1) }, func() { ping.On(w.Events(), func(int) {}) }, off, w.Events().Flush,
		func() { _ = w.AddSystem(&physics{}) }, func() { _ = w.PopScene() }, func() { _ = w.Close() },
	} {
		set.Parallel(func(entity.Chunk) {
			defer func() { assert.Contains(t, recover(), "inside Set.Parallel") }()
			misuse()
		})
	}
	set.Parallel(func(entity.Chunk) { ping.Post(w.Events(), 2) })
	w.Step(1)
	assert.Equal(t, []int{2}, *heard)
}
