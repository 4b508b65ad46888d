//go:build browser

package browsertest

import (
	"image"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/internal/testkit/browser"
	"github.com/orrery-ecs/orrery/renderer"
)

func TestAnAddedCanvasFollowsTheWindowAndTheDisplay(t *testing.T) {
	p := start(t, "", "")
	p.shows(image.Rect(0, 0, 800, 600), 1)
	p.Resize(300, 400, 1)
	p.shows(image.Rect(0, 0, 300, 400), 1)
	p.Resize(300, 400, 2)
	p.shows(image.Rect(0, 0, 300, 400), 2)
	p.MoveMouse(30, 40)
	p.heard(cursor(30, 40))

	p.ask("quit", "")
	p.Await("window.exitCode === 0")
	assert.Zero(t, browser.Eval[int](p.Tab, `document.querySelectorAll("canvas, textarea").length`))
}

func TestThePagesCanvasFollowsItsStyle(t *testing.T) {
	p := start(t, inset, "")
	p.shows(image.Rect(100, 50, 500, 350), 1)
	p.Do(`orrery.style.width = "250px"`)
	p.shows(image.Rect(100, 50, 350, 350), 1)
	p.ask("resize", "")
	p.shows(image.Rect(100, 50, 350, 350), 1)

	p.Do(`orrery.style.display = "none"`)
	p.settle()
	p.Do(`orrery.style.display = ""`)
	p.shows(image.Rect(100, 50, 350, 350), 1)
}

func TestACanvasWithNoStyleDoesNotGrowOnHiDPI(t *testing.T) {
	p := start(t, `<canvas id="orrery" width="200" height="150"></canvas>`, "")
	p.Resize(400, 300, 2)
	p.shows(image.Rect(8, 8, 208, 158), 2)
}

func TestEveryLoopPlaysOneFrameToAnAnimationFrame(t *testing.T) {
	for name, query := range map[string]string{"Run": "", "Update": "?arg=-loop"} {
		t.Run(name, func(t *testing.T) {
			p := start(t, inset, query)
			played := browser.Eval[int](p.Tab, `(async () => {
				const next = () => new Promise(requestAnimationFrame);
				await next();
				const first = probe.frames;
				for (let i = 0; i < 30; i++) await next();
				return probe.frames - first;
			})()`)
			assert.LessOrEqual(t, played, 31)
			assert.GreaterOrEqual(t, played, 15, "a late animation frame and the next may come too close for Run's highest rate")
		})
	}
}

func TestAHiddenTabPilesUpNoTime(t *testing.T) {
	p := start(t, inset, "")
	p.KeyDown("KeyW")
	p.take()
	p.Send("Target.createTarget", browser.Params{"url": "about:blank"})
	p.Await("document.hidden")
	before := browser.Eval[int](p.Tab, "probe.frames")
	time.Sleep(time.Second)
	assert.LessOrEqual(t, browser.Eval[int](p.Tab, "probe.frames"), before+1)

	p.Send("Page.bringToFront", nil)
	p.awaitEvent(renderer.FocusLost)
	assert.LessOrEqual(t, browser.Eval[float64](p.Tab, "probe.longest"), 0.1)
}

func TestALostContextComesBack(t *testing.T) {
	p := start(t, inset, "")
	p.settle()
	before := p.Screenshot()
	p.Do(`window.switcher = orrery.getContext("webgl2").getExtension("WEBGL_lose_context")`)
	for range 2 {
		p.Do(`await new Promise(lost => { orrery.addEventListener("webglcontextlost", lost); switcher.loseContext() })`)
		p.settle()
		assert.Contains(t, p.try("screenshot", ""), "taken the WebGL context away")
		p.Do(`await new Promise(back => { orrery.addEventListener("webglcontextrestored", back); switcher.restoreContext() })`)
		p.shows(image.Rect(100, 50, 500, 350), 1)
		p.ask("screenshot", "")
		assert.True(t, assert.ObjectsAreEqual(before, p.Screenshot()), "the picture is the same, with its text")
	}
}

func TestOpenSaysWhatThePageLacks(t *testing.T) {
	for want, page := range map[string]struct {
		html  string
		flags []string
	}{
		"this browser has no WebGL 2":    {flags: []string{"disable-webgl2"}},
		"is a <div>; make it a <canvas>": {html: `<div id="orrery"></div>`},
	} {
		t.Run(want, func(t *testing.T) {
			tab := browser.Open(t, page.flags...)
			tab.Visit(browser.Serve(t, browser.Site(t, page.html, "build", "./probe")))
			tab.Await("window.exitCode === 1")
			tab.Until(want, func() bool { return strings.Contains(tab.Console(), want) })
			assert.Contains(t, tab.Console(), "g3n: cannot open a window")
			assert.Zero(t, browser.Eval[int](tab, `document.querySelectorAll("canvas").length`))
		})
	}
}

func TestASlotOutlastsAReload(t *testing.T) {
	p := start(t, inset, "")
	assert.Contains(t, p.try("load", ""), "No such file")
	p.ask("save", "kept")
	p.Reload()
	p.awaitStart()
	assert.Empty(t, browser.Eval[string](p.Tab, "probe.note"))
	p.ask("load", "")
	assert.Equal(t, "kept", browser.Eval[string](p.Tab, "probe.note"))

	p.Do(`Object.defineProperty(window, "localStorage", {get() { throw new DOMException("denied", "SecurityError") }})`)
	assert.Contains(t, p.try("save", "lost"), "the browser refuses storage to this page (SecurityError)")
}
