package render_test

import (
	"image"
	"io/fs"
	"runtime"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/testkit/modelmaker"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

// slowFiles takes a second to open each file.
type slowFiles struct {
	files  fstest.MapFS
	opened atomic.Int32
}

func (f *slowFiles) Open(name string) (fs.File, error) {
	time.Sleep(time.Second)
	f.opened.Add(1)
	return f.files.Open(name)
}

// withSlowFiles runs a test on a false clock. It fails if a goroutine outlives the world.
func withSlowFiles(t *testing.T, test func(t *testing.T, w *worldtest.World, files *slowFiles)) {
	synctest.Test(t, func(t *testing.T) {
		files := &slowFiles{files: fstest.MapFS{"a.glb": {Data: modelmaker.Slider().GLB()}, "b.glb": {Data: modelmaker.Banner().GLB()}}}
		test(t, worldtest.Config{Mock: []mock.Option{mock.WithFS(files)}, Plugins: []world.Plugin{render.Plugin()}}.New(t), files)
	})
}

func TestFramesGoOnWhileFilesArePreloaded(t *testing.T) {
	withSlowFiles(t, func(t *testing.T, w *worldtest.World, files *slowFiles) {
		level := w.Spawn(render.Preload{Paths: []string{"a.glb", "b.glb"}})
		for _, want := range []float64{0, 0.5, 1} {
			w.Step(1)
			share, done := render.Preloaded(w.World, level)
			assert.Equal(t, want, share)
			assert.Equal(t, want == 1, done)
			time.Sleep(1100 * time.Millisecond)
		}
		w.Spawn(render.Model{Path: "a.glb"})
		level.Destroy()
		w.Step(1)
		assert.Len(t, w.Mock.Meshes(), 1)
		assert.EqualValues(t, 2, files.opened.Load())

		w.Spawn(render.Model{Path: "b.glb"})
		w.Step(1)
		assert.EqualValues(t, 3, files.opened.Load(), "the other file went with the Preload")
	})
}

func TestAModelWaitsForItsOwnFileAlone(t *testing.T) {
	withSlowFiles(t, func(t *testing.T, w *worldtest.World, _ *slowFiles) {
		w.Spawn(render.Preload{Paths: []string{"a.glb", "b.glb"}})
		w.Step(1)
		start := time.Now()
		w.Spawn(render.Model{Path: "b.glb"})
		w.Step(1)
		assert.Len(t, w.Mock.Meshes(), 1)
		assert.Equal(t, time.Second, time.Since(start))
	})
}

func TestFramesFixesHowLongAPreloadTakesAndErrorsComeOnce(t *testing.T) {
	withSlowFiles(t, func(t *testing.T, w *worldtest.World, _ *slowFiles) {
		level := w.Spawn(render.Preload{Paths: []string{"gone.glb", "a.glb"}, Frames: 4})
		w.Step(3)
		time.Sleep(time.Second * 3 / 2)
		share, done := render.Preloaded(w.World, level)
		assert.Equal(t, 0.75, share)
		assert.False(t, done)

		assert.ErrorIs(t, w.CatchErrors(func() { w.Step(1) }), fs.ErrNotExist)
		_, done = render.Preloaded(w.World, level)
		assert.True(t, done)
		w.Step(3)
	})
}

func TestClosingTheWorldEndsAPreload(t *testing.T) {
	withSlowFiles(t, func(t *testing.T, w *worldtest.World, files *slowFiles) {
		w.Spawn(render.Preload{Paths: []string{"a.glb", "b.glb"}})
		w.Step(1)
		synctest.Wait()
		require.NoError(t, w.Close())
		assert.EqualValues(t, 1, files.opened.Load(), "it waits for the read that has begun, and begins no other")
	})
}

func TestNewPathsTakeTheirFramesAnew(t *testing.T) {
	withSlowFiles(t, func(t *testing.T, w *worldtest.World, _ *slowFiles) {
		level := w.Spawn(render.Preload{Paths: []string{"a.glb"}, Frames: 4})
		share := func(frames int) float64 {
			w.Step(frames)
			share, _ := render.Preloaded(w.World, level)
			return share
		}
		assert.Equal(t, 1.0, share(4))
		entity.Get[render.Preload](level).Paths[0] = "b.glb"
		assert.Equal(t, 0.25, share(1))
		assert.Equal(t, 1.0, share(3))

		level.SetActive(false)
		w.Step(1)
		entity.Get[render.Preload](level).Paths = []string{"a.glb"}
		level.SetActive(true)
		assert.Equal(t, 0.0, share(0))
		assert.Equal(t, 0.5, share(2))

		level = w.Spawn(*entity.Get[render.Preload](level))
		assert.Equal(t, 0.75, share(1), "one that comes half done, as from a save, goes on")
	})
}

func TestAPreloadDecodesTheTexturesOfTheLookThatIsAskedFor(t *testing.T) {
	const decoded = 4 << 20
	m := modelmaker.Plaque()
	m.Materials[0].NormalTexture.Index = &m.Texture(image.NewGray(image.Rect(0, 0, 1024, 1024))).Index
	for _, asks := range []struct{ preload, scene bool }{{}, {preload: true}, {scene: true}} {
		w, files := newModelWorld(t)
		files.MapFS["m.glb"] = &fstest.MapFile{Data: m.GLB()}
		if asks.scene {
			w.Spawn(render.Environment{})
		}
		w.Step(1)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		w.Spawn(render.Preload{Paths: []string{"m.glb"}, PBR: asks.preload, Frames: 1})
		w.Step(1)
		runtime.ReadMemStats(&after)
		assert.Equal(t, asks.preload || asks.scene, after.TotalAlloc-before.TotalAlloc > decoded, "%+v", asks)

		w.Spawn(render.Model{Path: "m.glb", PBR: true})
		w.Step(1)
		assert.NotNil(t, w.Mock.Meshes()[0].Spec.Material.PBR.Normal.Picture)
	}
}
