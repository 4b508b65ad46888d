package physics2d

import (
	"math"
	"slices"

	"github.com/jakecoffman/cp/v2"

	"github.com/orrery-ecs/orrery/system/physics2d/internal/broad"
)

// The engine goes over all of a body's shapes whenever one is added, weighed or removed.
// So it is told of no more than fewShapes; a body with more is weighed here.
const fewShapes = 64

// engineWeighs reports whether the engine has a list of the shapes on n's body.
func (n *node) engineWeighs() bool { return !n.crowded && n.body.GetType() == cp.BODY_DYNAMIC }

func ownerOfShape(shape *cp.Shape) *node { return shape.Body().UserData.(*node) }

// addShape gives n its shape, on the given body.
func (s *Space) addShape(n *node, body *cp.Body, form outline) {
	// Each setting of a shape goes over its body's contacts, which the next step finds anew.
	body.EachArbiter((*cp.Arbiter).Unthread)
	n.shape = n.collider.Value().shape(body, form)
	n.shape.UserData = n
	n.leaf = s.index.Add(n.shape)

	owner := ownerOfShape(n.shape)
	owner.leaves = append(owner.leaves, n.leaf)
	if owner.crowded = owner.crowded || len(owner.leaves) > fewShapes; owner.engineWeighs() {
		body.AddShape(n.shape)
	}
	s.unweighed = append(s.unweighed, owner)
}

// reindex takes up that n's body has been put elsewhere.
func (s *Space) reindex(n *node) {
	for _, leaf := range n.leaves {
		s.index.Moved(leaf)
	}
}

func (s *Space) dropShape(n *node) {
	if n.shape != nil {
		s.dropped, n.shape, n.leaf = append(s.dropped, n.leaf), nil, nil
	}
}

// dropBody drops n's shape and its body, with the shapes of its parts.
func (s *Space) dropBody(n *node) {
	s.dropShape(n)
	for _, leaf := range n.leaves {
		if part := nodeOf(leaf.Shape); part.leaf == leaf {
			s.dropShape(part)
		}
	}
	n.body, n.leaves, n.crowded = nil, nil, false
}

// settle ends a sync: it removes what was dropped, and weighs what has changed. The
// contacts of a removed shape are left for the engine to forget.
func (s *Space) settle() {
	for _, leaf := range s.dropped {
		owner := ownerOfShape(leaf.Shape)
		if owner.body == leaf.Shape.Body() && owner.engineWeighs() {
			owner.body.RemoveShape(leaf.Shape)
		}
		s.unweighed = append(s.unweighed, owner)
		s.index.Remove(leaf)
	}
	s.settles++
	for _, n := range slices.Compact(s.unweighed) {
		if n.body == nil || n.crowded && n.settled == s.settles {
			continue
		}
		n.settled = s.settles
		n.leaves = slices.DeleteFunc(n.leaves, func(leaf *broad.Leaf) bool { return leaf.Shape == nil })
		switch {
		case n.spec.Value().Kind != Dynamic:
		case s.exact != nil:
			s.weighExactly(n)
		default:
			n.weigh()
		}
	}
	s.dropped, s.unweighed = emptied(s.dropped), emptied(s.unweighed)
}

// solids yields the shapes on n's body that are not sensors.
func (n *node) solids(yield func(*cp.Shape) bool) {
	for _, leaf := range n.leaves {
		if !leaf.Shape.Sensor() && !yield(leaf.Shape) {
			return
		}
	}
}

// weigh spreads a dynamic body's mass over its shapes.
func (n *node) weigh() {
	mass, area := n.spec.Value().mass(), 0.0
	for shape := range n.solids {
		area += shape.Area()
	}
	if n.crowded {
		var listed []*cp.Shape
		n.body.EachShape(func(shape *cp.Shape) { listed = append(listed, shape) })
		for _, shape := range listed {
			n.body.RemoveShape(shape)
		}
	}
	switch {
	case area == 0:
		n.body.AccumulateMassFromShapes()
		n.body.SetMass(mass)
		n.body.SetMoment(cp.MomentForBox(mass, 1, 1))
	case n.crowded:
		n.weighAsOne(mass, area)
	default:
		for shape := range n.solids {
			shape.SetMass(mass * (shape.Area() / area))
		}
	}
	if n.spec.Value().FixedRotation {
		n.body.SetMoment(math.Inf(1))
	}
}

// weighExactly is weigh, rounded alike whatever shapes the body had before, and in
// whatever order they came.
func (s *Space) weighExactly(n *node) {
	slices.SortFunc(n.leaves, func(a, b *broad.Leaf) int { return byID(a.Shape, b.Shape) })
	n.weigh()
	n.place()
	s.reindex(n)
}

// weighAsOne gives the engine one shape at the centre of mass, which touches nothing: it
// has no other way to be told where that is.
func (n *node) weighAsOne(mass, area float64) {
	var centre cp.Vector
	for shape := range n.solids {
		centre = centre.Add(shape.CenterOfGravity().Mult(shape.Area() / area))
	}
	moment := 0.0
	for shape := range n.solids {
		moment += mass * shape.Area() / area * (ownMoment(shape) + shape.CenterOfGravity().DistanceSq(centre))
	}
	n.body.AddShape(cp.NewCircle(n.body, 1, centre)).SetMass(mass)
	n.body.SetMoment(moment)
}

// ownMoment is the engine's moment of inertia for 1 kg of a shape, about its centre.
func ownMoment(shape *cp.Shape) float64 {
	switch form := shape.Class.(type) {
	case *cp.Circle:
		return cp.MomentForCircle(1, 0, form.Radius(), cp.Vector{})
	case *cp.Segment:
		return cp.MomentForBox(1, form.A().Distance(form.B())+2*form.Radius(), 2*form.Radius())
	}
	form := shape.Class.(*cp.PolyShape)
	corners := make([]cp.Vector, form.Count())
	for i := range corners {
		corners[i] = form.Vert(i)
	}
	return cp.MomentForPoly(1, len(corners), corners, shape.CenterOfGravity().Neg(), 0)
}
