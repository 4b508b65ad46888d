//go:build cgo && linux

package host_test

import (
	"image"
	"testing"

	"github.com/g3n/engine/core"
	g3nrenderer "github.com/g3n/engine/renderer"
	"github.com/g3n/engine/window"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/g3n/host"
	"github.com/orrery-ecs/orrery/world"
)

func TestTheWorldSharesTheFullScreenWithTheApplication(t *testing.T) {
	if !alone(t, 96) {
		return
	}
	require.NoError(t, window.Init(320, 240, title))
	win := window.Get().(*window.GlfwWindow)
	own := g3nrenderer.NewRenderer(win.Gls())
	win.SetFullscreen(true)
	r, err := host.Attach(own, core.NewNode())
	require.NoError(t, err)
	w := world.New(world.WithRenderer(r))
	defer func() { assert.NoError(t, w.Close()) }()
	fills := func() bool {
		require.NoError(t, w.Update(0.01))
		return w.Input().Fullscreen()
	}
	assert.True(t, fills(), "the application began on the full screen")

	w.Window().SetFullscreen(false)
	assert.False(t, fills())
	assert.Nil(t, win.GetMonitor(), "the world can leave it")
	assert.Equal(t, image.Pt(640, 512), image.Pt(win.GetSize()))

	w.Window().SetFullscreen(true)
	assert.True(t, fills())
	win.SetMonitor(nil, 0, 0, 320, 240, 0)
	assert.False(t, fills(), "and so can the application")
}
