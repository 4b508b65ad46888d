package ui

import (
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/ui/internal/probe"
	"github.com/orrery-ecs/orrery/world"
)

// Find returns the widget that shows and has this label, name or tag, or else the zero Entity.
// Of several it prefers a control, and then the topmost.
func Find(w *world.World, which string) entity.Entity {
	if n := laidOut(w, "Find").called(which); n != nil {
		return n.e
	}
	return entity.Entity{}
}

// Bounds returns where a widget is, in screen points, or false if it does not show. One that is scrolled
// out of view has a place all the same. Like [Find], it lays out all widgets as they now are.
func Bounds(w *world.World, e entity.Entity) (bounds image.Rectangle, ok bool) {
	n := find(laidOut(w, "Bounds").nodes, e.ID())
	if n == nil || n.e != e {
		return bounds, false
	}
	round := func(x float64) int { return int(math.Round(x)) }
	return image.Rect(round(n.box.x), round(n.box.y), round(n.box.x+n.box.w), round(n.box.y+n.box.h)), true
}

func laidOut(w *world.World, caller string) *tree {
	in, err := world.Service[*input](w)
	if err != nil {
		panic("ui: " + caller + " needs the plugin; mount it with w.Use(ui.Plugin())")
	}
	if in.layOut(); in.begun { // The caller is between two events, and may have removed what a hand holds.
		in.dropStaleGestures()
	}
	return in.tree
}

func isCalled(e entity.Entity, which string) bool {
	w := widgetOf(e)
	return w != nil && which != "" && (w.label() == which || isNamed(e, which))
}

func isNamed(e entity.Entity, which string) bool { return e.Name() == which || e.HasTag(which) }

func (t *tree) called(which string) (best *node) {
	for _, n := range slices.Backward(t.nodes) {
		if (best == nil || n.isControl && !best.isControl) && isCalled(n.e, which) {
			best = n
		}
	}
	return best
}

// reach is a [probe.Reach].
func (s *input) reach(which string) (probe.Target, error) {
	s.layOut()
	t := s.tree
	n := t.called(which)
	switch {
	case n == nil || !n.isControl:
		return probe.Target{}, fmt.Errorf("no control that shows is called %q; there are %q", which, t.labels())
	case n.disabled:
		return probe.Target{}, fmt.Errorf("%q is disabled", which)
	case !t.isLive(n):
		return probe.Target{}, fmt.Errorf("%q is under a modal panel or a pushed scene", which)
	}
	t.reveal(n)
	target := probe.Target{Entity: n.e, Middle: n.box.within(n.clip).middle()}
	if t.at(target.Middle) != n {
		return probe.Target{}, fmt.Errorf("%q is covered by another widget, or off the screen", which)
	}
	if slider, ok := n.widget.(*Slider); ok {
		left, right := slider.travel(t, n)
		target.Knob = func(value float64) mgl64.Vec2 {
			return mgl64.Vec2{left + (right-left)*slider.shareOf(value), target.Middle[1]}
		}
	}
	return target, nil
}

func (t *tree) labels() (labels []string) {
	for _, n := range t.live {
		if n.isControl {
			labels = append(labels, n.widget.label())
		}
	}
	return labels
}
