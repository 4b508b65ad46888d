package mock

import (
	"fmt"
	"math"
	"slices"

	"github.com/orrery-ecs/orrery/renderer"
)

// Pad is a gamepad in a test's hands. What is done with it arrives at the next Poll.
type Pad struct {
	r     *Renderer
	index uint8
}

// PlugPad plugs in a gamepad. It takes the lowest index that no other from PlugPad has.
func (r *Renderer) PlugPad(name string) *Pad {
	in := &r.input
	if !slices.Contains(in.pads, nil) {
		in.pads = append(in.pads, nil)
	}
	index := slices.Index(in.pads, nil)
	if index > math.MaxUint8 {
		panic("mock: PlugPad has no index left; unplug a pad first")
	}
	in.pads[index] = &Pad{r, uint8(index)}
	r.Send(renderer.Event{Kind: renderer.PadConnected, Index: uint8(index), Text: name})
	return in.pads[index]
}

// Unplug takes the pad away. Using it after that panics.
func (p *Pad) Unplug() {
	p.send(renderer.Event{Kind: renderer.PadDisconnected})
	p.r.input.pads[p.index] = nil
}

// Press sets controls to 1.
func (p *Pad) Press(controls ...renderer.Key) {
	for _, control := range controls {
		p.Set(control, 1)
	}
}

// Release sets controls to 0.
func (p *Pad) Release(controls ...renderer.Key) {
	for _, control := range controls {
		p.Set(control, 0)
	}
}

// Set gives a control, such as [renderer.PadRightTrigger], a value from 0 to 1.
func (p *Pad) Set(control renderer.Key, value float64) {
	if control < renderer.PadSouth || control > renderer.PadRightStickRight {
		panic(fmt.Sprintf("mock: a gamepad has no %v; pass one of its controls, such as renderer.PadSouth", control))
	}
	if !(value >= 0 && value <= 1) {
		panic(fmt.Sprintf("mock: %v got the value %v; pass one from 0 to 1", control, value))
	}
	p.send(renderer.Event{Kind: renderer.PadChanged, Key: control, X: value})
}

// Tilt leans [renderer.PadLeftStick] or [renderer.PadRightStick]. x and y go from -1 to 1,
// to the right and down, as on the screen.
func (p *Pad) Tilt(stick renderer.Key, x, y float64) {
	if stick != renderer.PadLeftStick && stick != renderer.PadRightStick {
		panic(fmt.Sprintf("mock: Tilt got %v; pass renderer.PadLeftStick or renderer.PadRightStick", stick))
	}
	up := renderer.PadLeftStickUp
	if stick == renderer.PadRightStick {
		up = renderer.PadRightStickUp
	}
	for way, value := range [...]float64{-y, y, -x, x} {
		p.Set(up+renderer.Key(way), max(value, 0))
	}
}

func (p *Pad) send(e renderer.Event) {
	if p.r.input.pads[p.index] != p {
		panic("mock: the gamepad was unplugged; get another from PlugPad")
	}
	e.Index = p.index
	p.r.Send(e)
}
