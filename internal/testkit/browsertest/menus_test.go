//go:build browser

package browsertest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/internal/testkit/browser"
)

func TestMenusTakeKeysClicksAndFingers(t *testing.T) {
	tab := browser.Open(t)
	tab.Resize(1024, 720, 1)
	tab.Visit(browser.Serve(t, browser.Site(t, "", "build", "./menus")))
	prints := func(line string) {
		t.Helper()
		tab.Until(line, func() bool { return strings.Contains(tab.Console(), line) })
	}
	place := func(label string) (x, y float64) {
		t.Helper()
		_, rest, _ := strings.Cut(tab.Console(), "at "+label+" ")
		_, err := fmt.Sscanf(rest, "%g %g", &x, &y)
		require.NoError(t, err)
		return x, y
	}
	touch := func(kind string, points ...browser.Params) {
		tab.Send("Input.dispatchTouchEvent", browser.Params{"type": kind, "touchPoints": append([]browser.Params{}, points...)})
	}
	prints("ready")

	tab.Type("Zoë O'Neil-the Bold")
	tab.Press("Enter")
	prints("name [Zoë O'Neil-the Bold]")
	tab.Press("Tab")
	tab.Press("ArrowUp")
	tab.Type("Ada")
	tab.Press("Enter")
	prints("name [Ada]")

	x, y := place("Volume")
	tab.Drag(x, y, x+400, y)
	prints("volume 1.0")
	tab.Click(place("Name"))
	tab.KeyDown("ControlLeft", browser.Control)
	tab.Press("KeyA", browser.Control)
	tab.KeyUp("ControlLeft")
	tab.Type("Zoë O'Neil-the Bolder")
	tab.Press("Backspace")
	tab.Press("Enter")
	prints("name [Zoë O'Neil-the Bolde]")
	tab.Keep("menus")

	tab.Send("Emulation.setTouchEmulationEnabled", browser.Params{"enabled": true})
	for _, label := range []string{"Shadows", "Back"} {
		x, y = place(label)
		touch("touchStart", browser.Params{"x": x, "y": y})
		touch("touchEnd")
	}
	prints("back")
	assert.Equal(t, 1, strings.Count(tab.Console(), "shadows"), "a finger is also the mouse, and flips a switch once")
	assert.NotContains(t, tab.Console(), "the game got")
	for _, fault := range tab.Faults() {
		assert.Contains(t, fault, "GL Driver Message (OpenGL, Performance", "only a software renderer's own remarks")
	}

	tab.Resize(320, 480, 2)
	tab.Await(`document.querySelector("canvas").width == 640`)
	tab.Keep("menus-small")
}
