package ui

import (
	"cmp"
	"math"
	"strconv"
	"strings"
)

// Slider is the component for choosing a number. The player's moving it emits [Changed].
type Slider struct {
	// Label is shown with the value: a percentage if the range is 0 to 1. With no label, neither is.
	Label string
	Value float64
	// Min and Max are the range. If both are 0 it is 0 to 1; other equal ones leave no choice, and disable it.
	Min, Max float64
	// Step is what values go by, from Min. At 0 a drag gives any value, and a key a twentieth of the range.
	// From 1 up it counts things: a Max of 0 then means none, and one of 1 is no percentage.
	Step     float64
	Disabled bool
}

func (s *Slider) label() string  { return s.Label }
func (s *Slider) disabled() bool { return s.Disabled || !s.hasRange() }

func (s *Slider) counts() bool { return s.Step >= 1 }

func (s *Slider) span() (from, to float64) {
	if s.Min == 0 && s.Max == 0 && !s.counts() {
		return 0, 1
	}
	return s.Min, s.Max
}

func (s *Slider) isSound() bool {
	from, to := s.span()
	return from <= to && finite(to-from) && s.Step >= 0 && finite(s.Step)
}

func (s *Slider) hasRange() bool {
	from, to := s.span()
	return s.isSound() && from < to
}

// shown is the value within the range.
func (s *Slider) shown() float64 {
	from, to := s.span()
	if !s.isSound() {
		return 0
	} else if math.IsNaN(s.Value) {
		return from
	}
	return min(max(s.Value, from), to)
}

// shareOf is how far along the track a value lies.
func (s *Slider) shareOf(value float64) float64 {
	if !s.hasRange() {
		return 0
	}
	from, to := s.span()
	return (value - from) / (to - from)
}

// set moves to the allowed value that is nearest, and reports whether that is a change. Both ends are allowed.
func (s *Slider) set(value float64) bool {
	from, to := s.span()
	if s.Step > 0 {
		if stepped := from + math.Round((value-from)/s.Step)*s.Step; math.Abs(stepped-value) < to-value {
			value = stepped
		} else {
			value = to
		}
	}
	// Three steps of 0.1 are to be 0.3, and three back 0.
	if scale := math.Pow(10, 12-math.Ceil(math.Log10(to-from))); scale >= 1 && finite(value*scale) {
		value = math.Round(value*scale) / scale
	}
	old := s.Value
	s.Value = min(max(value, from), to) + 0 // never -0
	return s.Value != old
}

func (s *Slider) nudge(way float64) bool {
	from, to := s.span()
	value := s.shown() + way*cmp.Or(s.Step, (to-from)/20)
	if s.Step > 0 && way < 0 { // The last step may be a short one.
		value = from + (math.Ceil((s.shown()-from)/s.Step-1e-9)-1)*s.Step
	}
	return s.set(value)
}

func (s *Slider) dragTo(t *tree, n *node, x float64) bool {
	from, to := s.span()
	left, right := s.travel(t, n)
	return s.set(from + (to-from)*(x-left)/(right-left))
}

// travel is where the middle of the knob is at either end.
func (*Slider) travel(t *tree, n *node) (left, right float64) {
	x, _ := t.look.inset()
	x += t.look.ems(0.5)
	return n.box.x + x, max(n.box.x+n.box.w-x, n.box.x+x+1)
}

// reading is a number as a slider shows it.
type reading struct {
	value    float64
	decimals int
	percent  bool
}

func (s *Slider) reading(value float64) reading {
	from, to := s.span()
	if !s.isSound() {
		return reading{}
	}
	r, step := reading{value: value, percent: from == 0 && to == 1 && !s.counts()}, s.Step
	switch {
	case r.percent:
		r.value, step = 100*value, cmp.Or(100*step, 1)
	case from == to:
		step = cmp.Or(math.Abs(from), 1)
	case step == 0:
		step = math.Pow(10, math.Floor(math.Log10((to-from)/20)))
	}
	for ; r.decimals < 6 && (step < 0.5 || math.Abs(step-math.Round(step)) > 1e-6); step *= 10 {
		r.decimals++
	}
	return r
}

func (r reading) String() string {
	text := strconv.FormatFloat(r.value, 'f', r.decimals, 64)
	if strings.Trim(text, "-0.") == "" {
		text = strings.TrimPrefix(text, "-")
	}
	if r.percent {
		return text + "%"
	}
	return text
}

// readingRoom is the width for any value with the gap before it, so that a drag moves nothing else.
func (s *Slider) readingRoom(t *tree) float64 {
	from, to := s.span()
	width := func(value float64) float64 { return t.ruler.size(t.ruler.spell(s.reading(value)), t.look.style, 0).w }
	return max(width(from), width(to)) + t.look.ems(1)
}

func (s *Slider) widths(t *tree, n *node) (least, natural float64) {
	if !s.isSound() {
		t.faults.note(n.e, "Slider", "Min must be no more than Max, and Step 0 or more")
	} else if math.IsNaN(s.Value) {
		t.faults.note(n.e, "Slider.Value", "it is NaN")
	}
	x, _ := t.look.inset()
	least = max(t.ruler.size(s.Label, t.look.style, 0).w+s.readingRoom(t), t.look.ems(5)) + 2*x
	return least, max(least, t.look.ems(14))
}

// heading is the height of the line above the track.
func (s *Slider) heading(t *tree, n *node) float64 {
	if s.Label == "" {
		return 0
	}
	x, _ := t.look.inset()
	return t.ruler.size(s.Label, t.look.style, max(n.box.w-2*x-s.readingRoom(t), 1)).h
}

func (s *Slider) height(t *tree, n *node) float64 {
	_, y := t.look.inset()
	return s.heading(t, n) + t.line() + 2*y
}

func (s *Slider) paint(c *canvas, n *node) {
	t, l := c.tree, c.look
	c.face(n, n.box, l.control)
	x, _ := l.inset()
	heading := s.heading(t, n)
	inside := n.box.centred(n.box.w-2*x, heading+t.line())
	if s.Label != "" {
		line, color := rect{inside.x, inside.y - 2, inside.w, heading}, l.textOn(l.control)
		c.text(n, line.without(0, s.readingRoom(t)), s.Label, ink{style: l.style, color: color})
		c.text(n, line, t.ruler.spell(s.reading(s.shown())), ink{style: l.style, color: color.Lerp(l.control, 0.25), align: End})
		heading += 2
	}
	lane := rect{inside.x, inside.y + heading, inside.w, t.line()}
	left, right := s.travel(t, n)
	at, size := math.Round(left+(right-left)*s.shareOf(s.shown())), l.ems(1)
	c.gauge(n, lane.centred(lane.w, l.ems(0.33)), (at-lane.x)/max(lane.w, 1), l.well(), l.accent)
	c.rect(n, rect{at, lane.y, 0, lane.h}.centred(size, size), fill{color: l.text, radius: size / 2})
}
