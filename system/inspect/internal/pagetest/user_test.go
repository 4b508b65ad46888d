//go:build browser

package pagetest

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/internal/testkit/browser"
	"github.com/orrery-ecs/orrery/world"
)

// user has the inspector of a game open.
type user struct {
	*browser.Tab
	t    *testing.T
	game *game
}

// open starts a game and visits its address. The test fails on any fault in the console.
func open(t *testing.T, prepare ...func(*world.World)) *user {
	t.Helper()
	u := &user{Tab: browser.Open(t), t: t}
	cache := t.TempDir() // for the tickets of reconnecting
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, cache)
	}
	u.game = startGame(t, "127.0.0.1:0", prepare...)
	t.Cleanup(func() {
		assert.Empty(t, u.Faults())
		if t.Failed() {
			t.Logf("the page:\n%s", browser.Eval[string](u.Tab, "document.body.innerText"))
			u.Keep(t.Name())
		}
	})
	u.Resize(1440, 900, 1)
	u.Visit(u.game.url)
	u.awaitPaint()
	u.See(row, "Hero")
	return u
}

// awaitPaint waits until a new page is on the screen. Before that, Chromium may drop keys and clicks.
func (u *user) awaitPaint() {
	u.t.Helper()
	u.Await(`performance.getEntriesByName("first-contentful-paint").length`)
}

const (
	row         = "[role=treeitem]"
	selectedRow = row + "[aria-selected=true]"
)

// named is the selector of a control, by the name that a screen reader gives it.
func named(label string) string { return fmt.Sprintf("[aria-label=%q]", label) }

func (u *user) click(label string) {
	u.t.Helper()
	u.ClickOn(named(label), "")
}

// view chooses a tab.
func (u *user) view(title string) {
	u.t.Helper()
	u.ClickOn("[role=tab]", title)
}

// choose selects an entity in the tree.
func (u *user) choose(name string) {
	u.t.Helper()
	u.ClickOn(row, name)
	u.edits(name)
}

// edits waits until the editor shows an entity.
func (u *user) edits(name string) {
	u.t.Helper()
	u.Await(fmt.Sprintf(`document.querySelector("#entity-name:not([inert] *)")?.value === %q`, name))
}

// write types over the text of a box.
func (u *user) write(label, text string) {
	u.t.Helper()
	u.click(label)
	u.Press("KeyA", browser.Control)
	u.Press("Backspace")
	u.Type(text)
}

// enter is write, and then Enter.
func (u *user) enter(label, text string) {
	u.t.Helper()
	u.write(label, text)
	u.Press("Enter")
}

// reads waits until a control has a value.
func (u *user) reads(label string, value any) {
	u.t.Helper()
	u.Await(fmt.Sprintf(`document.querySelector(%q)?.value === %q`, named(label), fmt.Sprint(value)))
}

// awaitWorld waits until something holds in the game.
func (u *user) awaitWorld(what string, holds func(*world.World) bool) {
	u.t.Helper()
	u.Until(what, func() bool { return ask(u.game, holds) })
}

// awaitFrames waits until the game has played so many more frames.
func (u *user) awaitFrames(n uint64) {
	u.t.Helper()
	until := u.game.frame() + n
	u.Until("more frames", func() bool { return u.game.frame() >= until })
}

// awaitRequests waits until the page has made so many more requests with this in their address, and has their replies.
func (u *user) awaitRequests(part string, n int) {
	u.t.Helper()
	u.Do(`performance.clearResourceTimings(); performance.setResourceTimingBufferSize(1e5); window.since = performance.now();`)
	u.Until("requests of "+part, func() bool { return u.requests(part) >= n })
}

// requests counts those that were made and answered since the last awaitRequests began.
func (u *user) requests(part string) int {
	u.t.Helper()
	return browser.Eval[int](u.Tab, fmt.Sprintf(`performance.getEntriesByType("resource").filter(r => r.startTime > since && r.name.includes(%q)).length`, part))
}
