package render_test

import (
	"io/fs"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/rewind"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

// tallyFS counts how often rewindFiles are opened.
type tallyFS struct{ opens int }

func (f *tallyFS) Open(name string) (fs.File, error) {
	f.opens++
	return rewindFiles.Open(name)
}

func newTalliedWorld(t *testing.T) (*worldtest.World, *tallyFS) {
	files := &tallyFS{}
	return worldtest.Config{Mock: []mock.Option{mock.WithFS(files)}, Plugins: []world.Plugin{render.Plugin()}}.New(t), files
}

func TestAPlanInEachFrameReadsAModelOnce(t *testing.T) {
	w, files := newTalliedWorld(t)
	plan := func() {
		require.NoError(t, rewind.Ahead(w.World, func() error {
			w.Spawn(render.Model{Path: "slider.glb"})
			return w.Simulate(tick)
		}))
		w.Step(1)
	}
	plan()
	once := files.opens
	require.Positive(t, once)

	for range 5 {
		plan()
	}
	assert.Equal(t, once, files.opens)

	w.Step(200)
	plan()
	assert.Equal(t, 2*once, files.opens, "it is not kept for good")
}

func TestRollbacksOverADeathReadItsModelOnce(t *testing.T) {
	w, files := newTalliedWorld(t)
	history, rocket := newHistory(t, w), w.Spawn(render.Model{Path: "slider.glb"})
	require.NoError(t, w.AddSystem(system.Func("burst", func(s *system.Setup) error {
		s.On(world.Update, func(float64) {
			if w.Frame() == 10 {
				rocket.Destroy()
			}
		})
		return nil
	})))
	w.Step(6)
	once := files.opens

	for range 12 {
		require.NoError(t, history.Rollback(w.Frame()-4, nil))
		w.Step(1)
	}

	assert.Equal(t, once, files.opens)
}
