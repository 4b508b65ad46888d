//go:build browser

package browsertest

import (
	"image"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/internal/testkit/browser"
	"github.com/orrery-ecs/orrery/renderer"
)

func TestThePageKeepsItsTitleUntilTheGameSetsOne(t *testing.T) {
	p := start(t, inset, "")
	assert.Equal(t, "The page", browser.Eval[string](p.Tab, "document.title"))
	p.ask("title", "Level 2")
	assert.Equal(t, "Level 2", browser.Eval[string](p.Tab, "document.title"))
}

func TestTheCursorHidesAndIsCapturedAtAClick(t *testing.T) {
	p := start(t, inset, "")
	p.ask("cursor", "hidden")
	assert.Equal(t, "none", browser.Eval[string](p.Tab, "getComputedStyle(orrery).cursor"))
	p.ask("cursor", "captured")
	p.heard()

	p.Click(200, 200)
	p.awaitEvent(renderer.CaptureBegan)
	p.MoveMouse(210, 200)
	p.take()
	p.MoveMouse(240, 180)
	assert.Contains(t, p.take(), at(renderer.CursorShifted, 0, 30, -20))

	p.Do("document.exitPointerLock()")
	p.awaitEvent(renderer.CaptureEnded)
	p.Press("KeyW")
	assert.NotContains(t, p.take(), renderer.Event{Kind: renderer.CaptureBegan}, "a key does not take back what the user has freed")
	p.Click(200, 200)
	p.awaitEvent(renderer.CaptureBegan)
	p.ask("cursor", "visible")
	p.awaitEvent(renderer.CaptureEnded)
	p.MoveMouse(150, 100)
	assert.Contains(t, p.take(), cursor(50, 50))
}

func TestTheFullScreenIsGrantedAtAKeyAndStillTakesText(t *testing.T) {
	p := start(t, inset, "")
	p.ask("fullscreen", "on")
	p.heard()
	p.Press("KeyF")
	p.awaitEvent(renderer.FullscreenBegan)
	p.shows(image.Rect(0, 0, 800, 600), 1)
	p.ask("typing", "on")
	p.Press("KeyA")
	assert.Equal(t, []renderer.Event{text("a")}, p.typed())

	p.ask("fullscreen", "off")
	p.awaitEvent(renderer.FullscreenEnded)
	p.shows(image.Rect(100, 50, 500, 350), 1)

	p.ask("fullscreen", "on")
	p.Press("KeyF")
	p.awaitEvent(renderer.FullscreenBegan)
	p.Do("await document.exitFullscreen()")
	p.awaitEvent(renderer.FullscreenEnded)
	p.Press("KeyF")
	assert.NotContains(t, p.take(), renderer.Event{Kind: renderer.FullscreenBegan}, "the user's leaving holds")
}

func text(s string) renderer.Event         { return renderer.Event{Kind: renderer.Typed, Text: s} }
func edit(key renderer.Key) renderer.Event { return renderer.Event{Kind: renderer.Typed, Key: key} }

// typed is take without the keys that went down and up.
func (p probe) typed() []renderer.Event {
	p.t.Helper()
	return slices.DeleteFunc(p.take(), func(e renderer.Event) bool { return e.Kind == renderer.KeyDown || e.Kind == renderer.KeyUp })
}

func TestTextComesInOrderWithRepeatsAndOnlyOnceComposed(t *testing.T) {
	p := start(t, inset, "")
	p.ask("typing", "on")
	p.Press("KeyH")
	p.heard(down(renderer.KeyH), text("h"), up(renderer.KeyH))

	p.Press("Space")
	p.KeyDown("Backspace")
	p.Press("Backspace")
	p.Press("Tab")
	p.Press("Enter")
	p.Press("KeyI")
	assert.Equal(t, []renderer.Event{
		text(" "), edit(renderer.KeyBackspace), edit(renderer.KeyBackspace), edit(renderer.KeyTab), edit(renderer.KeyEnter), text("i"),
	}, p.typed())

	for _, composed := range [][2]string{{"´", "é"}, {"にほん", "日本😀"}} {
		p.Send("Input.imeSetComposition", browser.Params{"text": composed[0], "selectionStart": 1, "selectionEnd": 1})
		assert.Empty(t, p.typed())
		p.Send("Input.insertText", browser.Params{"text": composed[1]})
		p.heard(text(composed[1]))
	}

	p.Click(110, 60)
	p.take()
	p.Press("KeyJ")
	assert.Equal(t, []renderer.Event{text("j")}, p.typed(), "a click does not end the typing")
	p.ask("typing", "off")
	p.Press("KeyH")
	p.heard(down(renderer.KeyH), up(renderer.KeyH))
}

func TestTheClipboardGoesBothWays(t *testing.T) {
	p := start(t, inset, "")
	pasted := renderer.Event{Kind: renderer.Pasted, Text: "two\nlines é"}
	p.ask("copy", pasted.Text) // With no consent yet, it waits for the click.
	p.Click(110, 60)
	p.ask("typing", "on")
	p.Until("the user's paste has the text", func() bool {
		p.Press("KeyV", browser.Control)
		return slices.Contains(p.take(), pasted)
	})

	p.Send("Browser.grantPermissions", browser.Params{"permissions": []string{"clipboardReadWrite"}})
	p.ask("paste", "")
	assert.Equal(t, []renderer.Event{pasted}, p.awaitEvent(renderer.Pasted))
}
