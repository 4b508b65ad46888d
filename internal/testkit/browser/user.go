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

// Type presses and releases the key of each character.
func (t *Tab) Type(text string) {
	t.tb.Helper()
	for _, char := range text {
		params := Params{"type": "keyDown", "key": string(char), "text": string(char)}
		if key, ok := kb.Keys[char]; ok {
			params["code"], params["windowsVirtualKeyCode"] = key.Code, key.Windows
			if key.Shift {
				params["modifiers"] = Shift
			}
		}
		t.Send("Input.dispatchKeyEvent", params)
		params["type"], params["text"] = "keyUp", ""
		t.Send("Input.dispatchKeyEvent", params)
	}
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

// Drag presses the left button at one place, moves the mouse to another in a few steps, and releases it.
func (t *Tab) Drag(fromX, fromY, toX, toY float64) {
	t.tb.Helper()
	const steps = 5
	t.MoveMouse(fromX, fromY)
	t.Send("Input.dispatchMouseEvent", Params{"type": "mousePressed", "x": fromX, "y": fromY, "button": "left", "buttons": 1, "clickCount": 1})
	for step := 1.0; step <= steps; step++ {
		x, y := fromX+(toX-fromX)*step/steps, fromY+(toY-fromY)*step/steps
		t.Send("Input.dispatchMouseEvent", Params{"type": "mouseMoved", "x": x, "y": y, "button": "left", "buttons": 1})
	}
	t.Send("Input.dispatchMouseEvent", Params{"type": "mouseReleased", "x": toX, "y": toY, "button": "left", "clickCount": 1})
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
	t.keep(t.tb.Name(), func() []byte { return file })
	img, err := png.Decode(bytes.NewReader(file))
	require.NoError(t.tb, err)
	return img
}

// Keep puts a screenshot of this name into the folder that ORRERY_SCREENSHOTS names, if it names one.
func (t *Tab) Keep(name string) {
	t.tb.Helper()
	t.keep(name, func() []byte { return Run(t, chromedp.CaptureScreenshot()) })
}

func (t *Tab) keep(name string, take func() []byte) {
	t.tb.Helper()
	if dir := os.Getenv("ORRERY_SCREENSHOTS"); dir != "" {
		require.NoError(t.tb, os.MkdirAll(dir, 0o750))
		require.NoError(t.tb, os.WriteFile(filepath.Join(dir, strings.ReplaceAll(name, "/", "-")+".png"), take(), 0o600))
	}
}
