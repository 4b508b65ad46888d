package paint

import "github.com/orrery-ecs/orrery/internal/gfx/device"

// stream is a buffer whose items are worked out anew in each frame, and uploaded
// only if they differ from those that it holds.
type stream[T comparable] struct {
	device device.Device
	buffer device.Buffer
	// count is the number of items added since restart.
	count int

	items []T // what the buffer holds, unless stale
	stale bool
}

func newStream[T comparable](dev device.Device, kind device.BufferKind) stream[T] {
	return stream[T]{device: dev, buffer: dev.NewBuffer(kind)}
}

func (s *stream[T]) free() { s.device.FreeBuffer(s.buffer) }

func (s *stream[T]) restart() { s.count = 0 }

func (s *stream[T]) add(item *T) {
	switch {
	case s.count == len(s.items):
		s.items, s.stale = append(s.items, *item), true
	case s.stale || s.items[s.count] != *item:
		s.items[s.count], s.stale = *item, true
	}
	s.count++
}

// send makes the buffer start with the items, of which there is at least one.
func (s *stream[T]) send() {
	if s.stale {
		s.items, s.stale = s.items[:s.count], false
		s.device.WriteBuffer(s.buffer, bytesOf(s.items))
	}
}
