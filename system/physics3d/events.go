package physics3d

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/eventbus"
	"github.com/orrery-ecs/orrery/system/physics3d/internal/solid"
)

// These are emitted after each step, so a listener may do anything: first what ended and then
// what began, each in the order of the IDs. A sensor notices every collider that it touches, a
// floor too, but not its own ancestors and descendants. Two that are both [transform.Static]
// never touch. A [Character] that crosses a sensor within one step overlaps it for that step.
//
// Each beginning has one end, when the two are 5 mm apart. It also comes, after the next
// step, if a side is destroyed or deactivated or loses its collider, so an ID in it may
// be dead. An overlap does not begin if an earlier listener has done that to a side.
// A load or a rewind emits nothing.
var (
	OverlapBegan = eventbus.NewTopic[Overlap]("physics3d.overlapBegan")
	OverlapEnded = eventbus.NewTopic[Overlap]("physics3d.overlapEnded")
)

// Overlap is a collider inside a sensor. Two sensors have an Overlap each.
type Overlap struct{ Sensor, Other entity.ID }

// parting is how far apart two must be for their overlap to end.
const parting = 0.005

// findOverlaps returns all that there are now, in order. Each has a side that is awake, so it searches from those.
func (s *Space) findOverlaps() []overlapKey {
	if s.sensors == 0 {
		return nil
	}
	now := s.overlapping[:0]
	for _, p := range s.awake {
		c := &p.collider
		if !p.placed || !c.Sensor && s.stillSensors == 0 {
			continue
		}
		tags := sensorTags(maskOrAll(c.Mask))
		if c.Sensor {
			tags |= solidTags(maskOrAll(c.Mask))
		}
		bounds := p.bounds()
		bounds = bounds.Grown(parting)
		s.ids = s.index.Near(s.ids[:0], &bounds, tags)
		for _, id := range s.ids {
			other := s.parts[id]
			if other == p || !c.touches(&other.collider) {
				continue
			}
			if c.Sensor {
				now = s.sense(now, p, other)
			}
			if other.collider.Sensor && other.awake == 0 {
				now = s.sense(now, other, p)
			}
		}
	}
	for i := range s.dashes {
		now = s.appendCrossed(now, &s.dashes[i])
	}
	slices.SortFunc(now, overlapKey.compare)
	s.overlapping = slices.Compact(now)
	return s.overlapping
}

// dash is a character's move that is long enough to cross a sensor.
type dash struct {
	part *part
	from solid.Pill
	way  mgl64.Vec3
}

// appendCrossed appends an overlap for each sensor that a dash has entered, though it may have left again.
func (s *Space) appendCrossed(now []overlapKey, d *dash) []overlapKey {
	e, own := d.part.entity, &d.part.collider
	s.found = s.candidates(s.found[:0], d.from.Bounds().Swept(d.way), Filter{Mask: own.Mask, Sensors: true, Except: e})
	for _, p := range s.found {
		key := overlapKey{uint64(p.entity.ID()), uint64(e.ID())}
		if !p.collider.Sensor || !own.touches(&p.collider) || isBelow(e, p.entity) || s.lasts(key) {
			continue
		}
		if _, entered := p.shape.Cast(d.from, d.way, 1); entered {
			now = append(now, key)
		}
	}
	return now
}

// lasts reports whether an overlap has begun and not ended.
func (s *Space) lasts(key overlapKey) bool {
	_, found := slices.BinarySearchFunc(s.memory.overlaps, key, overlapKey.compare)
	return found
}

// sense appends the overlap of a sensor and another part, if they have one.
func (s *Space) sense(now []overlapKey, sensor, other *part) []overlapKey {
	key, margin := overlapKey{uint64(sensor.entity.ID()), uint64(other.entity.ID())}, contact
	if s.lasts(key) {
		margin = parting
	}
	a, b := sensor, other
	if key.Sensor > key.Other { // Two sensors must agree to the last bit.
		a, b = b, a
	}
	if solid.Overlap(&a.shape, &b.shape, margin) && !isBelow(a.entity, b.entity) && !isBelow(b.entity, a.entity) {
		return append(now, key)
	}
	return now
}

func (k overlapKey) compare(to overlapKey) int {
	return cmp.Or(cmp.Compare(k.Sensor, to.Sensor), cmp.Compare(k.Other, to.Other))
}

func (k overlapKey) event() Overlap { return Overlap{entity.ID(k.Sensor), entity.ID(k.Other)} }

// announce emits how now differs from the memory, which it brings up to date. A listener may remove the
// system, which announces the end of all that has begun.
func (s *Space) announce(now []overlapKey) {
	m, changes := &s.memory, s.changes[:0]
	s.changes = nil
	s.announcements++
	turn := s.announcements
	changes = appendMissing(changes, m.overlaps, now)
	ended := len(changes)
	changes = appendMissing(changes, now, m.overlaps)
	m.overlaps = appendMissing(m.overlaps[:0], m.overlaps, changes[:ended])
	for _, key := range changes[:ended] {
		OverlapEnded.Emit(s.system.Events(), key.event())
	}
	for _, key := range changes[ended:] {
		o := key.event()
		if s.announcements == turn && s.members.Has(s.world.Entity(o.Sensor)) && s.members.Has(s.world.Entity(o.Other)) {
			at, _ := slices.BinarySearchFunc(m.overlaps, key, overlapKey.compare)
			m.overlaps = slices.Insert(m.overlaps, at, key)
			OverlapBegan.Emit(s.system.Events(), o)
		}
	}
	s.changes = changes
}

// appendMissing appends those of a that are not in b. Both are in order.
func appendMissing(to, a, b []overlapKey) []overlapKey {
	for _, key := range a {
		for len(b) > 0 && b[0].compare(key) < 0 {
			b = b[1:]
		}
		if len(b) == 0 || b[0] != key {
			to = append(to, key)
		}
	}
	return to
}
