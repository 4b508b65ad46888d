package world

import (
	"math/rand/v2"
	"reflect"
	"slices"

	"github.com/orrery-ecs/orrery/internal/core/bridge"
	"github.com/orrery-ecs/orrery/internal/core/clock"
	"github.com/orrery-ecs/orrery/renderer"
)

// moment is the world's own part of a snapshot. A history has one for each frame, so it is small.
type moment struct {
	r      *rewinder
	clock  clock.Clock
	source rand.PCG
	posts  ownPosts

	cast     *cast
	disabled []int32 // places in the cast

	devices  devices
	deadZone float64
	recent   []recent // that of the frame first, if it had any
}

// recent is input that some systems, side by side in the cast, have yet to see in a fixed step.
type recent struct {
	changes
	from, to int32
}

// wholeFrame is the place of a recent that is no system's, but the last frame's.
const wholeFrame = -1

func (c *changes) isEmpty() bool { return len(c.notes) == 0 && c.equal(&changes{}) }

func (c *changes) equal(o *changes) bool {
	return c.pressed == o.pressed && c.released == o.released && c.motion == o.motion && c.wheel == o.wheel && slices.Equal(c.notes, o.notes)
}

// set makes c a copy of from, in the memory of c.
func (c *changes) set(from *changes) {
	notes := append(c.notes[:0], from.notes...)
	*c = *from
	c.notes = notes
}

func (mo *moment) Take() {
	w := mo.r.w
	now := mo.r.currentCast()
	mo.clock, mo.source, mo.cast, mo.deadZone = w.clock, *w.source, now.cast, w.input.deadZone
	mo.posts.Take(w.hub)
	mo.devices.set(&w.input.devices)
	mo.disabled, mo.recent = mo.disabled[:0], mo.recent[:0]
	mo.takeRecent(wholeFrame, &w.input.frame)
	for i, m := range now.members {
		if mo.takeRecent(int32(i), &m.unseen); m.disabled {
			mo.disabled = append(mo.disabled, int32(i))
		}
	}
}

func (mo *moment) takeRecent(place int32, c *changes) {
	if c.isEmpty() {
		return
	}
	n := len(mo.recent)
	if n > 0 && place > 0 && mo.recent[n-1].to == place && mo.recent[n-1].equal(c) {
		mo.recent[n-1].to++
		return
	}
	mo.recent = slices.Grow(mo.recent, 1)[:n+1]
	mo.recent[n].set(c)
	mo.recent[n].from, mo.recent[n].to = place, place+1
}

func (mo *moment) Put() {
	w, in := mo.r.w, &mo.r.w.input
	w.clock, *w.source = mo.clock, mo.source
	mo.posts.Put(w.hub)
	in.part()
	if in.set(&mo.devices); in.deadZone != mo.deadZone {
		in.deadZone = mo.deadZone
		in.real.reviewPads()
	}
	in.frame = in.frame.emptied()
	members := mo.r.fitted.members
	for _, m := range members {
		if m != nil {
			m.disabled, m.unseen = false, m.unseen.emptied()
		}
	}
	for _, i := range mo.disabled {
		if members[i] != nil {
			members[i].disabled = true
		}
	}
	for k := range mo.recent {
		saved := &mo.recent[k]
		if saved.from == wholeFrame {
			in.frame.set(&saved.changes)
			continue
		}
		for _, m := range members[saved.from:saved.to] {
			if m != nil {
				m.unseen.set(&saved.changes)
			}
		}
	}
}

func (mo *moment) Posts() int { return mo.posts.Len() }

func (mo *moment) Payload(i int) reflect.Value {
	_, payload := mo.posts.At(i)
	return payload
}

func sizeOf[T any]() int { return int(reflect.TypeFor[T]().Size()) }

func (d *devices) extraBytes() int {
	return cap(d.pads)*sizeOf[padState]() + cap(d.fingers)*sizeOf[finger]()
}

func (mo *moment) Bytes(earlier bridge.Moment) int {
	const aPost = 64 // without its payload
	bytes := sizeOf[moment]() + 4*cap(mo.disabled) + mo.devices.extraBytes() + cap(mo.recent)*sizeOf[recent]()
	for i := range mo.recent {
		bytes += cap(mo.recent[i].notes) * sizeOf[renderer.Event]()
	}
	for i := range mo.Posts() {
		bytes += aPost + int(mo.Payload(i).Type().Size())
	}
	if other, _ := earlier.(*moment); other == nil || other.cast != mo.cast {
		bytes += len(mo.cast.roles) * sizeOf[role]()
	}
	return bytes
}
