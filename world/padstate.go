package world

import (
	"math"

	"github.com/orrery-ecs/orrery/renderer"
)

const (
	defaultDeadZone = 0.2
	pressAt         = 0.5
	releaseBelow    = 0.4

	firstControl, lastControl = renderer.PadSouth, renderer.PadRightStickRight
)

type padState struct {
	index     uint8
	connected bool
	name      string
	raw       [lastControl - firstControl + 1]float64
	held      keys
	taken     keys // kept from the game, whether held or only stirred
	changed   keys // since held was worked out
}

func isControl(key renderer.Key) bool { return key >= firstControl && key <= lastControl }

func (p *padState) value(key renderer.Key, deadZone float64) float64 {
	switch {
	case !isControl(key):
		return 0
	case key < renderer.PadLeftStickUp:
		return p.raw[key-firstControl]
	}
	way := (key - renderer.PadLeftStickUp) % 4
	stick := p.raw[key-way-firstControl:] // up, down, left, right
	length := math.Hypot(stick[1]-stick[0], stick[3]-stick[2])
	if length <= deadZone {
		return 0
	}
	share := max(stick[way]-stick[way^1], 0) / length
	return share * (min(length, 1) - deadZone) / (1 - deadZone)
}

// shown is the value that the game sees.
func (p *padState) shown(key renderer.Key, deadZone float64) float64 {
	if p.taken.has(key) {
		return 0
	}
	return p.value(key, deadZone)
}

// shows reports whether the game sees a control down.
func (p *padState) shows(key renderer.Key) bool { return p.held.has(key) && !p.taken.has(key) }

func (in *Input) applyPad(ev renderer.Event) {
	for len(in.pads) <= int(ev.Index) {
		in.pads = append(in.pads, padState{index: uint8(len(in.pads))})
	}
	switch p := &in.pads[ev.Index]; {
	case ev.Kind == renderer.PadDisconnected:
		in.unplug(p)
	case ev.Kind == renderer.PadConnected:
		in.unplug(p)
		in.plug(p, ev.Text)
	case isControl(ev.Key):
		if !p.connected {
			in.plug(p, "")
		}
		if p.changed.has(ev.Key) { // A press and its release may come in one frame.
			in.settle(p)
		}
		p.changed.add(ev.Key)
		p.raw[ev.Key-firstControl] = 0
		if ev.X > 0 {
			p.raw[ev.Key-firstControl] = min(ev.X, 1)
		}
	}
}

func (in *Input) plug(p *padState, name string) {
	p.connected, p.name = true, name
	in.note(renderer.Event{Kind: renderer.PadConnected, Index: p.index})
}

func (in *Input) unplug(p *padState) {
	if p.connected {
		in.releasePad(p)
		p.connected, p.name = false, ""
		in.note(renderer.Event{Kind: renderer.PadDisconnected, Index: p.index})
	}
}

func (in *Input) releasePad(p *padState) {
	in.settle(p)
	clear(p.raw[:])
	p.changed.add(firstControl) // Any control has them all looked at again.
	in.settle(p)
}

// settle presses and releases controls by their values. That waits for a frame's events,
// since a stick is in no real place between those of its four ways.
func (in *Input) settle(p *padState) {
	if p.changed == (keys{}) {
		return
	}
	p.changed = keys{}
	for key := firstControl; key <= lastControl; key++ {
		value, held := p.value(key, in.deadZone), p.held.has(key)
		switch {
		case !held && value >= pressAt:
			in.pressControl(p, key)
		case held && value < releaseBelow:
			in.releaseControl(p, key)
		case !held && value > 0 && !p.taken.has(key):
			if in.offer(renderer.Event{Kind: renderer.PadChanged, Key: key, Index: p.index, X: value}) {
				p.taken.add(key)
			}
		}
		if value == 0 {
			p.taken.remove(key)
		}
	}
}

func (in *Input) pressControl(p *padState, key renderer.Key) {
	down := renderer.Event{Kind: renderer.KeyDown, Key: key, Index: p.index}
	taken := in.offer(down)
	if p.held.add(key); taken {
		p.taken.add(key)
		return
	}
	p.taken.remove(key)
	in.note(down)
	in.press(key)
}

func (in *Input) releaseControl(p *padState, key renderer.Key) {
	up := renderer.Event{Kind: renderer.KeyUp, Key: key, Index: p.index}
	in.offer(up)
	if p.held.remove(key); p.taken.has(key) {
		return
	}
	if in.note(up); !in.anyPadHolds(key) {
		in.release(key)
	}
}

func (in *Input) anyPadHolds(key renderer.Key) bool {
	for i := range in.pads {
		if in.pads[i].shows(key) {
			return true
		}
	}
	return false
}
