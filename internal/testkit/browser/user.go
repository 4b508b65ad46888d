//go:build !js

package browser

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/require"
)

// The modifiers of a key or a click, as the DevTools protocol numbers them.
const (
	Alt = 1 << iota
	Control
	Meta
	Shift
)

// KeyDown presses a key of a US keyboard, by the code of its KeyboardEvent: "KeyW", "Space", "F5".
func (t *Tab) KeyDown(code string, modifiers ...int) {
	t.tb.Helper()
	t.Send("Input.dispatchKeyEvent", keyParams("keyDown", code, modifiers))
}

// KeyUp releases a key.
func (t *Tab) KeyUp(code string, modifiers ...int) {
	t.tb.Helper()
	t.Send("Input.dispatchKeyEvent", keyParams("keyUp", code, modifiers))
}

// Press presses a key and releases it.
func (t *Tab) Press(code string, modifiers ...int) {
	t.tb.Helper()
	t.KeyDown(code, modifiers...)
	t.KeyUp(code, modifiers...)
}

func keyParams(kind, code string, modifiers []int) Params {
	held := 0
	for _, modifier := range modifiers {
		held |= modifier
	}
	params := Params{"type": kind, "code": code, "key": code, "modifiers": held}
	for _, key := range kb.Keys {
		if key.Code == code && !key.Shift {
			params["key"], params["windowsVirtualKeyCode"] = key.Key, key.Windows
			if kind == "keyDown" && key.Print && held&^Shift == 0 {
				params["text"] = key.Text
			}
		}
	}
	return params
}

// MoveMouse moves the mouse to a place in the page, with no button down.
func (t *Tab) MoveMouse(x, y float64) {
	t.tb.Helper()
	t.Send("Input.dispatchMouseEvent", Params{"type": "mouseMoved", "x": x, "y": y})
}

// Click moves the mouse to a place in the page, and presses and releases its left button.
func (t *Tab) Click(x, y float64) {
	t.tb.Helper()
	t.MoveMouse(x, y)
	for _, kind := range []string{"mousePressed", "mouseReleased"} {
		t.Send("Input.dispatchMouseEvent", Params{"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1})
	}
}

// Resize sets the size of the page in points, and the display's pixels to a point.
func (t *Tab) Resize(width, height int, ratio float64) {
	t.tb.Helper()
	t.Send("Emulation.setDeviceMetricsOverride", Params{"width": width, "height": height, "deviceScaleFactor": ratio, "mobile": false})
}

// Screenshot returns what the user sees of the page. If ORRERY_SCREENSHOTS names a folder,
// the last one of each test is kept there.
func (t *Tab) Screenshot() image.Image {
	t.tb.Helper()
	file := Run(t, chromedp.CaptureScreenshot())
	if dir := os.Getenv("ORRERY_SCREENSHOTS"); dir != "" {
		name := strings.ReplaceAll(t.tb.Name(), "/", "-") + ".png"
		require.NoError(t.tb, os.WriteFile(filepath.Join(dir, name), file, 0o600))
	}
	img, err := png.Decode(bytes.NewReader(file))
	require.NoError(t.tb, err)
	return img
}
