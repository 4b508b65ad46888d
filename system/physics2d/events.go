package physics2d

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/jakecoffman/cp/v2"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/eventbus"
)

// These are emitted after each step, so a listener may do anything: first what ended
// and then what began, each in the order of the IDs. They name the entities that have
// the colliders. Two static colliders never touch.
//
// Each beginning has one end, when the two are 5 mm apart. It also comes, after the next
// step, if a side is destroyed or deactivated or loses its collider, so an ID in it may
// be dead. A touch does not begin if an earlier listener has done that to a side.
// A load or a rewind emits nothing.
var (
	ContactBegan = eventbus.NewTopic[Contact]("physics2d.contactBegan")
	ContactEnded = eventbus.NewTopic[Contact]("physics2d.contactEnded")
	OverlapBegan = eventbus.NewTopic[Overlap]("physics2d.overlapBegan")
	OverlapEnded = eventbus.NewTopic[Overlap]("physics2d.overlapEnded")
)

// Contact is a touch of two solid colliders. [ContactEnded] gives only A and B.
type Contact struct {
	// A is the lower of the two IDs.
	A, B entity.ID
	// Point is where they met, and Normal the unit vector from A toward B.
	Point, Normal mgl64.Vec2
	// Impulse is how hard they met, in kg·m/s. It is 0 if neither is dynamic.
	Impulse float64
}

// Overlap is a collider inside a sensor. Two sensors have an Overlap each.
type Overlap struct{ Sensor, Other entity.ID }

// pairKey names a touch by entities, so that it outlasts the engine's shapes.
type pairKey struct {
	A, B             entity.ID
	SensorA, SensorB bool
}

func (k pairKey) compare(to pairKey) int {
	return cmp.Or(cmp.Compare(k.A, to.A), cmp.Compare(k.B, to.B))
}

type pair struct {
	// step is the last in which the two touched.
	step uint64
	over bool
	pairKey
	// points holds the contact of a bounce for the engine.
	points []cp.Contact
}

// beginning is a pair that is new in this step.
type beginning struct {
	*pair
	contact Contact
	arbiter *cp.Arbiter
}

// touch notes that two shapes touch in this step.
func (s *Space) touch(arb *cp.Arbiter) *pair {
	p, _ := arb.UserData.(*pair)
	if p == nil || p.over {
		p = s.meet(arb)
		arb.UserData = p
	}
	p.step = s.steps
	return p
}

func (s *Space) meet(arb *cp.Arbiter) *pair {
	a, b := arb.Shapes()
	set := arb.ContactPointSet()
	if nodeOf(a).entity.ID() > nodeOf(b).entity.ID() {
		a, b, set.Normal = b, a, set.Normal.Neg()
	}
	unstick(a, b)
	key := pairKey{nodeOf(a).entity.ID(), nodeOf(b).entity.ID(), a.Sensor(), b.Sensor()}
	if p := s.pairs[key]; p != nil {
		return p
	}
	contact := Contact{A: key.A, B: key.B, Normal: fromCP(set.Normal)}
	for _, at := range set.Points[:set.Count] {
		contact.Point = contact.Point.Add(fromCP(at.PointA.Add(at.PointB)).Mul(0.5 / float64(set.Count)))
	}
	p := s.addPair(key)
	s.began = append(s.began, beginning{p, contact, arb})
	return p
}

func (s *Space) addPair(key pairKey) *pair {
	p := &pair{pairKey: key}
	s.pairs[key], s.touching = p, append(s.touching, p)
	return p
}

func (s *Space) endPair(p *pair) {
	p.over = true
	delete(s.pairs, p.pairKey)
}

// announce emits the events of a step.
func (s *Space) announce() {
	ended, began := s.ended[:0], s.began
	s.ended, s.began = nil, nil // a listener may remove the system, which announces too
	s.touching = slices.DeleteFunc(s.touching, func(p *pair) bool {
		if p.step != s.steps && !p.over && !s.lingers(p.pairKey) {
			s.endPair(p)
			ended = append(ended, p.pairKey)
		}
		return p.over
	})
	for i := range began {
		began[i].contact.Impulse = began[i].arbiter.TotalImpulse().Length()
		began[i].over = true // until it has been announced
	}
	slices.SortFunc(ended, pairKey.compare)
	slices.SortFunc(began, func(a, b beginning) int { return a.compare(b.pairKey) })

	s.memory.remove(ended)
	for _, key := range ended {
		s.emit(key, Contact{A: key.A, B: key.B}, ContactEnded, OverlapEnded)
	}
	for i := range began {
		if b := &began[i]; s.collides(s.system.World().Entity(b.A)) && s.collides(s.system.World().Entity(b.B)) {
			b.over = false
			s.emit(b.pairKey, b.contact, ContactBegan, OverlapBegan)
		} else {
			s.endPair(b.pair)
		}
	}
	s.memory.add(began)
	s.ended, s.began = ended, emptied(began)
}

// lingers reports whether a pair that the engine found apart is so by less than the
// slop. Otherwise a box put exactly on a floor would begin, end and begin to touch it.
func (s *Space) lingers(key pairKey) bool {
	a, b := s.shapeOf(key.A), s.shapeOf(key.B)
	return a != nil && b != nil && a.Sensor() == key.SensorA && b.Sensor() == key.SensorB &&
		a.Body() != b.Body() && !a.Filter.Reject(b.Filter) &&
		(a.Body().GetType() != cp.BODY_STATIC || b.Body().GetType() != cp.BODY_STATIC) &&
		(grazes(a, b) || grazes(b, a))
}

func (s *Space) shapeOf(id entity.ID) *cp.Shape {
	if n := s.nodeFor(s.system.World().Entity(id)); n != nil && n.entity.Alive() {
		return n.shape
	}
	return nil
}

func (s *Space) collides(e entity.Entity) bool {
	return s.system.Entities().Has(e) && s.colliders.Get(e) != nil
}

func (s *Space) emit(key pairKey, contact Contact, contacts eventbus.Topic[Contact], overlaps eventbus.Topic[Overlap]) {
	bus := s.system.Events()
	if key.SensorA {
		overlaps.Emit(bus, Overlap{key.A, key.B})
	}
	if key.SensorB {
		overlaps.Emit(bus, Overlap{key.B, key.A})
	}
	if !key.SensorA && !key.SensorB {
		contacts.Emit(bus, contact)
	}
}
