package mock_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/renderer"
)

func askForAll(w renderer.Window) {
	w.SetCursor(renderer.CursorCaptured)
	w.SetFullscreen(true)
	w.SetTitle("title")
	w.SetVSync(false)
	w.SetTyping(true)
	w.Copy("text")
	w.Paste()
}

func TestATestReadsWhatWasAskedOfTheWindow(t *testing.T) {
	r := mock.New()
	assert.Equal(t, mock.WindowState{VSync: true}, r.WindowState())
	r.Record()
	askForAll(r)
	want := mock.WindowState{Cursor: renderer.CursorCaptured, Fullscreen: true, Typing: true, Title: "title", Clipboard: "text"}
	assert.Equal(t, want, r.WindowState())
	assert.Len(t, r.Calls(), 7)
	assert.Equal(t, []mock.Call{{Method: "SetTitle", Args: []any{"title"}}, {Method: "Paste"}}, r.Calls("SetTitle", "Paste"))

	require.NoError(t, r.Close())
	r.SetTitle("too late")
	assert.Equal(t, want, r.WindowState())
}

func TestTheWindowAnswersWithWhatChanges(t *testing.T) {
	r := mock.New()
	r.SetCursor(renderer.CursorHidden)
	r.SetFullscreen(false)
	r.Paste()
	assert.Empty(t, r.Poll(nil))

	askForAll(r)
	r.SetCursor(renderer.CursorCaptured)
	assert.Equal(t, []renderer.Event{
		{Kind: renderer.CaptureBegan}, {Kind: renderer.FullscreenBegan}, {Kind: renderer.Pasted, Text: "text"},
	}, r.Poll(nil))
	assert.Empty(t, r.Poll(nil))

	r.Send(renderer.Event{Kind: renderer.CaptureEnded}) // as Escape does in a browser
	r.Poll(nil)
	r.SetCursor(renderer.CursorCaptured)
	r.SetFullscreen(false)
	assert.Equal(t, []renderer.Event{{Kind: renderer.CaptureBegan}, {Kind: renderer.FullscreenEnded}}, r.Poll(nil))
}

func TestAReplayedFrameHasOnlyTheRecordedAnswers(t *testing.T) {
	r := mock.New()
	askForAll(r)
	r.Replay(renderer.Event{Kind: renderer.Pasted, Text: "theirs"})
	assert.Equal(t, []renderer.Event{{Kind: renderer.Pasted, Text: "theirs"}}, r.Poll(nil))
	r.Paste()
	assert.Equal(t, []renderer.Event{{Kind: renderer.Pasted, Text: "text"}}, r.Poll(nil))
}

func TestOnlyAWindowThatTakesTypingIsTypedIn(t *testing.T) {
	r := mock.New()
	r.Type("lost")
	r.Press(renderer.KeyHome)
	assert.Equal(t, []renderer.Event{{Kind: renderer.KeyDown, Key: renderer.KeyHome}}, r.Poll(nil))

	r.SetTyping(true)
	r.Type("ß\b\t\n")
	r.Press(renderer.KeyHome, renderer.KeyA)
	assert.Equal(t, []renderer.Event{
		{Kind: renderer.Typed, Text: "ß"}, {Kind: renderer.Typed, Key: renderer.KeyBackspace}, {Kind: renderer.Typed, Key: renderer.KeyTab},
		{Kind: renderer.Typed, Key: renderer.KeyEnter}, {Kind: renderer.Typed, Key: renderer.KeyHome}, {Kind: renderer.KeyDown, Key: renderer.KeyA},
	}, r.Poll(nil))
}

func TestAPadTakesTheLowestFreeIndex(t *testing.T) {
	r := mock.New()
	red, blue := r.PlugPad("red"), r.PlugPad("blue")
	r.Poll(nil)
	red.Unplug()
	r.PlugPad("green")
	blue.Press(renderer.PadEast)
	assert.Equal(t, []renderer.Event{
		{Kind: renderer.PadDisconnected}, {Kind: renderer.PadConnected, Text: "green"},
		{Kind: renderer.PadChanged, Index: 1, Key: renderer.PadEast, X: 1},
	}, r.Poll(nil))

	assert.PanicsWithValue(t, "mock: the gamepad was unplugged; get another from PlugPad", red.Unplug)
	assert.Panics(t, func() { blue.Press(renderer.KeyA) })
	assert.Panics(t, func() { blue.Set(renderer.PadEast, -1) })
	assert.Panics(t, func() { blue.Tilt(renderer.PadUp, 0, 0) })
}
