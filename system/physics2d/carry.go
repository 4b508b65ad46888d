package physics2d

import (
	"cmp"
	"errors"
	"fmt"
	"hash/fnv"
	"slices"

	"github.com/jakecoffman/cp/v2"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/internal/kept"
	"github.com/orrery-ecs/orrery/system/physics2d/internal/warm"
	"github.com/orrery-ecs/orrery/system/transform"
)

const carryName = "physics2d.Exact"

// carry is what an exact step hands to the next, beside the components and the memory.
// Only a step changes it, so a query leaves no trace.
//
// It is part of the format of a save, with the three types in it. They are frozen, and hold
// no live type.
type carry struct {
	// Step is how long the last step was, or 0 if there has been none.
	Step float64
	// Impulses are in the order of the IDs.
	Impulses []carriedImpulse
	// Bodies has the dynamic ones that touched something or were pushed.
	Bodies []carriedBody
	Halted []haltedBody
}

// carriedImpulse is that of one point of a contact.
type carriedImpulse struct {
	A, B            uint64
	Corners         uint64
	Normal, Tangent float64
}

func (j *carriedImpulse) sides() sides { return sides{entity.ID(j.A), entity.ID(j.B)} }

type carriedBody struct {
	ID      uint64
	Force   [2]float64
	Torque  float64
	Touched bool
}

// haltedBody has become unstable, and is left out while its components have that fingerprint.
type haltedBody struct {
	ID          uint64
	Fingerprint uint64
}

func (s *Space) gatherCarry() (c carry, needed bool) {
	c = carry{s.carry.Step, kept.List(s.carry.Impulses), kept.List(s.carry.Bodies), kept.List(s.carry.Halted)}
	return c, c.Step != 0
}

// check fails for what no step can have left. An impulse may be any number, in an explosion.
func (c *carry) check() error {
	if c.Step < 0 || !sane(c.Step) || c.Step != 0 && !sane(1/c.Step) {
		return fmt.Errorf("its last step took %v seconds", c.Step)
	}
	if !slices.IsSortedFunc(c.Impulses, func(a, b carriedImpulse) int { return a.sides().compare(b.sides()) }) ||
		!slices.IsSortedFunc(c.Halted, func(a, b haltedBody) int { return cmp.Compare(a.ID, b.ID) }) {
		return errors.New("it is not in the order of the IDs")
	}
	for _, b := range c.Bodies {
		if err := cmp.Or(checkVector("a force", b.Force), within("a torque", b.Torque, -huge)); err != nil {
			return err
		}
	}
	return nil
}

// recall gives the nodes what the last step left for them, and forgets the halted
// bodies that have been edited.
func (s *Space) recall() {
	for _, n := range s.moving {
		n.pushed, n.touched = push{}, 0
	}
	w := s.system.World()
	for _, b := range s.carry.Bodies {
		if n := s.nodeFor(w.Entity(entity.ID(b.ID))); n != nil {
			if n.pushed = (push{toCP(b.Force), b.Torque}); b.Touched {
				n.touched = s.steps - 1
			}
		}
	}
	s.carry.Halted = slices.DeleteFunc(s.carry.Halted, func(h haltedBody) bool {
		e := w.Entity(entity.ID(h.ID))
		return !s.system.Entities().Has(e) || s.fingerprint(e) != h.Fingerprint
	})
}

// warmUp gives a contact its impulses among the earlier ones, and returns those that follow.
func warmUp(arb *cp.Arbiter, of sides, earlier []carriedImpulse) []carriedImpulse {
	for ; len(earlier) > 0; earlier = earlier[1:] {
		switch j := &earlier[0]; of.compare(j.sides()) {
		case -1:
			return earlier
		case 0:
			if sane(j.Normal) && sane(j.Tangent) {
				warm.Set(arb, warm.Point{Corners: j.Corners, Normal: j.Normal, Tangent: j.Tangent})
			}
		}
	}
	return nil
}

// remember fills the carry, once the contacts are solved.
func (s *Space) remember(dt float64) {
	c := &s.carry
	c.Step, c.Impulses, c.Bodies = dt, c.Impulses[:0], c.Bodies[:0]
	for _, contact := range s.exact.solved {
		for i := range contact.Count() {
			if p := warm.Get(contact.Arbiter, i); p.Normal != 0 {
				c.Impulses = append(c.Impulses, carriedImpulse{uint64(contact.A), uint64(contact.B), p.Corners, p.Normal, p.Tangent})
			}
		}
	}
	for _, n := range s.moving {
		if touched := n.touched == s.steps; n.spec.Value().Kind == Dynamic && (touched || n.pushed != push{}) {
			c.Bodies = append(c.Bodies, carriedBody{uint64(n.entity.ID()), fromCP(n.pushed.force), n.pushed.torque, touched})
		}
	}
}

// halt has an exact space leave e out until it is edited, also after a load or a rewind.
func (s *Space) halt(e entity.Entity) {
	if s.exact != nil {
		i, _ := s.findHalted(e)
		s.carry.Halted = slices.Insert(s.carry.Halted, i, haltedBody{uint64(e.ID()), s.fingerprint(e)})
	}
}

func (s *Space) findHalted(e entity.Entity) (int, bool) {
	return slices.BinarySearchFunc(s.carry.Halted, uint64(e.ID()), func(h haltedBody, id uint64) int { return cmp.Compare(h.ID, id) })
}

func (s *Space) isHalted(e entity.Entity) bool {
	i, found := s.findHalted(e)
	return found && s.carry.Halted[i].Fingerprint == s.fingerprint(e)
}

func (s *Space) fingerprint(e entity.Entity) uint64 {
	sum := fnv.New64a()
	fmt.Fprint(sum, s.bodies.Get(e), s.colliders.Get(e), [16]float64(transform.WorldMatrix(e)))
	return sum.Sum64()
}
