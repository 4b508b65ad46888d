package world

import (
	"github.com/orrery-ecs/orrery/internal/core/bridge"
	"github.com/orrery-ecs/orrery/renderer"
)

// leap is the state of the devices that a frame began with, if the frame before had not left that.
type leap struct {
	w       *World
	devices *devices // kept for reuse
	taken   bool
}

func (r *rewinder) NewLeap() bridge.Leap { return &leap{w: r.w} }

func (l *leap) Take() {
	in := &l.w.input
	from := &in.devices
	if in.parted && !l.w.simulating {
		from = &in.real
	}
	if l.taken = l.w.leapt || !in.equal(from); !l.taken {
		return
	}
	if l.devices == nil {
		l.devices = new(devices)
	}
	l.devices.set(from)
}

func (l *leap) Bytes() int {
	if l.devices == nil {
		return sizeOf[leap]()
	}
	return sizeOf[leap]() + sizeOf[devices]() + l.devices.extraBytes()
}

func (l *leap) Repeat(dt float64, input []renderer.Event) error {
	w := l.w
	defer func(outer bool) {
		w.repeating = outer
		w.chooseSenders()
	}(w.repeating)
	w.repeating = true
	if w.leapt = l.taken; l.taken {
		w.input.part()
		w.input.set(l.devices)
	}
	return w.Simulate(dt, input...)
}
