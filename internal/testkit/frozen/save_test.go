package frozen

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/save"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

var metadata = map[string]string{"level": "the mill", "joueur": "Zoë"}

func written(t *testing.T, w *world.World, opts ...save.Option) []byte {
	t.Helper()
	var file bytes.Buffer
	require.NoError(t, save.Write(w, &file, opts...))
	return file.Bytes()
}

// gameSave is a slot's file, so it has a time.
func gameSave(t *testing.T) []byte {
	return frozenFile(t, "v1.game.save", func() []byte {
		dir := t.TempDir()
		slots, err := save.OpenSlots(dir)
		require.NoError(t, err)
		require.NoError(t, slots.Save(gameInMidPlay(t).World.World, "quick", save.WithMetadata(metadata)))
		return readFile(t, filepath.Join(dir, "quick.save"))
	})
}

// pausedSave has no zero in its clock.
func pausedSave(t *testing.T) []byte {
	return frozenFile(t, "v1.paused.save", func() []byte {
		g := gameInMidPlay(t)
		g.Pause()
		g.play(7)
		g.SingleStep()
		return written(t, g.World.World)
	})
}

// loaded returns a new game, with another seed and step than the save's, that has read it.
func loaded(t *testing.T, file []byte) *game {
	t.Helper()
	g := newGame(t, worldtest.Config{})
	require.NoError(t, save.Read(g.World.World, bytes.NewReader(file)))
	return g
}

func TestV1SaveLoadsAndPlaysOn(t *testing.T) {
	g := loaded(t, gameSave(t))
	var s story
	s.add("loaded", exactly, g.state())
	assert.Same(t, entity.Get[render.Mesh](g.Find("shard")).Geometry, entity.Get[render.Mesh](g.Find("glow")).Geometry)

	steps := g.ledger.Steps
	g.play(1)
	s.add("the first frame", simulated, g.all())
	g.play(1)
	s.add("the second frame", simulated, g.all())
	require.Equal(t, steps, g.ledger.Steps, "so far, only the saved history can have told where to draw")
	g.play(2)
	s.add("after the first step", simulated, g.all())
	g.play(100)
	s.add("a hundred frames on", simulated, g.all())
	g.Find("crate").Destroy() // its contact began before the save
	g.Find("asleep").SetActive(true)
	g.play(200)
	s.add("three hundred frames on", simulated, g.all())

	require.NoError(t, g.PopScene())
	g.play(1)
	s.add("without the menu", simulated, g.all())
	require.NoError(t, g.SwitchScene("credits"))
	g.play(1)
	s.add("without the level", simulated, g.all())
	s.check(t, "v1.game.want.json")
}

func TestV1PausedSaveTakesItsSingleStepAndWaits(t *testing.T) {
	g := loaded(t, pausedSave(t))
	var s story
	s.add("loaded", exactly, g.state())
	g.play(1)
	s.add("the single step", simulated, g.all())
	g.play(1)
	s.add("a paused frame, with a step of the menu", simulated, g.all())
	g.play(20)
	s.add("still paused", simulated, g.all())
	g.Resume()
	g.play(60)
	s.add("resumed", simulated, g.all())
	s.check(t, "v1.paused.want.json")
}

// This ties the stored facts to the values in the game's source.
func TestV1SaveHoldsTheGameThatWroteIt(t *testing.T) {
	want := parseStory(t, readFile(t, "testdata/v1.game.want.json"))[0]
	want.require(t, gameInMidPlay(t).state(), simulated)
}

func TestV1SlotIsListedWithItsTimeAndMetadata(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "quick.save"), gameSave(t), 0o644))
	slots, err := save.OpenSlots(dir)
	require.NoError(t, err)

	list, err := slots.List()

	require.NoError(t, err)
	require.Len(t, list, 1)
	assert.Equal(t, "quick", list[0].Name)
	assert.Equal(t, metadata, list[0].Metadata)
	assert.Equal(t, int64(1798189280481485028), list[0].Time.UnixNano())
	assert.NoError(t, slots.Load(newGame(t, worldtest.Config{}).World.World, "quick"))
}
