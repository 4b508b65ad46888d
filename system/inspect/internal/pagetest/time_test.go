//go:build browser

package pagetest

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/internal/testkit/browser"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

// at waits until both the game and the timeline are at a frame.
func (u *user) at(frame uint64) {
	u.t.Helper()
	u.Until(fmt.Sprint("frame ", frame), func() bool { return u.game.frame() == frame })
	u.Await(fmt.Sprintf(`document.querySelector("#frame").textContent.replaceAll(",", "") === "%d"`, frame))
}

func TestAskingWhoChangedAField(t *testing.T) {
	u := open(t)
	u.choose("Hero")
	u.click("Watch Health.Points")
	u.ClickOn("#view-watches label", "Pause on change")
	u.awaitRequests("/watches", 3)

	u.game.give("Hero", Poison{Dose: 7})
	u.See("#reason", "Poisoning")
	frame := u.game.frame()
	u.See("#view-watches tbody tr", "Poisoning in OnUpdate100 → 93")
	u.See(named("Health.Points, from 93 to 100"), "")
	u.at(frame)
	u.Keep("inspector-paused-on-change")

	// A change's frame leads back to it.
	u.click("Step forward")
	u.at(frame + 1)
	u.click(fmt.Sprint("Go to frame ", frame))
	u.at(frame)

	u.click("Stop watching Health.Points")
	u.See("#view-watches", "Nothing is watched")
}

func TestGoingBack(t *testing.T) {
	u := open(t)
	u.choose("Hero")
	u.Await(`(t => t.max - t.min > 20)(document.querySelector("#timeline"))`)
	u.game.give("Hero", Poison{Dose: 7}, transform.At(-4, 2, 0))
	u.awaitFrames(5)

	u.Press("Space")
	u.See("#mode", "Paused")
	present := u.game.frame()
	u.Type(".")
	u.at(present + 1)
	u.Type(",,")
	u.at(present - 1)

	u.view("Differences")
	age := of[Age](u.game, "Hero").Frames
	u.See("#view-differences tr", fmt.Sprintf("HeroAge.Frames%d%d", age-1, age))
	u.ClickOn("#view-differences button", "Pin")

	const picture = `document.querySelector("#picture").toDataURL()`
	u.awaitRequests("/picture?", 2)
	u.Do("window.late = " + picture)
	line := u.Find("#timeline", "")
	x, y := line.At(0.9, 0.5)
	u.Drag(x, y, line.X-5, y)
	u.at(browser.Eval[uint64](u.Tab, `Number(document.querySelector("#timeline").min)`))
	assert.InDelta(t, 100, of[Health](u.game, "Hero").Points, 0)
	u.reads("Health.Points", 100)
	u.See("#view-differences tr", "HeroHealth.Points93100")
	u.Await("window.late !== " + picture)

	// Play goes on from there, into a future with no poison.
	u.Type("]")
	u.reads("Speed", 2)
	u.click("Resume")
	u.Until("play passes the old present", func() bool { return u.game.frame() > present+5 })
	assert.InDelta(t, 100, of[Health](u.game, "Hero").Points, 0)

	u.click("Keep a history")
	u.See("#view-differences", "There is no history")
	u.See("#timeline:disabled", "")
}

func TestSeeingTheFrame(t *testing.T) {
	u := open(t)
	u.See("#view-systems tr:has(.plot)", "Ageing1")
	assert.Regexp(t, `(?s)BeforeUpdate.*Ticker.*\bUpdate.*Ageing.*Poisoning.*AfterUpdate.*Curse.*listeners only.*Medic`,
		browser.Eval[string](u.Tab, `document.querySelector("#view-systems").innerText`))
	u.click("Run Ageing")
	u.awaitWorld("the system is off", func(w *world.World) bool { return !w.SystemEnabled(w.System("Ageing")) })
	u.Press("Space")
	u.awaitWorld("the system is on", func(w *world.World) bool { return w.SystemEnabled(w.System("Ageing")) })

	u.view("Memory")
	u.See("#view-memory tr", "Health316 B48 B")

	u.view("Events")
	u.See("#view-events tr", "Ticker in OnBeforeUpdatenobody")
	u.write("Filter events", "-tick")
	u.See("#view-events", "No events yet")
	u.awaitRequests("filter=-tick", 1)
	u.game.give("Hero", Poison{Dose: 7})
	u.See("#view-events tr", "hero.hurt7Poisoning in OnUpdateMedic")

	u.game.give("Imp", Cursed{})
	u.See("#tab-errors", "1")
	u.view("Errors")
	u.ClickOn("#view-errors summary", "the curse strikes Imp")
	u.See("#view-errors pre", "pagetest.strike")
	u.Miss("#view-errors pre", "debug.Stack")
	u.Keep("inspector-stack")
	u.ClickOn("#view-errors button", "Clear")
	u.See("#view-errors", "No errors")
}
