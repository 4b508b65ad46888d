package world

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/renderer"
)

// devices is the part of [Input] that lasts from frame to frame.
type devices struct {
	held      keys
	taken     keys // down too, but kept from the game
	cursor    mgl64.Vec2
	hasCursor bool

	captured, fullscreen bool

	pads    []padState // by Index
	fingers []finger   // oldest first
}

// set makes d a copy of from, in the memory of d.
func (d *devices) set(from *devices) {
	pads, fingers := append(d.pads[:0], from.pads...), append(d.fingers[:0], from.fingers...)
	*d = *from
	d.pads, d.fingers = pads, fingers
}

// reviewPads has the next frame work out again which controls are down.
func (d *devices) reviewPads() {
	for i := range d.pads {
		d.pads[i].changed.add(renderer.PadLeftStickUp) // Any control has them all looked at again.
	}
}

func (d *devices) equal(o *devices) bool {
	return d.held == o.held && d.taken == o.taken && d.cursor == o.cursor && d.hasCursor == o.hasCursor && d.captured == o.captured &&
		d.fullscreen == o.fullscreen && slices.Equal(d.pads, o.pads) && slices.Equal(d.fingers, o.fingers)
}

// part sets the state of the real devices aside, before something else changes the input.
func (in *Input) part() {
	if !in.parted {
		in.real.set(&in.devices)
		in.parted = true
	}
}

// rejoin returns to the state of the real devices. That is no press, release or motion.
func (in *Input) rejoin() {
	if in.parted {
		in.set(&in.real)
		in.parted = false
	}
}
