package world

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/orrery-ecs/orrery/internal/core/bridge"
	"github.com/orrery-ecs/orrery/renderer"
)

// This file gives a moment as bytes, for a checksum, and as text, for a diff. What a program has
// mounted is in no checksum, so that a server agrees with a client that draws. Nor is the
// input of the last frame, which no later one sees.

type encoding []byte

func (e encoding) uints(values ...uint64) encoding {
	for _, v := range values {
		e = binary.LittleEndian.AppendUint64(e, v)
	}
	return e
}

func (e encoding) floats(values ...float64) encoding {
	for _, v := range values {
		e = e.uints(math.Float64bits(v + 0)) // -0 becomes 0, since moments share input that compares equal
	}
	return e
}

func (e encoding) bools(values ...bool) encoding {
	for _, v := range values {
		if e = append(e, 0); v {
			e[len(e)-1] = 1
		}
	}
	return e
}

func (e encoding) text(s string) encoding { return append(e.uints(uint64(len(s))), s...) }

func (mo *moment) Append(buf []byte, part bridge.Part) []byte {
	e := encoding(buf)
	switch c := &mo.clock; part {
	case bridge.Clock:
		e = e.floats(c.Step, c.Scale, c.Elapsed, c.Pending, c.PendingPaused).uints(c.Frame, c.Dropped).bools(c.Paused, c.SingleStep)
	case bridge.Rand:
		e, _ = mo.source.AppendBinary(e) // it cannot fail
	case bridge.Scenes:
		for _, scene := range mo.cast.scenes {
			e = e.text(scene.name)
		}
	case bridge.Systems:
		e = e.text(mo.cast.summary)
		for _, i := range mo.disabled {
			e = e.text(mo.cast.roles[i].settings.Name)
		}
	case bridge.Input:
		e = mo.appendInput(e)
	case bridge.Posts:
		for i := range mo.posts.Len() {
			name, _ := mo.posts.At(i)
			e = e.text(name)
		}
	}
	return e
}

func (p *padState) isUnused() bool { return !p.connected && p.held == keys{} }

// taken adds nothing for no keys, so that a game without an interceptor keeps its checksums.
func (e encoding) taken(k keys) encoding {
	if k == (keys{}) {
		return e
	}
	return append(e, 't').uints(k[:]...)
}

func (mo *moment) appendInput(e encoding) encoding {
	d := &mo.devices
	e = e.uints(d.held[:]...).floats(d.cursor[0], d.cursor[1], mo.deadZone).bools(d.hasCursor, d.captured, d.fullscreen).taken(d.taken)
	for i := range d.pads {
		if p := &d.pads[i]; !p.isUnused() {
			e = append(e, 'p', p.index).text(p.name).floats(p.raw[:]...).uints(p.held[:]...).taken(p.taken)
		}
	}
	for _, f := range d.fingers {
		e = append(e, 'f', f.index).floats(f.place[:]...)
	}
	for i := range mo.recent {
		c := &mo.recent[i]
		seen := slices.ContainsFunc(mo.recent[:i], func(o recent) bool { return o.from != wholeFrame && o.equal(&c.changes) })
		if c.from == wholeFrame || seen {
			continue
		}
		e = append(e, 'u').uints(c.pressed[:]...).uints(c.released[:]...).floats(c.motion[0], c.motion[1], c.wheel[0], c.wheel[1])
		for _, ev := range c.notes {
			e = append(e, 'n', byte(ev.Kind), byte(ev.Key), ev.Index).floats(ev.X, ev.Y).text(ev.Text)
		}
	}
	return e
}

// description is text by the name of a field.
type description map[string]string

func (d description) add(field string, value any) { d[field] = fmt.Sprint(value) }

func (mo *moment) Describe(part bridge.Part) map[string]string {
	d := description{}
	switch c := &mo.clock; part {
	case bridge.Clock:
		for field, value := range map[string]any{
			"Frame": c.Frame, "Elapsed": c.Elapsed, "FixedStep": c.Step, "TimeScale": c.Scale, "Paused": c.Paused,
			"SingleStep": c.SingleStep, "DroppedSteps": c.Dropped, "Pending": c.Pending, "PendingPaused": c.PendingPaused,
		} {
			d.add(field, value)
		}
	case bridge.Rand:
		d[""] = fmt.Sprintf("%x", mo.Append(nil, part)[len("pcg:"):])
	case bridge.Scenes:
		for i, scene := range mo.cast.scenes {
			d[fmt.Sprintf("[%d]", i)] = scene.name
		}
	case bridge.Systems:
		mo.describeSystems(d)
	case bridge.Input:
		mo.describeInput(d)
	case bridge.Posts:
		for i := range mo.posts.Len() {
			d[fmt.Sprintf("[%d]", i)], _ = mo.posts.At(i)
		}
	}
	return d
}

func (mo *moment) describeSystems(d description) {
	var names []string
	for i := range mo.cast.roles {
		role := &mo.cast.roles[i]
		name := role.settings.Name
		names, d[name] = append(names, name), role.describe()
		if slices.Contains(mo.disabled, int32(i)) {
			d[name] += ", disabled"
		}
	}
	d[""] = strings.Join(names, ", ")
}

func (k *keys) list() (list []renderer.Key) {
	for key := range 64 * len(k) {
		if k.has(renderer.Key(key)) {
			list = append(list, renderer.Key(key))
		}
	}
	return list
}

func (mo *moment) describeInput(d description) {
	dev := &mo.devices
	d.add("Held", dev.held.list())
	d.add("Taken", dev.taken.list())
	d.add("Cursor", dev.cursor)
	d.add("HasCursor", dev.hasCursor)
	d.add("CursorCaptured", dev.captured)
	d.add("Fullscreen", dev.fullscreen)
	d.add("DeadZone", mo.deadZone)
	d.add("Touches", dev.fingers)
	for i := range dev.pads {
		if p := &dev.pads[i]; !p.isUnused() {
			d[fmt.Sprintf("Pads[%d]", i)] = fmt.Sprintf("%q, held %v, at %v", p.name, p.held.list(), p.raw)
			d.add(fmt.Sprintf("Pads[%d].Taken", i), p.taken.list())
		}
	}
	for _, c := range mo.recent {
		if c.from == wholeFrame {
			continue
		}
		text := fmt.Sprintf("pressed %v, released %v, motion %v, wheel %v, events %v", c.pressed.list(), c.released.list(), c.motion, c.wheel, c.notes)
		for i := c.from; i < c.to; i++ {
			d[fmt.Sprintf("Unseen[%q]", mo.cast.roles[i].settings.Name)] = text
		}
	}
}
