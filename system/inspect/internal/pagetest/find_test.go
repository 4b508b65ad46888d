//go:build browser

package pagetest

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/internal/testkit/browser"
	"github.com/orrery-ecs/orrery/world"
)

func TestFindingAnEntity(t *testing.T) {
	u := open(t)

	u.Type("/sword")
	u.Press("Enter")
	u.edits("Sword")

	u.write("Search entities", "#enemy")
	u.See("#tree", "2 matches")
	u.Type(" Health.Points<10")
	u.See("#tree", "1 match")
	u.See(row, "Imp")

	u.write("Search entities", "has:Helth")
	u.See("#search-refusal", "Health")

	// With the search gone, the tree opens to the selection, and the arrows walk it.
	u.Press("Escape")
	u.See(selectedRow+`[aria-level="2"]`, "Sword")
	u.Press("Escape")
	u.Press("ArrowLeft")
	u.edits("Hero")
	u.Press("ArrowLeft")
	u.Miss(row, "Sword")

	// The crate stands in the middle of the picture.
	x, y := u.Find("#picture", "").At(0.5, 0.5)
	u.Click(x, y)
	u.See(selectedRow, "Crate")
	u.See("#mark", "")
	mark := browser.Eval[browser.Box](u.Tab, `document.querySelector("#mark").getBoundingClientRect()`)
	assert.True(t, mark.X < x && x < mark.X+mark.Width && mark.Y < y && y < mark.Y+mark.Height, "the mark %v is around %v, %v", mark, x, y)
	assert.Less(t, mark.Width, u.Find("#picture", "").Width/3)
}

func TestTheTreeOfALargeWorldHoldsOnlyWhatIsInView(t *testing.T) {
	u := open(t, func(w *world.World) {
		for i := range 100_000 {
			assert.NoError(t, w.Spawn(Health{}).SetName(fmt.Sprint("Ant", i)))
		}
	})
	u.See("#tree", "100,006 entities")

	u.Type("e")
	u.Press("End")
	u.edits("Ant99999")
	u.Press("ArrowUp")
	u.edits("Ant99998")

	u.enter("Search entities", "Ant54321")
	u.edits("Ant54321")
	u.write("Search entities", "")
	u.See(row, "Ant54320")
	u.Await(`(r => r.contains(document.elementFromPoint(50, r.getBoundingClientRect().y + 5)))(document.querySelector("` + selectedRow + `"))`)
	assert.Less(t, browser.Eval[int](u.Tab, `document.querySelectorAll("`+row+`").length`), 120)
}

func TestAskingWhyAnEntityIsNotInASystem(t *testing.T) {
	u := open(t)
	u.choose("Ogre")
	u.Type("yageing")
	u.See("#view-in-systems summary:has([aria-label=no])", "Frozen")
	u.Miss("#view-in-systems summary", "Poisoning")

	u.view("Components")
	u.click("Remove Frozen")
	u.view("In systems")
	u.See("#view-in-systems summary:has([aria-label=yes])", "Ageing")
	u.Until("the ogre ages", func() bool { return of[Age](u.game, "Ogre").Frames > 0 })
}
