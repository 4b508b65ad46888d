package render

import "github.com/orrery-ecs/orrery/world"

// spent disposes of what the renderer holds: at once, or for a simulated frame at the next flush.
type spent[H any] struct {
	world   *world.World
	dispose func(H)
	waiting []H
}

func (s *spent[H]) add(h H) {
	if s.world.Simulating() {
		s.waiting = append(s.waiting, h)
	} else {
		s.dispose(h)
	}
}

func (s *spent[H]) flush() {
	for _, h := range s.waiting {
		s.dispose(h)
	}
	clear(s.waiting)
	s.waiting = s.waiting[:0]
}
