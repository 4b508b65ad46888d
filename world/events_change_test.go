package world_test

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/save"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

type tows struct{ entity.Exclusive }

// hear logs the events whose names fit the pattern.
func (tr *trace) hear(w *worldtest.World, pattern string) {
	w.Events().OnMatch(pattern, func(name string, data any) { tr.add("%s %v", name, data) })
}

// askForAll turns on the topics that a wide pattern does not.
func askForAll(w *worldtest.World) {
	for _, subject := range []string{"pair", "parent", "name", "active"} {
		w.Events().OnMatch("world."+subject+".*", func(string, any) {})
	}
}

func TestAWidePatternAloneHearsOfNoPairParentNameOrActivity(t *testing.T) {
	for _, pattern := range []string{"*", "*.changed", "*.added", "world.*"} {
		var tr trace
		w := worldtest.New(t)
		e, other := w.Spawn(), w.Spawn()
		tr.hear(w, pattern)

		require.NoError(t, e.SetParent(other))
		require.NoError(t, e.SetName("tug"))
		e.SetActive(false)
		entity.Relate(e, other, tows{})
		w.Events().OnMatch("world.name.*", func(string, any) {})()
		require.NoError(t, e.SetName("barge"))

		assert.Empty(t, tr.take(), pattern)
	}
}

func TestPairsAreAnnouncedAsTheyBeginAndEnd(t *testing.T) {
	var tr trace
	w := worldtest.New(t)
	tug, a, b := w.Spawn(), w.Spawn(), w.Spawn()
	askForAll(w)
	tr.hear(w, "*")

	entity.Relate(tug, a, tows{})
	entity.Relate(tug, a, tows{})
	entity.Relate(tug, b, tows{})
	b.Destroy()
	entity.Relate(tug, tug, tows{})
	w.Clear()

	assert.EqualValues(t, []string{
		"world.pair.added {0v1 1v1 world_test.tows Changed}",
		"world.pair.removed {0v1 1v1 world_test.tows Changed}",
		"world.pair.added {0v1 2v1 world_test.tows Changed}",
		"world.pair.removed {0v1 2v1 world_test.tows Destroyed}",
		"entity.destroyed {2v1 Destroyed}",
		"world.pair.added {0v1 0v1 world_test.tows Changed}",
		"world.pair.removed {0v1 0v1 world_test.tows Teardown}",
		"entity.destroyed {0v1 Teardown}",
		"entity.destroyed {1v1 Teardown}",
	}, tr.take())
}

func TestAChangeOfParentNameOrActivityIsAnnouncedWithTheFormerValue(t *testing.T) {
	var tr trace
	w := worldtest.New(t)
	e, a, b := w.Spawn(), w.Spawn(), w.Spawn()
	askForAll(w)
	tr.hear(w, "world.*")

	for range 2 { // the second time changes nothing
		require.NoError(t, e.SetParent(a))
		require.NoError(t, e.SetName("tug"))
		e.SetActive(false)
	}
	require.Error(t, a.SetParent(e))
	require.Error(t, a.SetName("tug"))
	e.Add(entity.ChildOf(b), entity.ChildOf(a))
	e.Add(entity.ChildOf(b))
	require.NoError(t, e.SetParent(entity.Entity{}))
	require.NoError(t, e.SetName(""))
	e.SetActive(true)

	assert.EqualValues(t, []string{
		"world.parent.changed {0v1 1v1 none Changed}",
		"world.name.changed {0v1 tug  Changed}",
		"world.active.changed {0v1 false Changed}",
		"world.parent.changed {0v1 2v1 1v1 Changed}",
		"world.parent.changed {0v1 none 2v1 Changed}",
		"world.name.changed {0v1  tug Changed}",
		"world.active.changed {0v1 true Changed}",
	}, tr.take())
}

func TestANewChildIsAnnouncedAfterItsBirthAndNotAtItsDeath(t *testing.T) {
	var tr trace
	w := worldtest.New(t)
	parent := w.Spawn()
	askForAll(w)
	tr.hear(w, "world.*")
	tr.hear(w, "entity.created")

	w.Spawn(entity.ChildOf(parent))
	w.SpawnMany(2, entity.NewPrefab(entity.ChildOf(parent)), nil)
	parent.Destroy()

	var want []string
	for slot := 1; slot <= 3; slot++ {
		want = append(want, fmt.Sprintf("entity.created {%dv1 Spawned}", slot), fmt.Sprintf("world.parent.changed {%dv1 0v1 none Spawned}", slot))
	}
	assert.EqualValues(t, want, tr.take())
}

func TestALoadAnnouncesPairsParentsNamesAndTheInactive(t *testing.T) {
	var tr trace
	var file bytes.Buffer
	w := worldtest.New(t)
	require.NoError(t, entity.Register(w.Store(), "Tows", tows{}))
	tug := w.Spawn()
	barge := w.Spawn(entity.ChildOf(tug))
	require.NoError(t, tug.SetName("tug"))
	barge.SetActive(false)
	entity.Relate(tug, barge, tows{})
	require.NoError(t, save.Write(w.World, &file))
	askForAll(w)
	tr.hear(w, "world.*")

	require.NoError(t, save.Read(w.World, &file))

	assert.EqualValues(t, []string{
		"world.pair.removed {0v1 1v1 world_test.tows Loaded}",
		"world.name.changed {0v1 tug  Loaded}",
		"world.parent.changed {1v1 0v1 none Loaded}",
		"world.active.changed {1v1 false Loaded}",
		"world.pair.added {0v1 1v1 world_test.tows Loaded}",
	}, tr.take())
}

func TestChangesInsideAListenerQueueWithTheirOwnValues(t *testing.T) {
	w := worldtest.New(t)
	e := w.Spawn()
	names := worldtest.Collect(w, world.NameChanged)
	world.ActiveChanged.On(w.Events(), func(world.ActiveEvent) {
		assert.NoError(t, e.SetName("a"))
		assert.NoError(t, e.SetName("b"))
		assert.Empty(t, *names)
	})

	e.SetActive(false)

	assert.Equal(t, []world.NameEvent{
		{ID: e.ID(), Name: "a", Cause: entity.Changed}, {ID: e.ID(), Name: "b", Former: "a", Cause: entity.Changed},
	}, *names)
}

func TestAnEndlessChainOfPairsParentsNamesOrActivityIsCutOff(t *testing.T) {
	for topic, change := range map[string]func(e, other entity.Entity){
		world.NameChanged.Name():   func(e, _ entity.Entity) { _ = e.SetName(map[string]string{"": "a"}[e.Name()]) },
		world.ActiveChanged.Name(): func(e, _ entity.Entity) { e.SetActive(!e.Active()) },
		world.ParentChanged.Name(): func(e, other entity.Entity) {
			_ = e.SetParent(map[entity.Entity]entity.Entity{{}: other}[e.Parent()])
		},
		world.PairAdded.Name(): func(e, other entity.Entity) {
			entity.Unrelate[tows](e, other)
			entity.Relate(e, other, tows{})
		},
	} {
		w := worldtest.New(t)
		e, other := w.Spawn(), w.Spawn()
		w.Events().On(topic, func(any) { change(e, other) })
		assert.ErrorIs(t, w.CatchErrors(func() { change(e, other) }), world.ErrEndlessChain, topic)
	}
}
