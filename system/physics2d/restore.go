package physics2d

import (
	"github.com/jakecoffman/cp/v2"

	"github.com/orrery-ecs/orrery/world"
)

// putBack is called in every load and rewind, once the memory is set.
func (s *Space) putBack(c carry) {
	s.carry = carry{}
	rewinding := s.system.World().Rewinding()
	if s.rewound = s.rewound || rewinding; s.exact == nil {
		return
	}
	if !rewinding {
		if err := c.check(); err != nil {
			s.system.Report(world.LevelError, "physics2d.save", "the save's state of WithExactRewind is damaged, so bodies settle anew: %w", err)
			return
		}
	}
	s.carry = c
}

// catchUp takes up a load or a rewind. A load starts a new engine, so that what follows
// depends on the save alone. To the engine a rewind is only so many edits.
func (s *Space) catchUp() {
	if !s.memory.loaded && !s.rewound {
		return
	}
	if s.memory.loaded {
		s.restart()
	}
	for _, p := range s.touching {
		s.endPair(p)
	}
	s.touching = emptied(s.touching)
	for _, p := range s.memory.touching {
		s.addPair(p.key())
	}
	if s.exact == nil {
		s.leaveFuture()
	}
	s.memory.loaded, s.rewound = false, false
}

// leaveFuture has the engine forget what its last step did to bodies that touch nothing now.
// For the others that is the best guess: if their contacts began cold, a stack would sink
// under frequent rollbacks.
func (s *Space) leaveFuture() {
	for _, n := range s.moving {
		n.touched = 0
	}
	for _, p := range s.touching {
		if a, b := s.shapeOf(p.A), s.shapeOf(p.B); a != nil && b != nil && !p.SensorA && !p.SensorB {
			ownerOfShape(a).touched, ownerOfShape(b).touched = s.steps, s.steps
		}
	}
	for _, n := range s.moving {
		if n.touched == 0 && n.body != nil {
			cp.BodyUpdatePosition(n.body, 0) // drops the move that was to part it from another
		}
	}
}
