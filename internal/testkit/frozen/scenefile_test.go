package frozen

import (
	"bytes"
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/world/scenefile"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func (g *game) sceneFile() []byte {
	var file bytes.Buffer
	require.NoError(g.t, scenefile.Write(g.World.World, &file, scenefile.WithSceneName("the mill")))
	return file.Bytes()
}

func writtenScene(t *testing.T) []byte {
	return frozenFile(t, "v1.written.json", func() []byte { return gameInMidPlay(t).sceneFile() })
}

// opened returns a new game whose level is the file, which must give no warning.
func opened(t *testing.T, file []byte) (*game, *scenefile.Result) {
	t.Helper()
	g := newGame(t, worldtest.Config{Options: levelOptions})
	require.NoError(t, g.SwitchScene("level"))
	result, err := scenefile.Load(g.World.World, bytes.NewReader(file), scenefile.Strict())
	require.NoError(t, err)
	return g, result
}

func (g *game) walkAbout(s *story) {
	g.heard = nil
	g.play(1)
	s.add("the first frame", simulated, g.all())
	g.Press(renderer.KeyW, renderer.KeyD)
	g.play(200)
	s.add("two hundred frames on", simulated, g.all())
}

func TestV1WrittenSceneLoadsAndPlaysOn(t *testing.T) {
	g, result := opened(t, writtenScene(t))
	assert.Equal(t, "the mill", result.Name)
	var s story
	s.add("loaded", exactly, g.state())
	g.walkAbout(&s)
	s.check(t, "v1.written.want.json")
}

// A field that has its default is not written, so new fields do not show.
func TestV1WrittenSceneIsWrittenAgainAsTheSameText(t *testing.T) {
	g, _ := opened(t, writtenScene(t))
	assert.Equal(t, string(writtenScene(t)), string(g.sceneFile()))
}

func TestV1SceneByHandLoadsAndPlaysOn(t *testing.T) {
	g, result := opened(t, readFile(t, "testdata/v1.by-hand.json"))
	assert.Equal(t, "orchard", result.Name)
	assert.Equal(t, []string{"components", "config", "gameTitle", "guide", "sceneTitle", "systems", "worldEntity"}, slices.Sorted(maps.Keys(result.Extra)))
	assert.JSONEq(t, `{"lives": 3}`, string(result.Extra["config"]))
	assert.Equal(t, result.Find("Player").ID(), entity.Get[beacon](result.Find("Oak")).Owner)

	g.spawn("sapling", result.Prefabs["FruitTree"])
	var s story
	s.add("loaded", parsed, g.state())
	g.walkAbout(&s)
	s.check(t, "v1.by-hand.want.json")
}
