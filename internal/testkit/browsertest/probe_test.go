//go:build browser

package browsertest

import (
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/internal/testkit/browser"
	"github.com/orrery-ecs/orrery/renderer"
)

// inset is a page whose canvas is 400 by 300, at (100, 50), with a text field and room to scroll below.
const inset = `<style>body { margin: 0; height: 3000px }</style><title>The page</title>
<canvas id="orrery" style="position: absolute; left: 100px; top: 50px; width: 400px; height: 300px"></canvas>
<input id="other" style="position: absolute; left: 0; top: 400px; width: 100px; height: 40px">`

// probe is a tab that runs the program of that name.
type probe struct {
	*browser.Tab
	t *testing.T
}

func start(t *testing.T, html, query string) probe {
	t.Helper()
	p := probe{browser.Open(t), t}
	p.Visit(browser.Serve(t, browser.Site(t, html, "build", "./probe")) + query)
	p.awaitStart()
	return p
}

func (p probe) awaitStart() {
	p.t.Helper()
	p.Await(`window.probe?.frames > 1 || "exitCode" in window`)
	require.False(p.t, browser.Eval[bool](p.Tab, `"exitCode" in window`), "the program has ended")
}

// settle waits until the game has heard of, and drawn, all that has happened.
func (p probe) settle() {
	p.t.Helper()
	p.Await(fmt.Sprint("probe.frames > ", browser.Eval[int](p.Tab, "probe.frames")+2))
}

// try returns the text of the verb's error.
func (p probe) try(verb, word string) string {
	p.t.Helper()
	return browser.Eval[string](p.Tab, fmt.Sprintf("probe.ask(%q, %q)", verb, word))
}

func (p probe) ask(verb, word string) {
	p.t.Helper()
	require.Equal(p.t, "<nil>", p.try(verb, word))
}

// take returns the events since it was last called.
func (p probe) take() (events []renderer.Event) {
	p.t.Helper()
	p.settle()
	for _, text := range browser.Eval[[]string](p.Tab, "probe.events.splice(0)") {
		var e renderer.Event
		require.NoError(p.t, json.Unmarshal([]byte(text), &e))
		events = append(events, e)
	}
	return events
}

// heard checks the events since take was last called.
func (p probe) heard(want ...renderer.Event) {
	p.t.Helper()
	assert.Equal(p.t, want, p.take())
}

// awaitEvent takes the events, once one of this kind is among them.
func (p probe) awaitEvent(kind renderer.EventKind) []renderer.Event {
	p.t.Helper()
	p.Await(fmt.Sprintf(`probe.events.some(e => JSON.parse(e).Kind == %q)`, kind))
	return p.take()
}

// shows checks that the canvas lies at a place in points, with the probe's picture on it.
func (p probe) shows(at image.Rectangle, ratio int) {
	p.t.Helper()
	p.Await(fmt.Sprintf(`probe.size == "%dx%d"`, at.Dx(), at.Dy()))
	p.settle()
	pixels := image.Rectangle{Min: at.Min.Mul(ratio), Max: at.Max.Mul(ratio)}
	assert.Equal(p.t, [2]int{pixels.Dx(), pixels.Dy()},
		browser.Eval[[2]int](p.Tab, `(c => [c.width, c.height])(document.querySelector("canvas"))`))
	shot := p.Screenshot()
	red, green, blue := color.RGBA{R: 255, A: 255}, color.RGBA{G: 255, A: 255}, color.RGBA{B: 255, A: 255}
	for place, want := range map[image.Point]color.RGBA{
		pixels.Min.Add(pixels.Size().Div(2)):    red,
		pixels.Min.Add(image.Pt(20*ratio-1, 0)): green,
		pixels.Min.Add(image.Pt(20*ratio, 0)):   blue,
		pixels.Max.Sub(image.Pt(1, 1)):          blue,
	} {
		assert.Equal(p.t, want, color.RGBAModel.Convert(shot.At(place.X, place.Y)), "at %v", place)
	}
	assert.Empty(p.t, browser.Eval[[]string](p.Tab, "probe.errors"))
}

func down(key renderer.Key) renderer.Event { return renderer.Event{Kind: renderer.KeyDown, Key: key} }
func up(key renderer.Key) renderer.Event   { return renderer.Event{Kind: renderer.KeyUp, Key: key} }

func at(kind renderer.EventKind, index uint8, x, y float64) renderer.Event {
	return renderer.Event{Kind: kind, Index: index, X: x, Y: y}
}

func cursor(x, y float64) renderer.Event { return at(renderer.CursorMoved, 0, x, y) }
