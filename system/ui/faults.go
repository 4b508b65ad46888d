package ui

import (
	"cmp"
	"math"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/internal/fault"
	"github.com/orrery-ecs/orrery/world"
)

// faults reports what cannot be shown, once for each entity and field, however often a rewind leads
// through it. Reports wait for the end of a pass, since their listeners may change the world.
type faults struct {
	told    fault.Once[flaw]
	waiting []flaw
}

type flaw struct {
	entity       entity.Entity
	field, cause string
}

func (f *faults) note(e entity.Entity, field, cause string) {
	if news := (flaw{e, field, cause}); f.told.IsNews(news) {
		f.waiting = append(f.waiting, news)
	}
}

func (f *faults) report(w *world.World) {
	waiting := f.waiting
	f.waiting = nil
	for _, news := range waiting {
		w.Report(world.LevelError, "ui.widget", "the %s of entity %v: %s", news.field, news.entity, news.cause)
	}
}

func finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

// longest is far beyond any screen, and keeps sums finite.
const longest = 1 << 20

// length returns a number of points, or 0 for one that is bad.
func (t *tree) length(n *node, field string, points float64) float64 {
	if !(points >= 0) || !finite(points) {
		t.faults.note(n.e, field, "it must be a finite number, 0 or more")
		return 0
	}
	return min(points, longest)
}

func (t *tree) lengthOr(n *node, field string, points *float64, otherwise float64) float64 {
	if points == nil {
		return otherwise
	}
	return t.length(n, field, *points)
}

// share clamps to between 0 and 1.
func (t *tree) share(n *node, field string, x float64) float64 {
	if math.IsNaN(x) {
		t.faults.note(n.e, field, "it is NaN")
		return 0
	}
	return min(max(x, 0), 1)
}

func (t *tree) textSize(n *node, field string, points float64) float64 {
	if !(points >= 0 && points <= 512) {
		t.faults.note(n.e, field, "it must be from 0 to 512")
		return 0
	}
	return points
}

// color returns c, or otherwise for the zero Color and for one that a renderer would refuse.
func (t *tree) color(n *node, field string, c, otherwise renderer.Color) renderer.Color {
	const brightest = 16
	if !(max(c.R, -c.R, c.G, -c.G, c.B, -c.B) <= brightest) {
		t.faults.note(n.e, field, "its parts must be from 0 to 1 (renderer.Hex takes bytes)")
		return otherwise
	}
	return cmp.Or(c, otherwise)
}

func (t *tree) font(n *node, field string, f renderer.Font) renderer.Font {
	if f > renderer.FontMono {
		t.faults.note(n.e, field, "it must be one of the constants of renderer.Font")
		return renderer.FontRegular
	}
	return f
}

func (t *tree) anchor(n *node, a renderer.Anchor) renderer.Anchor {
	if !finite(a.Position.Len()+a.Offset.Len()) || a.Align > renderer.BottomRight || a.Space > renderer.WorldSpace {
		t.faults.note(n.e, "Panel.Anchor", "it needs finite numbers, and a known Align and Space")
		return renderer.Anchor{}
	}
	return a
}
