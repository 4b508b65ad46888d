//go:build browser

package main

import (
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/internal/testkit/browser"
)

func TestRealKeysPlayAndASaveOutlastsAReloadInABrowser(t *testing.T) {
	tab := browser.Open(t)
	tab.Resize(480, 360, 1)
	site := t.TempDir()
	out, err := exec.Command("go", "run", "../../adapters/g3n/web", "-o", site, "./testdata/spied", "--", "-fast").CombinedOutput()
	require.NoError(t, err, "%s", out)
	tab.Visit(browser.Serve(t, site))

	tab.Await("window.scene === 'title'")
	tab.Press("Enter")
	tab.Await("scene === 'play'")
	tab.KeyDown("KeyW")
	tab.Await("heroZ < 31")
	tab.KeyUp("KeyW")
	tab.Press("F5")
	tab.Await("Object.keys(localStorage).some(key => key.endsWith('quick.save'))")
	tab.Keep("adventure")

	tab.Press("KeyP")
	tab.Await("scene === 'pause'")
	tab.Keep("adventure-pause")
	tab.Press("Escape")
	tab.Await("scene === 'play'")
	tab.KeyDown("KeyR")
	tab.Await("heroZ > 31.2")
	tab.KeyUp("KeyR")

	tab.Reload()
	tab.Await("window.scene === 'title'")
	tab.Press("ArrowDown")
	tab.Press("Enter")
	tab.Await("scene === 'play'")

	assert.Less(t, browser.Eval[float64](tab, "heroZ"), 31.0)
	assert.NotRegexp(t, "(?i)warn|error|panic", tab.Console())
}
