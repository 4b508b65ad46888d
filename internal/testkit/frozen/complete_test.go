package frozen

import (
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/world/worldtest"
)

func keptFiles(t *testing.T, patterns ...string) (paths []string) {
	for _, pattern := range patterns {
		found, err := filepath.Glob(pattern)
		require.NoError(t, err)
		require.NotEmpty(t, found, pattern)
		paths = append(paths, found...)
	}
	return paths
}

// inKeptSaves returns the names in the Tables, or in the Kept, of all the saves.
func inKeptSaves(t *testing.T, list string) (names []string) {
	for _, path := range keptFiles(t, "testdata/*.save") {
		names = slices.AppendSeq(names, maps.Keys(listed(t, readFile(t, path), list)))
	}
	return names
}

// unsaved are the stock names that no save can hold: the shorthands, and the mark of what is left out.
var unsaved = []string{
	"MeshPrimitive", "DirectionalLight", "HemisphericLight", "PointLight", "ArcCamera", "KeyboardMover", "render.Shadow",
	"particles.Fire", "particles.Smoke", "particles.Sparks", "world.Unsaved",
}

func assertAllAreKept(t *testing.T, w *worldtest.World) {
	saved := inKeptSaves(t, "Tables")
	var scenes []byte
	for _, path := range keptFiles(t, "testdata/*.by-hand.json") {
		scenes = append(scenes, readFile(t, path)...)
	}
	require.NotEmpty(t, w.Store().Registered())
	for _, component := range w.Store().Registered() {
		if name := w.Store().NameOf(component); slices.Contains(unsaved, name) {
			assert.True(t, regexp.MustCompile(`"`+regexp.QuoteMeta(name)+`":\s*\{`).Match(scenes), "no kept scene file has %s; add one that does", name)
		} else {
			assert.True(t, slices.Contains(saved, name), "no kept save has %s; add one that does, as doc.go says", name)
		}
	}
}

func TestEveryStockComponentIsInAKeptFile(t *testing.T) {
	assertAllAreKept(t, worldtest.Config{Plugins: stockPlugins()}.New(t))
}

func TestAllThatStockPluginsKeepIsInAKeptSave(t *testing.T) {
	h, _ := harbourInMidPlay(t)
	today := slices.Collect(maps.Keys(listed(t, written(t, h.World.World), "Kept")))
	assert.Subset(t, inKeptSaves(t, "Kept"), today, "add a save that has the new state, as doc.go says")
}

// The tests above see only the plugins that they mount.
func TestEveryPackageThatRegistersAComponentIsMounted(t *testing.T) {
	mounted := []string{"transform", "g3nnode"} // the others require the first, and the second has a test of its own
	for _, plugin := range stockPlugins() {
		mounted = append(mounted, plugin.Name)
	}
	registers := regexp.MustCompile(`(?m)^[^/]*\bentity\.Register\(`)
	for _, path := range keptFiles(t, "../../../system/*/*.go") {
		if isTest, _ := filepath.Match("*_test.go", filepath.Base(path)); !isTest && registers.Match(readFile(t, path)) {
			assert.Contains(t, mounted, filepath.Base(filepath.Dir(path)), "%s registers a component", path)
		}
	}
}
