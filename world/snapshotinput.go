package world

import (
	"slices"

	"github.com/orrery-ecs/orrery/renderer"
)

// inputMoment is the input of a moment. Moments share it while it does not change.
type inputMoment struct {
	devices  devices
	deadZone float64
	recent   []recent // that of the frame first, if it had any
	users    int
}

// inputShelf shares and recycles those of one world.
type inputShelf struct {
	last *inputMoment // the shelf is one of its users
	free []*inputMoment
}

// take returns the input as it is now, for one more user.
func (s *inputShelf) take(in *Input, members []*member) *inputMoment {
	if len(s.free) == 0 {
		s.free = append(s.free, new(inputMoment))
	}
	top := len(s.free) - 1
	now := s.free[top]
	now.devices.set(&in.devices)
	now.deadZone, now.recent = in.deadZone, now.recent[:0]
	now.takeRecent(wholeFrame, &in.frame)
	for i, m := range members {
		now.takeRecent(int32(i), &m.unseen)
	}
	if s.last == nil || !s.last.equal(now) {
		s.free = s.free[:top]
		s.release(s.last)
		s.last, now.users = now, 1
	}
	s.last.users++
	return s.last
}

func (s *inputShelf) release(im *inputMoment) {
	if im == nil {
		return
	}
	if im.users--; im.users == 0 {
		s.free = append(s.free, im)
	}
}

func (im *inputMoment) equal(o *inputMoment) bool {
	return im.deadZone == o.deadZone && im.devices.equal(&o.devices) &&
		slices.EqualFunc(im.recent, o.recent, func(a, b recent) bool { return a.from == b.from && a.to == b.to && a.equal(&b.changes) })
}

func (im *inputMoment) bytes() int {
	bytes := sizeOf[inputMoment]() + im.devices.extraBytes() + cap(im.recent)*sizeOf[recent]()
	for i := range im.recent {
		bytes += cap(im.recent[i].notes) * sizeOf[renderer.Event]()
	}
	return bytes
}

func (d *devices) extraBytes() int {
	return cap(d.pads)*sizeOf[padState]() + cap(d.fingers)*sizeOf[finger]()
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

func (im *inputMoment) takeRecent(place int32, c *changes) {
	if c.isEmpty() {
		return
	}
	n := len(im.recent)
	if n > 0 && place > 0 && im.recent[n-1].to == place && im.recent[n-1].equal(c) {
		im.recent[n-1].to++
		return
	}
	im.recent = slices.Grow(im.recent, 1)[:n+1]
	im.recent[n].set(c)
	im.recent[n].from, im.recent[n].to = place, place+1
}
