//go:build browser

package pagetest

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/testkit/browser"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
)

func TestThePageFollowsARestart(t *testing.T) {
	u := open(t)
	assert.Empty(t, browser.Eval[string](u.Tab, "location.hash"), "the secret leaves the address bar")
	u.Reload()
	u.awaitPaint()
	u.choose("Hero")
	u.write("Health.Points", "1")
	address, err := url.Parse(u.game.url)
	require.NoError(t, err)

	u.game.stop()
	u.See("#link", "The game is gone")
	u.Keep("inspector-lost")
	u.game = startGame(t, address.Host, func(w *world.World) {
		assert.NoError(t, w.Find("Hero").SetName("Newcomer"))
		assert.NoError(t, w.Spawn(Health{Points: 55}).SetName("Hero"))
	})
	u.Miss("#link", "")
	u.See(row, "Newcomer")
	u.reads("Health.Points", 55)
	u.enter("Health.Points", "56")
	hero(u, "an edit of the new run", func(h Health) bool { return h.Points == 56 })
	assert.InDelta(t, 100, of[Health](u.game, "Newcomer").Points, 0, "what was typed for the last run does not reach the heir of its ID")

	u.Do(`location.hash = "wrong"`)
	u.See("#link", "Open the address that it printed")
	u.Miss(row, "")
	u.Keep("inspector-refused")
	u.Do(fmt.Sprintf(`location.href = %q`, u.game.url))
	u.See(row, "Newcomer")

	// The proof of a restart is right at every length, around the ends of blocks too.
	for _, n := range []int{0, 55, 56, 64, 65, 200} {
		text := strings.Repeat("k", n)
		mac := hmac.New(sha256.New, []byte(text))
		mac.Write([]byte(text))
		assert.Equal(t, hex.EncodeToString(mac.Sum(nil)), browser.Eval[string](u.Tab, fmt.Sprintf(`(await import("./hmac.js")).hmac(%q, %q)`, text, text)))
	}
}

func TestWhatComesFromTheGameIsShownAsText(t *testing.T) {
	const markup = `<u id=made>&amp;</u><img src=x onerror=alert(1)>`
	u := open(t, func(w *world.World) {
		e := w.Spawn(Pack{Motto: markup, Coins: map[string]int{markup: 1}}, entity.Tag(markup))
		entity.Get[Pack](e).Friend = e.ID()
		assert.NoError(t, e.SetName(markup))
		assert.NoError(t, w.AddSystem(system.ForEach(markup, entity.Query{Tags: []string{markup}}, world.Update, func(entity.Entity, float64) {
			w.Events().Emit(markup, markup)
			w.Report(world.LevelWarning, markup, "%s", markup)
		})))
	})
	see := func(selector string) {
		t.Helper()
		u.See(selector, markup)
		assert.Zero(t, browser.Eval[int](u.Tab, `document.querySelectorAll("#made, #panes img").length`), selector)
	}

	u.choose(markup)
	for _, selector := range []string{row + " .name", row + " .chip", "#editor .chip", "#editor .link", "#editor .label", "#view-systems"} {
		see(selector)
	}
	u.reads("Pack.Motto", markup)
	u.click("Watch Pack.Motto")
	see("#view-watches")
	for _, title := range []string{"In systems", "Events", "Errors"} {
		u.view(title)
		see("#view-" + strings.ToLower(strings.ReplaceAll(title, " ", "-")))
	}
}

func TestThePageAsksOnlyForWhatIsInSight(t *testing.T) {
	u := open(t)
	u.choose("Hero")
	u.view("Memory")
	u.click("Live picture")
	u.awaitRequests("/api/time", 3)
	u.awaitRequests("/api/memory", 2)
	for _, unseen := range []string{"/picture", "/systems", "/watches", "/events", "/errors", "/diff"} {
		assert.Zero(t, u.requests(unseen), unseen)
	}

	// A hidden tab asks only for the time, which keeps its pause and its history.
	const hide = `Object.defineProperty(document, "hidden", {value: %t, configurable: true}); document.dispatchEvent(new Event("visibilitychange"));`
	u.Do(`window.hiddenAt = performance.now();` + fmt.Sprintf(hide, true))
	u.awaitFrames(60)
	assert.Empty(t, browser.Eval[[]string](u.Tab, `performance.getEntriesByType("resource")
		.filter(r => r.startTime > hiddenAt && !r.name.endsWith("/api/time")).map(r => r.name)`))
	u.Do(fmt.Sprintf(hide, false))

	// While the game is held up, each view waits for the one request that it has made, and none speaks of another entity.
	u.view("In systems")
	u.See("#view-in-systems summary", "Ageing")
	release := make(chan struct{})
	u.Do(`
		const send = fetch;
		window.waiting = [];
		window.fetch = (path, options) => {
			const route = path.split("?")[0];
			waiting.push(route);
			return send(path, options).finally(() => waiting.splice(waiting.indexOf(route), 1));
		};`)
	u.game.calls <- func(*world.World) { <-release }
	func() {
		defer close(release)
		u.Await(`waiting.includes("api/memory") && waiting.includes("api/tree")`)
		assert.True(t, browser.Eval[bool](u.Tab, `new Set(waiting).size === waiting.length`))
		u.ClickOn(row, "Imp")
		u.Miss("#view-in-systems summary", "")
		u.See("#link", "not playing frames")
		u.Keep("inspector-stalled")
	}()
	u.Miss("#link", "")
	u.edits("Imp")
	u.See("#view-in-systems summary:has([aria-label=no])", "Ageing")
}

