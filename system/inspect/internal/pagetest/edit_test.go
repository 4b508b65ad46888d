//go:build browser

package pagetest

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/testkit/browser"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

// hero waits until something holds of a component of the hero.
func hero[T any](u *user, what string, holds func(T) bool) {
	u.t.Helper()
	u.awaitWorld(what, func(w *world.World) bool {
		value := entity.Get[T](w.Find("Hero"))
		return value != nil && holds(*value)
	})
}

func TestEditingValues(t *testing.T) {
	u := open(t)
	u.choose("Hero")
	editNumbers(t, u)
	editOtherValues(t, u)
	editAPair(u)
	editALongList(u)
}

func editNumbers(t *testing.T, u *user) {
	u.enter("Health.Points", "42.5")
	hero(u, "a typed number", func(h Health) bool { return h.Points == 42.5 })
	u.Press("ArrowUp", browser.Shift)
	hero(u, "a stepped number", func(h Health) bool { return h.Points == 43.5 })

	u.enter("Health.Lives", "300")
	u.See(`[data-path="Health.Lives"] [role=alert]`, "300")
	u.awaitRequests("/entities/", 2)
	u.reads("Health.Lives", 300)
	assert.EqualValues(t, 3, of[Health](u.game, "Hero").Lives)
	u.Keep("inspector-refusal")
	u.Press("Escape")
	u.reads("Health.Lives", 3)
	u.Miss("#editor [role=alert]", "300")

	// A drag is one step of undo.
	x, y := u.Find(named("Transform.Position y"), "").At(0.5, 0.5)
	u.Drag(x, y, x+100, y)
	hero(u, "a dragged number", func(at transform.Transform) bool { return at.Position == mgl64.Vec3{-4, 2, 0} })
	u.Press("KeyZ", browser.Control)
	hero(u, "the drag undone", func(at transform.Transform) bool { return at.Position.Y() == 0 })
	u.Press("KeyZ", browser.Control, browser.Shift)
	hero(u, "the drag redone", func(at transform.Transform) bool { return at.Position.Y() == 2 })

	u.enter("Transform.Rotation z", "90")
	hero(u, "a quarter turn", func(at transform.Transform) bool { return math.Abs(at.Right().Y()-1) < 1e-9 })

	u.click("Pack.Serial")
	u.Press("ArrowUp")
	hero(u, "all 64 bits", func(p Pack) bool { return p.Serial == 1<<63+2 })

	// The game changes this one in every frame.
	u.write("Age.Frames", "-9000")
	u.awaitRequests("/entities/", 3)
	u.Type("00")
	u.reads("Age.Frames", -900000)
	u.Press("Enter")
	hero(u, "what was typed into a live field", func(a Age) bool { return a.Frames < -800000 })
}

func editOtherValues(t *testing.T, u *user) {
	u.enter("Pack.Motto", "Hold fast")
	u.click("Pack.Open")
	hero(u, "a string and a bool", func(p Pack) bool { return p.Motto == "Hold fast" && p.Open })

	u.game.calls <- func(w *world.World) { entity.Get[Pack](w.Find("Hero")).Motto = "Hold\r\nfast" }
	u.reads("Pack.Motto", "Hold␍⏎fast")
	u.click("Pack.Motto")
	u.Press("End")
	u.Press("Enter", browser.Shift)
	u.Type("now")
	u.Press("Enter")
	hero(u, "a string of several lines", func(p Pack) bool { return p.Motto == "Hold\r\nfast\nnow" })

	// In a box with a draft, undo is the browser's, and leaves the last edit alone.
	u.click("Add a tag")
	u.Type("x")
	u.Press("KeyZ", browser.Control)
	u.click("Delete Pack.Stops[0]")
	u.reads("Pack.Stops[0]", 7)
	assert.Equal(t, "Hold\r\nfast\nnow", of[Pack](u.game, "Hero").Motto)

	u.click("Add to Pack.Stops")
	hero(u, "a list", func(p Pack) bool { return slices.Equal(p.Stops, []int{7, 0}) })
	u.ClickOn("button[aria-expanded=false]", "Coins")
	u.enter("New key of Pack.Coins", "gold")
	hero(u, "a map", func(p Pack) bool { _, ok := p.Coins["gold"]; return ok })

	u.click("Mesh.Shape")
	u.Type("sph")
	u.Press("Enter")
	hero(u, "an enum", func(m render.Mesh) bool { return m.Shape == renderer.Sphere })
	u.ClickOn("button[aria-expanded=false]", "Material")
	u.enter("Mesh.Material.Color", "#ff0000")
	hero(u, "a colour", func(m render.Mesh) bool { return m.Material.Color == renderer.Hex(0xff0000) })

	// The picker is a window of the browser's own, so these are the events that it sends. A pick is one step of undo.
	u.reads("Mesh.Material.Color picker", "#ff0000")
	u.Do(`const picker = document.querySelector('` + named("Mesh.Material.Color picker") + `');
		for (picker.value of ["#008000", "#00ff00"]) picker.dispatchEvent(new Event("input"));
		picker.dispatchEvent(new Event("change"));`)
	u.reads("Mesh.Material.Color", "#00ff00")
	u.click("Undo")
	hero(u, "a pick undone", func(m render.Mesh) bool { return m.Material.Color == renderer.Hex(0xff0000) })

	u.click("Change Pack.Friend")
	u.enter("Pack.Friend", "Nobody")
	u.See(`[data-path="Pack.Friend"] [role=alert]`, "Nobody")
	u.enter("Pack.Friend", "Imp")
	u.ClickOn(`[data-path="Pack.Friend"] .link`, "Imp")
	u.edits("Imp")
	u.See(selectedRow, "Imp")
	assert.Equal(t, "Imp", ask(u.game, func(w *world.World) string { return w.Entity(entity.Get[Pack](w.Find("Hero")).Friend).Name() }))
}

