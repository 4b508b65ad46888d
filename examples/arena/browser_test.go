//go:build browser

package main

import (
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/internal/testkit/browser"
)

func TestRealKeyPressesMoveThePlayerInABrowser(t *testing.T) {
	tab := browser.Open(t)
	tab.Resize(320, 180, 1)
	site := t.TempDir()
	out, err := exec.Command("go", "run", "../../adapters/g3n/web", "-o", site, "./testdata/spied").CombinedOutput()
	require.NoError(t, err, "%s", out)
	tab.Visit(browser.Serve(t, site))
	holdUntil := func(key, done string) {
		tab.KeyDown(key)
		tab.Await(done)
		tab.KeyUp(key)
	}

	tab.Await("window.playing === false")
	holdUntil("Enter", "playing && window.playerX !== undefined")
	require.InDeltaSlice(t, []float64{0, 0}, browser.Eval[[]float64](tab, "[playerX, playerZ]"), 0.5)
	holdUntil("KeyD", "playerX > 1")
	holdUntil("ArrowUp", "playerZ < -1")

	assert.NotRegexp(t, "(?i)warn|error|panic", tab.Console())
}
