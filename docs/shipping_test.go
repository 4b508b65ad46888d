package docs

import (
	"embed"
	"log"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/g3n"
	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

//go:embed images
var assets embed.FS

func spawnPoster(w *world.World) {
	w.Spawn(render.Mesh{Material: renderer.Material{Texture: "images/hello.png"}})
}

func Example_embeddedAssets() {
	window, err := g3n.Open(g3n.WithTitle("My game"), g3n.WithFS(assets))
	if err != nil {
		log.Fatal(err)
	}
	w := world.New(world.WithRenderer(window))
	spawnPoster(w)
	if err := w.Close(); err != nil {
		log.Fatal(err)
	}
}

func TestEmbeddedAssetsNeedNoWorkingDirectory(t *testing.T) {
	t.Chdir(t.TempDir())
	w := worldtest.Config{Mock: []mock.Option{mock.WithFS(assets)}}.New(t)
	require.NoError(t, w.Use(render.Plugin()))

	spawnPoster(w.World)
	w.Step(1)

	assert.Len(t, w.Mock.Meshes(), 1)
}
