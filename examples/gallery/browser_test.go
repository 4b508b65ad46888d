//go:build browser

package gallery

import (
	"image"
	"image/color"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/internal/testkit/browser"
)

func TestEveryDemoOfTheGalleryDraws(t *testing.T) {
	tab := browser.Open(t)
	out, err := exec.Command("../../scripts/web", "-build").CombinedOutput()
	require.NoError(t, err, "%s", out)
	tab.Visit(browser.Serve(t, ".") + "site/")
	assert.True(t, browser.Eval[bool](tab, "[...document.images].every(picture => picture.naturalWidth > 0)"))
	demos := browser.Eval[[]string](tab, "[...document.links].map(link => link.href)")
	require.Len(t, demos, 10)
	tab.Resize(320, 180, 1)

	for _, demo := range demos {
		tab.Visit(demo)
		tab.Await(`document.getElementById("loading").hidden`)
		tab.Do("for (let i = 0; i < 5; i++) await new Promise(requestAnimationFrame)")

		require.Empty(t, browser.Eval[string](tab, "document.body.innerText"), demo)
		assert.Greater(t, colors(tab.Screenshot()), 3, demo)
	}
	assert.NotRegexp(t, "(?i)warn|error|panic", tab.Console())
}

func colors(picture image.Image) int {
	seen := map[color.Color]bool{}
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			seen[picture.At(x, y)] = true
		}
	}
	return len(seen)
}
