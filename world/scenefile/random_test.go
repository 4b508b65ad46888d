package scenefile_test

import (
	"encoding/json"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/world/scenefile"
)

// randomBody makes a prefab or a child, which may build on the first n prefabs. Its
// references are to the paths that it and its ancestors are sure to have.
func randomBody(t *rapid.T, n int, prefix string, paths *[]string) map[string]any {
	body, children := map[string]any{}, map[string]any{}
	if n > 0 && rapid.Bool().Draw(t, "has a prefab") {
		body["prefab"] = strconv.Itoa(rapid.IntRange(0, n-1).Draw(t, "prefab"))
	}
	for _, label := range []string{"a", "b"} {
		if len(prefix) < 4 && rapid.Bool().Draw(t, "has a child") {
			*paths = append(*paths, prefix+label)
			children[label] = randomBody(t, n, prefix+label+"/", paths)
		}
	}
	path := rapid.SampledFrom(*paths)
	field := rapid.SampledFrom([]string{"at", "pair"}).Draw(t, "field")
	links := map[string]any{"at": path.Draw(t, "at"), "pair": []string{path.Draw(t, "pair")}}
	body["components"] = map[string]any{"Links": map[string]any{field: links[field]}}
	body["relations"] = map[string]any{"Likes": path.Draw(t, "likes"), "DockedAt": path.Draw(t, "dock")}
	body["children"] = children
	return body
}

func TestARandomPrefabGivesTheSameInAFileWhenSpawnedWhenWrittenAndWhenCloned(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		prefabs := map[string]any{}
		for i := range 3 {
			prefabs[strconv.Itoa(i)] = randomBody(t, i, "", &[]string{"."})
		}
		text, err := json.Marshal(map[string]any{"prefabs": prefabs, "entities": map[string]any{"E": map[string]any{"prefab": "2", "unnamed": true}}})
		require.NoError(t, err)
		w := relatedWorld()
		r := load(t, w, string(text), scenefile.Strict())
		want := dump(t, w)

		r.Find("E").Clone()
		r.Find("E").Destroy()
		require.Equal(t, want, dump(t, w))
		w.Clear()
		for _, prefab := range []*entity.Prefab{r.Prefabs["2"], load(t, w, dumpWith(t, w, r.Prefabs), scenefile.Strict()).Prefabs["2"]} {
			w.Spawn(prefab)
			require.Equal(t, want, dump(t, w))
			w.Clear()
		}
	})
}
