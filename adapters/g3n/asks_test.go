//go:build cgo && linux

package g3n

import (
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/replay"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

// openFocused returns a window that has the focus, with the cursor at 100, 60 in pixels.
func openFocused(t *testing.T, options ...Option) desk {
	t.Helper()
	d := openDesk(t, options...)
	d.xdotool("windowfocus --sync " + d.id + " mousemove --window " + d.id + " 100 60")
	d.after("")
	return d
}

// after returns what an xdotool command has caused. A key after it marks the end.
func (d desk) after(command string, kinds ...renderer.EventKind) []renderer.Event {
	d.t.Helper()
	d.xdotool(command + " key Pause")
	return only(d.await(renderer.Event{Kind: renderer.KeyUp, Key: renderer.KeyPause}), kinds...)
}

func only(events []renderer.Event, kinds ...renderer.EventKind) []renderer.Event {
	return slices.DeleteFunc(events, func(e renderer.Event) bool { return !slices.Contains(kinds, e.Kind) })
}

// typedBy returns what a command types or pastes, with editing keys in brackets.
func (d desk) typedBy(command string) string {
	d.t.Helper()
	var text strings.Builder
	for _, e := range d.after(command, renderer.Typed, renderer.Pasted) {
		if text.WriteString(e.Text); e.Key != 0 {
			fmt.Fprintf(&text, "[%v]", e.Key)
		}
	}
	return text.String()
}

// The tests have a display to themselves, so that no other takes the focus or the clipboard.
func TestWhatAGameAsksOfItsWindow(t *testing.T) {
	onOwnDisplay(t, 96, func() {
		run(t, "setxkbmap", "de")
		t.Run("capture", testCapture)
		t.Run("capture and focus", testCaptureFollowsTheFocus)
		t.Run("hidden cursor", testHiddenCursor)
		t.Run("typing", testTyping)
		t.Run("repeats", testRepeats)
		t.Run("clipboard", testClipboard)
		t.Run("replay", testARealPlayReplays)
		t.Run("title", testTitle)
		t.Run("hidden window", testHiddenWindowGrantsNothing)
		t.Run("full screen", testFullscreen)
	})
}

func TestWhatAGameAsksOfAWindowManager(t *testing.T) {
	onOwnDisplay(t, 96, func() {
		startWindowManager(t)
		t.Run("capture", testCapture)
		t.Run("title", testTitle)
		t.Run("full screen", testFullscreen)
	})
}

func testCapture(t *testing.T) {
	d := openFocused(t, WithPixelRatio(2))
	cursorKinds := []renderer.EventKind{renderer.CursorMoved, renderer.CursorShifted, renderer.CaptureBegan, renderer.CaptureEnded}
	d.SetCursor(renderer.CursorCaptured)
	d.SetCursor(renderer.CursorCaptured)
	assert.Equal(t, []renderer.Event{{Kind: renderer.CaptureBegan}}, d.after("", cursorKinds...))

	for range 12 { // Further than the screen is wide.
		assert.Equal(t, []renderer.Event{{Kind: renderer.CursorShifted, X: 100, Y: -3.5}}, d.after("mousemove_relative -- 200 -7", cursorKinds...))
	}

	d.xdotool("mousemove_relative 30 30") // This is still on its way at the release.
	d.SetCursor(renderer.CursorVisible)
	assert.Equal(t, []renderer.Event{{Kind: renderer.CaptureEnded}, {Kind: renderer.CursorMoved, X: 50, Y: 30}}, d.after("", cursorKinds...))
	assert.Equal(t, []renderer.Event{{Kind: renderer.CursorMoved, X: 52, Y: 31}}, d.after("mousemove_relative 4 2", cursorKinds...))
}

func testCaptureFollowsTheFocus(t *testing.T) {
	d := openFocused(t)
	d.SetCursor(renderer.CursorCaptured)
	d.await(renderer.Event{Kind: renderer.CaptureBegan})

	other := openFocused(t)
	assert.Contains(t, d.await(renderer.Event{Kind: renderer.CaptureEnded}), renderer.Event{Kind: renderer.FocusLost})
	other.after("mousemove 1500 900")

	back := d.after("windowraise "+d.id+" windowfocus --sync "+d.id, renderer.CaptureBegan, renderer.CursorShifted, renderer.CursorMoved)
	assert.Equal(t, []renderer.Event{{Kind: renderer.CaptureBegan}}, back)
	assert.Empty(t, d.after("", renderer.CursorShifted), "coming back in is no motion")
	assert.Equal(t, []renderer.Event{{Kind: renderer.CursorShifted, X: 5, Y: 6}}, d.after("mousemove_relative 5 6", renderer.CursorShifted))
}

func testHiddenCursor(t *testing.T) {
	d := openFocused(t)
	d.SetCursor(renderer.CursorHidden)
	withGLFW(t, d.Renderer, func(w *glfw.Window) { assert.Equal(t, glfw.CursorHidden, w.GetInputMode(glfw.CursorMode)) })
	got := d.after("mousemove_relative 5 6", renderer.CursorMoved, renderer.CaptureBegan)
	assert.Equal(t, []renderer.Event{{Kind: renderer.CursorMoved, X: 105, Y: 66}}, got)
}

// The numbers are X11's key codes, which the German layout makes ö, ß and z.
func testTyping(t *testing.T) {
	d := openFocused(t)
	assert.Empty(t, d.typedBy("key a BackSpace"))

	d.SetTyping(true)
	assert.Equal(t, "öß[Backspace]z [ArrowLeft]Ö[Enter][Enter]", d.typedBy("key 47 20 BackSpace 29 space Left shift+47 Return KP_Enter ctrl+a"))
	assert.Equal(t, []renderer.Event{{Kind: renderer.KeyDown, Key: renderer.KeyY}, {Kind: renderer.Typed, Text: "z"}},
		d.after("key 29", renderer.KeyDown, renderer.Typed)[:2])

	d.SetTyping(false)
	assert.Empty(t, d.typedBy("key a BackSpace"))
}

func testRepeats(t *testing.T) {
	d := openFocused(t)
	d.SetTyping(true)
	for key, want := range map[string]renderer.Event{
		"BackSpace": {Kind: renderer.Typed, Key: renderer.KeyBackspace}, "47": {Kind: renderer.Typed, Text: "ö"},
	} {
		d.xdotool("keydown " + key)
		events := d.until(func(events []renderer.Event) bool { return len(only(slices.Clone(events), renderer.Typed)) >= 3 })
		d.after("keyup " + key)
		assert.Len(t, only(slices.Clone(events), renderer.KeyDown, renderer.KeyUp), 1)
		assert.Equal(t, []renderer.Event{want}, slices.Compact(only(events, renderer.Typed)))
	}
}

const (
	ours, theirs = "né # \"世界\"\nours", "über\ntheirs"
	neighbour    = "ORRERY_CLIPBOARD_NEIGHBOUR"
)

// TestClipboardNeighbour is the other program of testClipboard. It answers our text with its own.
func TestClipboardNeighbour(t *testing.T) {
	if os.Getenv(neighbour) == "" {
		t.Skip("another test runs it")
	}
	d := desk{Renderer: open(t, WithHidden()), t: t}
	d.Paste()
	d.await(renderer.Event{Kind: renderer.Pasted, Text: ours})
	d.Copy(theirs)
	d.until(func(events []renderer.Event) bool {
		d.Paste()
		return slices.Contains(events, renderer.Event{Kind: renderer.Pasted, Text: "done"})
	})
}

func testClipboard(t *testing.T) {
	d := openFocused(t)
	d.Paste()
	assert.Empty(t, d.typedBy(""))

	d.Copy(ours)
	other := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestClipboardNeighbour$")
	other.Env = append(os.Environ(), neighbour+"=1")
	require.NoError(t, other.Start())
	d.until(func(events []renderer.Event) bool {
		d.Paste()
		return slices.Contains(events, renderer.Event{Kind: renderer.Pasted, Text: theirs})
	})
	d.after("")

	assert.Empty(t, d.typedBy("key ctrl+v"))
	d.SetTyping(true)
	assert.Equal(t, "a"+theirs+"b"+theirs, d.typedBy("key a ctrl+v b shift+Insert"))

	d.Copy("do\x00ne")
	ended := make(chan error, 1)
	go func() { ended <- other.Wait() }()
	d.until(func([]renderer.Event) bool { return len(ended) > 0 })
	assert.NoError(t, <-ended)
}

func testARealPlayReplays(t *testing.T) {
	game := func(seen *string) world.System {
		return system.Func("game", func(s *system.Setup) error {
			window := s.World().Window()
			window.SetCursor(renderer.CursorCaptured)
			window.SetTyping(true)
			window.Copy(ours)
			window.Paste()
			s.On(world.FixedUpdate, func(float64) {
				for typed := range s.Input().Typed() {
					*seen += typed.Text
				}
				if motion := s.Input().CursorDelta(); motion.Len() > 0 {
					*seen += fmt.Sprint(motion)
				}
			})
			return nil
		})
	}
	var played, replayed string
	d, path := openFocused(t, WithMSAA(0)), filepath.Join(t.TempDir(), "play.replay")
	w := world.New(world.WithRenderer(d.Renderer))
	require.NoError(t, w.Use(replay.Record(path)))
	require.NoError(t, w.AddSystem(game(&played)))
	for _, command := range []string{"key 47", "mousemove_relative 9 4"} {
		d.xdotool(command)
		for before, deadline := played, time.Now().Add(10*time.Second); played == before || played == ours; {
			require.True(t, time.Now().Before(deadline), played)
			require.NoError(t, w.Update(0.007))
		}
	}
	require.NoError(t, w.Close())

	worldtest.Config{Recording: path}.New(t, game(&replayed)).Replay()

	assert.Equal(t, ours+"ö[9 4]", played)
	assert.Equal(t, played, replayed)
}

func testTitle(t *testing.T) {
	d := openDesk(t)
	d.SetTitle("Größe: 世界")
	d.until(func([]renderer.Event) bool { return d.xdotool("getwindowname "+d.id) == "Größe: 世界" })
}

func testHiddenWindowGrantsNothing(t *testing.T) {
	r := open(t, WithHidden())
	r.SetFullscreen(true)
	r.SetCursor(renderer.CursorCaptured)
	r.SetVSync(true)
	assert.Empty(t, r.Poll(nil))
	withGLFW(t, r, func(w *glfw.Window) { assert.Equal(t, glfw.False, w.GetAttrib(glfw.Visible)) })

	require.NoError(t, r.Close())
	r.SetTitle("closed")
	r.Paste()
	assert.Empty(t, r.Poll(nil))
}

func testFullscreen(t *testing.T) {
	d := openFocused(t, WithMSAA(0))
	before := content(t, d.Renderer)
	d.SetFullscreen(true)
	d.SetFullscreen(true)
	assert.Len(t, only(d.Poll(nil), renderer.FullscreenBegan), 1)
	d.awaitSize(1920, 1080)
	d.SetVSync(false)
	require.NoError(t, d.Draw())
	assert.Equal(t, image.Pt(1920, 1080), must(d.Screenshot()).Rect.Size())

	d.SetFullscreen(false)
	d.await(renderer.Event{Kind: renderer.FullscreenEnded})
	d.awaitSize(320, 240)
	d.until(func([]renderer.Event) bool { return content(t, d.Renderer) == before })

	d.SetFullscreen(true)
	d.awaitSize(1920, 1080)
	require.NoError(t, d.Resize(500, 400)) // This is the size to come back to.
	d.awaitSize(1920, 1080)
	d.SetFullscreen(false)
	d.awaitSize(500, 400)

	d.SetFullscreen(true)
	d.awaitSize(1920, 1080)
	for _, on := range []bool{false, true, false} { // Faster than a window manager answers.
		d.SetFullscreen(on)
	}
	d.awaitSize(500, 400)
}
