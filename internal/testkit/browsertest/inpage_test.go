//go:build browser

package browsertest

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/internal/testkit/browser"
)

func TestInPage(t *testing.T) {
	tab := browser.Open(t)
	const canvas = `<canvas id="orrery" style="width: 320px; height: 240px"></canvas>`
	tab.Visit(browser.Serve(t, browser.Site(t, canvas, "test", "-c", "./inpage")) + "?arg=-test.v")
	// Each line of output renews the tab's patience.
	for seen := 0; !browser.Eval[bool](tab, `"exitCode" in window`); seen = len(tab.Console()) {
		tab.Until("the next test in the page", func() bool {
			return len(tab.Console()) > seen || browser.Eval[bool](tab, `"exitCode" in window`)
		})
	}
	if !assert.Zero(t, browser.Eval[int](tab, "exitCode")) {
		return
	}
	tab.Until("the last line of output", func() bool { return strings.Contains(tab.Console(), "\nPASS\n") })
	for _, test := range []string{"TestContract", "TestPixels", "TestLooks"} {
		assert.True(t, strings.Contains(tab.Console(), "--- PASS: "+test+" "), test)
	}
	for _, unwanted := range []string{"--- SKIP", "INVALID_"} {
		assert.False(t, strings.Contains(tab.Console(), unwanted), "the console has %q", unwanted)
	}
}
