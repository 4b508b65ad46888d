package frozen

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world/scenefile"
)

func (h *harbour) sceneFile(level *scenefile.Result) []byte {
	var file bytes.Buffer
	require.NoError(h.t, scenefile.Write(h.World.World, &file, scenefile.WithSceneName(level.Name), scenefile.WithPrefabs(level.Prefabs)))
	return file.Bytes()
}

func writtenHarbour(t *testing.T) []byte {
	return frozenFile(t, "v2.written.json", func() []byte {
		h, level := harbourInMidPlay(t)
		return h.sceneFile(level)
	})
}

func handmadeHarbour(t *testing.T) []byte { return readFile(t, "testdata/v2.by-hand.json") }

func TestV2ScenesLoadAndPlayOn(t *testing.T) {
	for name, file := range map[string]func(*testing.T) []byte{"by-hand": handmadeHarbour, "written": writtenHarbour} {
		t.Run(name, func(t *testing.T) {
			h, level := openHarbour(t, file(t))
			assert.Equal(t, "harbour", level.Name)
			h.Spawn(level.Prefabs["TallCrane"])
			var s story
			s.add("loaded", parsed, h.state())
			h.play(200)
			s.add("two hundred frames on", simulated, h.all())
			s.check(t, "v2."+name+".want.json")
		})
	}
}

func TestV2WrittenSceneIsWrittenAgainAsTheSameText(t *testing.T) {
	h, level := openHarbour(t, writtenHarbour(t))
	assert.Equal(t, string(writtenHarbour(t)), string(h.sceneFile(level)))
}

func TestV2ScenesHaveTheirChildrenAndPairs(t *testing.T) {
	for name, file := range map[string]func(*testing.T) []byte{"by-hand": handmadeHarbour, "written": writtenHarbour} {
		t.Run(name, func(t *testing.T) {
			h, level := openHarbour(t, file(t))

			assert.Equal(t, []string{"liked by South 1", "liked by North 1", "the dock of South 3"}, pairsOf(h.Find("Quay")))
			assert.Equal(t, []string{"aboard Ferry mast"}, pairsOf(h.Find("Gull")))
			boom := h.Find("Gull").Parent()
			assert.Equal(t, h.Find("South"), boom.Parent())
			assert.Equal(t, vec3{30, 9, 0}, transform.WorldPosition(boom))
			assert.Equal(t, &likes{Much: 7}, entity.Pair[likes](h.Find("North"), boom))

			crane := h.Spawn(level.Prefabs["Crane"])
			hook := h.Entity(entity.Get[beacon](crane).Owner)
			assert.Equal(t, crane, hook.Parent().Parent())
			assert.False(t, hook.Active())
			assert.Equal(t, &likes{Much: 2}, entity.Pair[likes](crane, hook.Parent()))
			assert.NotNil(t, entity.Pair[partOf](hook.Parent(), crane))
		})
	}
}
