//go:build cgo

package g3n

import (
	"image"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/g3n/internal/desktop"
	"github.com/orrery-ecs/orrery/internal/gfx/stage"
)

func onVirtualDisplay() bool { return strings.Contains(os.Getenv("XAUTHORITY"), "xvfb-run") }

func withGLFW(t *testing.T, r *Renderer, use func(*glfw.Window)) {
	t.Helper()
	w, ok := r.window.(*window)
	require.True(t, ok)
	require.NoError(t, onThread(func() error { use(w.glfw); return nil }))
}

// content returns where the inside of the window is on the desktop.
func content(t *testing.T, r *Renderer) (inside image.Rectangle) {
	t.Helper()
	withGLFW(t, r, func(w *glfw.Window) { inside = image.Rectangle{Max: image.Pt(w.GetSize())}.Add(image.Pt(w.GetPos())) })
	return inside
}

// settle gives the desktop time to overrule a size.
func settle(r *Renderer) {
	for range 20 {
		r.Poll(nil)
		time.Sleep(10 * time.Millisecond)
	}
}

func TestTheDefaultWindowFitsTheWorkArea(t *testing.T) {
	if desktop.OnX11 && !onVirtualDisplay() {
		t.Skip("a user's own window manager may choose any size")
	}
	r := open(t, WithSize(stage.DefaultWidth, stage.DefaultHeight), WithPixelRatio(0), WithMSAA(0))
	first := image.Pt(r.Size())
	settle(r)

	inside := content(t, r)
	var framed, area image.Rectangle
	withGLFW(t, r, func(w *glfw.Window) {
		left, top, right, bottom := w.GetFrameSize()
		framed = image.Rect(inside.Min.X-left, inside.Min.Y-top, inside.Max.X+right, inside.Max.Y+bottom)
		x, y, width, height := glfw.GetPrimaryMonitor().GetWorkarea()
		area = image.Rect(x, y, x+width, y+height)
	})
	if framed == inside || !onOneMonitor(t) {
		t.Skip("it needs a desktop with one monitor")
	}
	assert.True(t, framed.In(area), "%v is not in %v", framed, area)
	assert.Equal(t, first, image.Pt(r.Size()))
	assert.InDelta(t, 16.0/9, float64(first.X)/float64(first.Y), 0.01)
	assert.Equal(t, inside.Size(), must(r.Screenshot()).Rect.Size())
}

func onOneMonitor(t *testing.T) (one bool) {
	t.Helper()
	require.NoError(t, onThread(func() error { one = len(glfw.GetMonitors()) == 1; return nil }))
	return one
}

func TestAHiddenWindowHasTheSizeAskedFor(t *testing.T) {
	r := open(t, WithHidden(), WithSize(2600, 1500), WithMSAA(0))
	for _, size := range []image.Point{{2600, 1500}, {3, 2}, {4000, 20}} {
		if size != image.Pt(r.Size()) {
			require.NoError(t, r.Resize(size.X, size.Y))
		}
		settle(r)
		assert.Equal(t, size, image.Pt(r.Size()))
		assert.Equal(t, size, must(r.Screenshot()).Rect.Size())
	}
}

func TestAWindowThatGLFWFailsToMakeIsUnavailable(t *testing.T) {
	for want, create := range map[string]func() (*glfw.Window, error){
		"the log has GLFW's reason": func() (*glfw.Window, error) { return nil, nil },
		"too old":                   func() (*glfw.Window, error) { return nil, &glfw.Error{Code: glfw.VersionUnavailable, Desc: "too old"} },
		"no pixels":                 func() (*glfw.Window, error) { panic(&glfw.Error{Code: glfw.FormatUnavailable, Desc: "no pixels"}) },
	} {
		_, err := desktop.CreateWindow(create)
		assert.ErrorIs(t, err, ErrUnavailable)
		assert.ErrorContains(t, err, want)
	}
}
