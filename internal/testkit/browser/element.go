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

// ClickOn clicks the middle of what [Tab.Find] finds. If the page moves it away at the last
// moment, nothing else gets that click, and it tries again. So it does if the browser drops the
// click, as it may before it has painted a new page.
func (t *Tab) ClickOn(selector, text string) {
	t.tb.Helper()
	t.Until(fmt.Sprintf("a click on %s with %q", selector, text), func() bool {
		x, y := t.Find(selector, text).At(0.5, 0.5)
		t.Do(`const wanted = ` + shown(selector, text) + `;
			const guard = window.clickGuard = Object.assign(new AbortController(), {arrived: false, missed: false});
			for (const kind of ["pointerdown", "mousedown", "click"]) addEventListener(kind, event => {
				guard.arrived ||= kind === "pointerdown";
				guard.missed ||= event.isTrusted && !wanted?.contains(event.target);
				if (!guard.missed) return;
				event.preventDefault();
				event.stopImmediatePropagation();
			}, {capture: true, signal: guard.signal});`)
		t.Click(x, y)
		return Eval[bool](t, `(guard => (guard?.abort(), !guard || guard.arrived && !guard.missed))(window.clickGuard)`)
	})
}