func editALongList(u *user) {
	u.game.give("Imp", Pack{Stops: make([]int, 250)})
	u.ClickOn("#editor button[aria-expanded=false]", "250 items")
	u.ClickOn(`[data-path="Pack.Stops"] button`, "More")
	u.enter("Pack.Stops[18]", "9")
	u.Until("an item of a later page", func() bool { return of[Pack](u.game, "Imp").Stops[18] == 9 })
}

func editAPair(u *user) {
	likes := func(much float64) func(*world.World) bool {
		return func(w *world.World) bool {
			for target, pair := range entity.Targets[Likes](w.Find("Imp")) {
				return target.Name() == "Crate" && pair.Much == much
			}
			return false
		}
	}
	u.write("Add a relation", "Likes")
	u.enter("Its target", "Crate")
	u.awaitWorld("a new pair", likes(0))
	u.ClickOn(`[data-path$=".Much"] input`, "")
	u.Type("3")
	u.Press("Enter")
	u.awaitWorld("the value of a pair", likes(3))
}

func TestEditingEntities(t *testing.T) {
	u := open(t)
	count := func(n int) {
		t.Helper()
		u.awaitWorld("the count of entities", func(w *world.World) bool { return w.EntityCount() == n })
	}

	u.click("Spawn an entity")
	u.enter("Name", "Hero")
	u.See("#editor [role=alert]", "Hero")
	u.enter("Name", "Squire")
	u.enter("Add a component", "Health")
	u.reads("Health.Points", 100)
	u.enter("Add a tag", "ally")
	u.See(selectedRow, "ally")
	u.click("Change Parent")
	u.enter("Parent", "Ogre")
	u.awaitWorld("a parent", func(w *world.World) bool { return w.Find("Squire").Parent() == w.Find("Ogre") })
	u.click("Remove the tag ally")
	u.awaitWorld("no tag", func(w *world.World) bool { return !w.Find("Squire").HasTag("ally") })

	u.See(selectedRow+`[aria-level="2"]`, "Squire")
	x, from := u.Find(row, "Imp").At(0.5, 0.5)
	_, to := u.Find(row, "Crate").At(0.5, 0.5)
	u.Drag(x, from, x, to)
	u.awaitWorld("a parent by dragging", func(w *world.World) bool { return w.Find("Imp").Parent() == w.Find("Crate") })
	u.edits("Imp")

	u.choose("Ogre")
	u.Type("c")
	u.See("dialog textarea", `"Squire"`)
	u.Send("Browser.grantPermissions", browser.Params{"permissions": []string{"clipboardReadWrite", "clipboardSanitizedWrite"}})
	u.ClickOn("dialog button", "Copy")
	u.See("dialog", "Copied")
	assert.Contains(t, browser.Eval[string](u.Tab, "navigator.clipboard.readText()"), `"Ogre"`)
	downloads := t.TempDir()
	u.Send("Browser.setDownloadBehavior", browser.Params{"behavior": "allow", "downloadPath": downloads})
	u.ClickOn("dialog button", "Download")
	text := browser.Eval[string](u.Tab, `document.querySelector("dialog textarea").value`)
	u.Until("the download", func() bool {
		file, _ := os.ReadFile(filepath.Join(downloads, "scene.json")) // It is not there at first.
		return string(file) == text
	})
	u.Press("Escape")
	u.Miss("dialog", "")

	u.click("Clone")
	count(9)
	u.Miss(selectedRow, ask(u.game, func(w *world.World) string { return w.Find("Ogre").ID().String() }))
	u.choose("Hero")
	u.Press("Delete")
	count(7)
	u.See("#editor", "Nothing is selected")
	u.click("Undo")
	count(9)
	u.edits("Hero")
	assert.EqualValues(t, 3, of[Health](u.game, "Hero").Lives)
}
