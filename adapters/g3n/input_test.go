//go:build cgo && linux

package g3n

import (
	"errors"
	"fmt"
	"image"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/g3n/internal/controls"
	"github.com/orrery-ecs/orrery/renderer"
)

func TestNoKeyThatGLFWNamesIsDropped(t *testing.T) {
	open(t, WithHidden())
	require.NoError(t, onThread(func() error {
		for key := glfw.KeySpace; key <= glfw.KeyLast; key++ {
			if glfw.GetKeyScancode(key) > 0 {
				assert.NotZero(t, controls.Key(key), "GLFW's key %d", key)
			}
		}
		return nil
	}))
}

// desk is a shown window that xdotool acts on.
type desk struct {
	*Renderer
	t  *testing.T
	id string
}

func openDesk(t *testing.T, options ...Option) desk {
	t.Helper()
	if !onVirtualDisplay() {
		t.Skip("it takes over the keyboard and the cursor, so it runs only under xvfb-run")
	}
	if _, err := exec.LookPath("xdotool"); err != nil {
		skipUnlessRequired(t, errors.New("xdotool is not installed"))
	}
	title := fmt.Sprint("orrery-input-", time.Now().UnixNano())
	d := desk{Renderer: open(t, append(options, WithTitle(title))...), t: t}
	d.id = d.xdotool("search --sync --onlyvisible --name " + title)
	return d
}

func (d desk) xdotool(command string) string {
	d.t.Helper()
	output, err := exec.CommandContext(d.t.Context(), "xdotool", strings.Fields(command)...).CombinedOutput()
	require.NoError(d.t, err, "%s", output)
	return strings.TrimSpace(string(output))
}

// until returns the events up to the poll after which done holds.
func (d desk) until(done func([]renderer.Event) bool) (events []renderer.Event) {
	d.t.Helper()
	for deadline := time.Now().Add(10 * time.Second); !done(events); time.Sleep(2 * time.Millisecond) {
		require.True(d.t, time.Now().Before(deadline), "so far: %v", events)
		events = d.Poll(events)
	}
	return events
}

func (d desk) await(last renderer.Event) []renderer.Event {
	d.t.Helper()
	return d.until(func(events []renderer.Event) bool { return slices.Contains(events, last) })
}

func TestRealInputArrivesInOrderAndInPoints(t *testing.T) {
	d := openDesk(t, WithSize(200, 150), WithPixelRatio(2))
	d.xdotool("windowfocus --sync " + d.id + " mousemove --window " + d.id + " 100 60")
	d.await(renderer.Event{Kind: renderer.CursorMoved, X: 50, Y: 30})

	d.xdotool("keydown w sleep 0.9 keyup w key Up click 1 click 4") // Long enough for the key to repeat.
	want := []renderer.Event{
		{Kind: renderer.KeyDown, Key: renderer.KeyW}, {Kind: renderer.KeyUp, Key: renderer.KeyW},
		{Kind: renderer.KeyDown, Key: renderer.KeyArrowUp}, {Kind: renderer.KeyUp, Key: renderer.KeyArrowUp},
		{Kind: renderer.KeyDown, Key: renderer.MouseLeft}, {Kind: renderer.KeyUp, Key: renderer.MouseLeft},
		{Kind: renderer.WheelTurned, Y: 1},
	}
	got := slices.DeleteFunc(d.await(want[len(want)-1]), func(e renderer.Event) bool { return e.Kind == renderer.CursorMoved })
	assert.Equal(t, want, got)

	d.xdotool("windowfocus --sync " + openDesk(t).id)
	d.await(renderer.Event{Kind: renderer.FocusLost})
}

func TestRareKeysAndButtonsArrive(t *testing.T) {
	d := openDesk(t)
	d.xdotool("windowfocus --sync " + d.id + " mousemove --window " + d.id + " 100 60")
	for command, key := range map[string]renderer.Key{ // The numbers are X11's key codes.
		"key 94": renderer.KeyIntlBackslash, "key 125": renderer.KeyNumpadEqual, "key 191": renderer.KeyF13,
		"key 202": renderer.KeyF24, "click 10": renderer.Mouse6,
	} {
		d.xdotool(command)
		assert.Contains(t, d.await(renderer.Event{Kind: renderer.KeyUp, Key: key}), renderer.Event{Kind: renderer.KeyDown, Key: key})
	}
}

func TestThePictureFollowsAResizedWindow(t *testing.T) {
	d := openDesk(t, WithPixelRatio(2))
	d.xdotool("windowsize " + d.id + " 500 300")
	d.until(func([]renderer.Event) bool { return image.Pt(d.Size()) == image.Pt(250, 150) })
	require.NoError(t, d.Draw())
	assert.Equal(t, image.Pt(500, 300), must(d.Screenshot()).Rect.Size())
}
