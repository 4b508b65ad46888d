//go:build !js

package browser

import "fmt"

// Box is where an element lies in the page, in points.
type Box struct{ X, Y, Width, Height float64 }

// At returns the place so far across and down the box, each from 0 to 1.
func (b Box) At(across, down float64) (x, y float64) {
	return b.X + b.Width*across, b.Y + b.Height*down
}

// shown is an expression for the first element that is on show, matches a CSS selector, and has a text within it.
func shown(selector, text string) string {
	return fmt.Sprintf(`[...document.querySelectorAll(%q)].find(e => e.checkVisibility() && e.textContent.includes(%q))`, selector, text)
}

// See waits until an element is on show that matches a CSS selector and has the text within it.
func (t *Tab) See(selector, text string) {
	t.tb.Helper()
	t.Await(shown(selector, text))
}

// Miss waits until there is no such element as [Tab.See] waits for.
func (t *Tab) Miss(selector, text string) {
	t.tb.Helper()
	t.Await("!" + shown(selector, text))
}

// Find waits as [Tab.See] does, and scrolls to the element. It returns when that lies still and the mouse can reach its middle.
func (t *Tab) Find(selector, text string) Box {
	t.tb.Helper()
	var box *Box
	t.Until(fmt.Sprintf("%s with %q, within reach", selector, text), func() bool {
		before := box
		box = Eval[*Box](t, `(e => {
			if (!e) return null;
			e.scrollIntoView({block: "nearest"});
			const box = e.getBoundingClientRect();
			return e.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2)) ? box : null;
		})(`+shown(selector, text)+`)`)
		return box != nil && before != nil && *box == *before
	})
	return *box
}

// ClickOn clicks the middle of what [Tab.Find] finds.
func (t *Tab) ClickOn(selector, text string) {
	t.tb.Helper()
	t.Click(t.Find(selector, text).At(0.5, 0.5))
}