func TestTheEdgesOfPanesMoveAndAreRemembered(t *testing.T) {
	u := open(t)
	measures := func(pane, side string, points float64) {
		t.Helper()
		u.Await(fmt.Sprintf(`Math.abs(document.querySelector(%q).getBoundingClientRect().%s - %v) < 3`, pane, side, points))
	}
	tree, editor, dock := u.Find("#tree", ""), u.Find("#editor", ""), u.Find("#dock", "")

	x, y := u.Find("#tree-edge", "").At(0.5, 0.25)
	u.Drag(x, y, x+100, y)
	measures("#tree", "width", tree.Width+100)
	x, y = u.Find("#dock-edge", "").At(0.5, 0.5)
	u.Drag(x, y, x, y-50)
	measures("#dock", "height", dock.Height+50)
	u.click("Width of the editor")
	u.Press("ArrowLeft")
	measures("#editor", "width", editor.Width+24)

	u.Reload()
	measures("#tree", "width", tree.Width+100)
}

func TestEveryViewFitsBothWidthsInBothThemes(t *testing.T) {
	u := open(t)
	u.choose("Hero")
	for _, path := range []string{"Transform.Position", "Health.Points"} {
		u.click("Watch " + path)
		u.See("#view-watches", path)
	}
	u.game.give("Imp", Cursed{})
	u.game.give("Hero", Poison{Dose: 7})
	u.See("#view-watches", "Poisoning")
	u.view("Events")
	u.See("#view-events", "clock.ticked")
	u.click("Pause")

	views := [][2]string{{"Systems", "Ageing"}, {"Watches", "Poisoning"}, {"Differences", "Age.Frames"}, {"Events", "Ticker"}, {"Errors", "curse"}, {"Memory", "Health"}}
	const background = `getComputedStyle(document.body).backgroundColor`
	backgrounds := map[string]string{}
	for _, theme := range []string{"light", "dark"} {
		u.Send("Emulation.setEmulatedMedia", browser.Params{"features": []browser.Params{{"name": "prefers-color-scheme", "value": theme}}})
		u.Await(fmt.Sprintf(`document.documentElement.dataset.theme === %q`, theme))
		backgrounds[theme] = browser.Eval[string](u.Tab, background)
		for _, width := range []int{1440, 700} {
			u.Resize(width, 900, 1)
			check := func(view string) {
				name := fmt.Sprintf("inspector-%s-%d-%s", theme, width, view)
				assert.Empty(t, browser.Eval[[]string](u.Tab, overflowing), name)
				assert.Empty(t, browser.Eval[[]string](u.Tab, nameless), name)
				u.Keep(name)
			}
			for i, view := range views {
				u.Type(fmt.Sprint(i + 1))
				u.See("#view-"+strings.ToLower(view[0]), view[1])
				check(view[0])
			}
			if width < 960 {
				u.view("Picture")
			}
			u.view("In systems")
			u.See("#view-in-systems", "Ageing")
			u.See("#mark", "")
			check("Picture")
			u.view("Components")
			u.Type("?")
			u.See("dialog", "Pause or resume")
			check("Keys")
			u.Press("Escape")
			u.Miss("dialog", "")
		}
	}
	assert.NotEqual(t, backgrounds["light"], backgrounds["dark"])
	u.Type("l")
	u.Await(fmt.Sprintf(`%s === %q`, background, backgrounds["light"]))
}

// overflowing lists the parts of the page that are too narrow for what they hold.
const overflowing = `[...document.querySelectorAll("#bar, #transport, #panes, .toolbar, .scroll, .heading, dialog")]
	.filter(e => e.scrollWidth > e.clientWidth + 1).map(e => e.id + e.className + ": " + e.textContent.slice(0, 40))`

// nameless lists the controls for which a screen reader has no name.
const nameless = `[...document.querySelectorAll("button, input, select")]
	.filter(e => !e.ariaLabel && !e.labels.length && !(e.matches("button") && e.textContent)).map(e => e.outerHTML)`
