//go:build cgo && linux

package g3n

import (
	"fmt"
	"image"
	"os"
	"os/exec"
	"regexp"
	"syscall"
	"testing"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/renderer"
)

// onOwnDisplay runs test in a process of its own, on a new display of 1920 by 1080 with
// this many dots to an inch. A process keeps what it first learns of its display.
func onOwnDisplay(t *testing.T, dpi int, test func()) {
	t.Helper()
	const marker = "ORRERY_OWN_DISPLAY"
	if os.Getenv(marker) != "" {
		run(t, "xprop", "-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", fmt.Sprint("Xft.dpi: ", dpi))
		test()
		return
	}
	if !onVirtualDisplay() {
		t.Skip("it starts a display and a window manager, so it runs only under xvfb-run")
	}
	for _, program := range []string{"openbox", "xprop", "xdotool"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skip(err)
		}
	}
	t.Setenv(marker, "1")
	// Far from the numbers that xvfb-run gives to other packages' tests, which could race for one.
	run(t, "xvfb-run", "-n", fmt.Sprint(1000+os.Getpid()%10_000), "-a", "-s", "-screen 0 1920x1080x24 -noreset",
		os.Args[0], "-test.run=^"+regexp.QuoteMeta(t.Name())+"$")
}

func run(t *testing.T, program string, args ...string) {
	t.Helper()
	output, err := exec.CommandContext(t.Context(), program, args...).CombinedOutput()
	require.NoError(t, err, "%s", output)
}

func startWindowManager(t *testing.T) *os.Process {
	t.Helper()
	manager := exec.CommandContext(t.Context(), "openbox", "--sm-disable")
	require.NoError(t, manager.Start())
	require.Eventually(t, func() bool { return exec.Command("xdotool", "get_num_desktops").Run() == nil },
		30*time.Second, 20*time.Millisecond)
	return manager.Process
}

func (d desk) awaitSize(width, height int) {
	d.t.Helper()
	d.until(func([]renderer.Event) bool { return image.Pt(d.Size()) == image.Pt(width, height) })
}

// awaitWindow polls until the window itself has this size, and returns the values that Size had.
func (d desk) awaitWindow(pixels image.Point) map[image.Point]bool {
	d.t.Helper()
	seen := map[image.Point]bool{}
	d.Poll(nil)
	d.until(func([]renderer.Event) bool {
		seen[image.Pt(d.Size())] = true
		return content(d.t, d.Renderer).Size() == pixels
	})
	return seen
}

func TestSizesUnderAWindowManager(t *testing.T) {
	onOwnDisplay(t, 144, func() {
		manager := startWindowManager(t)
		only := func(width, height int) map[image.Point]bool { return map[image.Point]bool{{width, height}: true} }

		t.Run("the default window fits", TestTheDefaultWindowFitsTheWorkArea)
		t.Run("a HiDPI window keeps its first size", func(t *testing.T) {
			for range 5 {
				d := desk{Renderer: open(t, WithPixelRatio(0)), t: t}
				assert.Equal(t, only(320, 240), d.awaitWindow(image.Pt(480, 360)))
			}
		})
		t.Run("a new size holds", func(t *testing.T) {
			d := openDesk(t)
			for width := 400; width < 450; width++ {
				require.NoError(t, d.Resize(width, 300))
				require.Equal(t, only(width, 300), d.awaitWindow(image.Pt(width, 300)))
			}
		})
		t.Run("the last size holds while the manager is busy", func(t *testing.T) {
			d := openDesk(t)
			require.NoError(t, manager.Signal(syscall.SIGSTOP))
			assert.NoError(t, d.Resize(400, 300))
			assert.NoError(t, d.Resize(500, 200))
			d.Poll(nil)
			assert.Equal(t, image.Pt(500, 200), image.Pt(d.Size()))
			require.NoError(t, manager.Signal(syscall.SIGCONT))
			assert.Equal(t, only(500, 200), d.awaitWindow(image.Pt(500, 200)))
		})
		t.Run("an altered size is followed", func(t *testing.T) {
			d := openDesk(t)
			withGLFW(t, d.Renderer, func(w *glfw.Window) { w.SetSizeLimits(100, 100, 400, 400) })
			require.NoError(t, d.Resize(600, 300))
			d.awaitSize(400, 300)
		})
		t.Run("a refused size is given up", func(t *testing.T) {
			d := openDesk(t)
			withGLFW(t, d.Renderer, func(w *glfw.Window) { w.SetSizeLimits(320, 240, 320, 240) })
			require.NoError(t, d.Resize(600, 300))
			d.awaitSize(320, 240)
			assert.Equal(t, image.Pt(320, 240), must(d.Screenshot()).Rect.Size())
		})
		t.Run("the user has the last word", func(t *testing.T) {
			d := openDesk(t)
			for _, size := range []image.Point{{320, 240}, {350, 250}} { // First, back to where it was.
				require.NoError(t, d.Resize(600, 300))
				d.xdotool(fmt.Sprint("windowsize ", d.id, " ", size.X, " ", size.Y))
				d.awaitSize(size.X, size.Y)
			}
		})
	})
}

func TestWithoutADesktopAWindowMayBeLargerThanTheScreen(t *testing.T) {
	onOwnDisplay(t, 96, func() {
		r := open(t, WithSize(2000, 1200), WithPixelRatio(0), WithMSAA(0))
		r.Poll(nil)
		assert.Equal(t, image.Pt(2000, 1200), must(r.Screenshot()).Rect.Size())
	})
}

func TestASenselessDisplayScaleCountsAsOne(t *testing.T) {
	onOwnDisplay(t, -1, func() {
		assert.Equal(t, image.Pt(320, 240), must(open(t, WithPixelRatio(0)).Screenshot()).Rect.Size())
	})
}
