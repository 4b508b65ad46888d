//go:build cgo && linux

package host_test

import (
	"image"
	"image/color"
	"os"
	"os/exec"
	"testing"

	"github.com/g3n/engine/camera"
	"github.com/g3n/engine/core"
	"github.com/g3n/engine/gls"
	"github.com/g3n/engine/gui"
	g3nrenderer "github.com/g3n/engine/renderer"
	"github.com/g3n/engine/window"
	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/g3n"
	"github.com/orrery-ecs/orrery/adapters/g3n/host"
	"github.com/orrery-ecs/orrery/renderer"
)

func TestWithoutADisplayOpenNamesTheRemedy(t *testing.T) {
	if os.Getenv("ORRERY_TEST_CHILD") == "" {
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), "ORRERY_TEST_CHILD=1", "DISPLAY=")
		output, err := child.CombinedOutput()
		require.NoError(t, err, "%s", output)
		return
	}
	for range 2 {
		_, err := host.Open(title, 320, 240)
		require.ErrorIs(t, err, g3n.ErrUnavailable)
		require.ErrorContains(t, err, "or use adapters/mock")
	}
}

func TestBadCallsAreRefusedByName(t *testing.T) {
	_, err := host.Open(title, 0, 240)
	require.ErrorContains(t, err, "width")
	_, err = host.Attach(nil, nil)
	require.ErrorContains(t, err, "call app.App or window.Init first")
}

func TestThereIsOneWindowAtATime(t *testing.T) {
	if !alone(t, 96) {
		return
	}
	first := open(t)
	_, err := host.Open(title, 320, 240)
	require.ErrorContains(t, err, "only one window")
	_, err = host.Attach(nil, nil)
	require.ErrorContains(t, err, "only one window")

	plain, err := g3n.Open(g3n.WithHidden())
	require.NoError(t, err, "a window without g3n's scene is another matter")
	require.NoError(t, plain.Draw())
	require.NoError(t, plain.Close())

	first.Scene().Add(cube(green, 0, 0))
	assert.Equal(t, green, first.at(0))
	require.NoError(t, first.Close())
	assert.Equal(t, white, open(t).at(0))
}

func TestResizingAtHiDPI(t *testing.T) {
	if !alone(t, 192) {
		return
	}
	s := open(t)
	s.Scene().Add(cube(green, 2, 0)).Add(panel(yellow))
	s.mesh(red, 0, -2, 0)
	check := func(points image.Point) {
		t.Helper()
		s.until(func([]renderer.Event) bool { return image.Pt(s.Size()) == points })
		img := s.picture()
		require.Equal(t, points.Mul(2), img.Rect.Size())
		assert.Equal(t, []color.RGBA{white, green, green, white, red}, []color.RGBA{s.at(1.4), s.at(1.6), s.at(2.4), s.at(2.6), s.at(-2)})
		assert.Equal(t, []color.RGBA{yellow, white}, []color.RGBA{img.RGBAAt(98, 48), img.RGBAAt(102, 52)})
	}
	check(image.Pt(320, 240))
	require.NoError(t, s.Resize(500, 200))
	check(image.Pt(500, 200))
	s.xdotool("windowsize WINDOW 800 700")
	check(image.Pt(400, 350))

	assert.Empty(t, s.hears("mousemove --window WINDOW 90 40 click 1"))
	assert.Equal(t, []string{"+MouseLeft", "-MouseLeft"}, s.hears("mousemove --window WINDOW 110 60 click 1"))
}

func TestAttach(t *testing.T) {
	if !alone(t, 96) {
		return
	}
	require.NoError(t, window.Init(320, 240, title))
	win, scene := window.Get().(*window.GlfwWindow), core.NewNode()
	own := g3nrenderer.NewRenderer(win.Gls())
	require.NoError(t, own.AddDefaultShaders())
	gui.Manager().Set(scene)
	scene.Add(cube(green, 0, -5))
	onScreen := func(x int) color.RGBA {
		pixel := win.Gls().ReadPixels(0, 0, 320, 240, gls.RGBA, gls.UNSIGNED_BYTE)[4*(120*320+x):]
		return color.RGBA{pixel[0], pixel[1], pixel[2], 255}
	}
	drawsByItself := func() {
		t.Helper()
		win.Gls().Clear(gls.COLOR_BUFFER_BIT | gls.DEPTH_BUFFER_BIT)
		require.NoError(t, own.Render(scene, camera.New(1)))
		assert.Equal(t, green, onScreen(160))
	}
	drawsByItself()
	keys := 0
	win.Subscribe(window.OnKeyDown, func(string, any) { keys++ })

	_, err := host.Open(title, 320, 240)
	require.ErrorContains(t, err, "use host.Attach")
	_, err = host.Attach(nil, scene)
	require.ErrorContains(t, err, "no renderer")
	_, err = host.Attach(own, nil)
	require.ErrorContains(t, err, "no scene")

	r, err := host.Attach(own, scene)
	require.NoError(t, err)
	s := prepare(t, r)
	assert.Equal(t, image.Pt(320, 240), image.Pt(s.Size()))
	s.mesh(red, 0, 2, 0)
	require.NoError(t, s.Draw())
	assert.Equal(t, []color.RGBA{green, red}, []color.RGBA{onScreen(160), onScreen(240)})
	assert.Equal(t, red, s.at(2))
	drawsByItself()

	s.xdotool("key a")
	events := s.until(func(events []renderer.Event) bool { glfw.PollEvents(); return len(presses(events)) == 2 })
	assert.Equal(t, []string{"+A", "-A"}, presses(events))
	assert.Equal(t, 1, keys, "the application hears it too")

	elsewhere := make(chan error)
	go func() { elsewhere <- s.Draw() }()
	require.ErrorContains(t, <-elsewhere, "another goroutine")

	require.NoError(t, s.Close())
	assert.True(t, win.Gls().CheckErrors())
	drawsByItself()

	r, err = host.Attach(own, scene)
	require.NoError(t, err)
	win.Destroy() // as the application's Run does
	require.ErrorContains(t, r.Draw(), "destroyed")
	assert.NoError(t, r.Close())
}
