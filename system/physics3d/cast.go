package physics3d

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/physics3d/internal/broad"
	"github.com/orrery-ecs/orrery/system/physics3d/internal/solid"
)

// Hit is where a ray, or a shape that was cast, met a collider.
type Hit struct {
	// Entity has the collider.
	Entity entity.Entity
	// Point is on the collider's surface, and Normal the unit vector out of it. Of a
	// triangle, that is on the side that was met.
	Point, Normal mgl64.Vec3
	// Distance is how far the ray or the shape had come.
	Distance float64
}

// Raycast returns the first collider on the line from one point to another, and of several that
// are as near the one with the lowest ID. It passes through those that it starts inside, so
// a ray from an entity's middle misses that entity, unless it is made of [Triangles].
func (s *Space) Raycast(from, to mgl64.Vec3, filter Filter) (hit Hit, ok bool) {
	return s.castUpright("Raycast", from, to, 0, 0, filter)
}

// SphereCast is [Space.Raycast] for a sphere whose centre moves along the line. It passes through the
// colliders that its centre starts inside. One that it only touches at the start is hit at
// once if the line leads deeper, and not if it leads along or away.
func (s *Space) SphereCast(from, to mgl64.Vec3, radius float64, filter Filter) (hit Hit, ok bool) {
	return s.castUpright("SphereCast", from, to, radius, 2*radius, filter)
}

// CapsuleCast is [Space.SphereCast] for a capsule that stands along Y. Its height includes the caps.
// It passes through the colliders that its axis starts inside.
func (s *Space) CapsuleCast(from, to mgl64.Vec3, radius, height float64, filter Filter) (hit Hit, ok bool) {
	return s.castUpright("CapsuleCast", from, to, radius, height, filter)
}

func (s *Space) castUpright(call string, from, to mgl64.Vec3, radius, height float64, filter Filter) (Hit, bool) {
	pill, err := upright(from, radius, height)
	if !s.accepts(call, cmp.Or(checkVector("the start", from), checkVector("the end", to), err)) {
		return Hit{}, false
	}
	s.refresh(call)
	return s.cast(pill, to.Sub(from), filter)
}

// cast returns what a pill first meets in a move. It does not sync.
func (s *Space) cast(pill solid.Pill, move mgl64.Vec3, filter Filter) (hit Hit, ok bool) {
	length, box := move.Len(), pill.Bounds()
	if length == 0 {
		return Hit{}, false
	}
	start := broad.Between(box.Min, box.Max)
	nearest, limit := 0.0, 1.0
	s.index.Along(&start, move.Mul(1/length), length, filter.tags(), func(id int32) float64 {
		if p := s.parts[id]; s.passes(p, &filter) {
			h, met := p.shape.Cast(pill, move, limit)
			if met && (!ok || h.Fraction < nearest || h.Fraction == nearest && p.entity.ID() < hit.Entity.ID()) {
				hit, ok, nearest = Hit{p.entity, h.Point, h.Normal, h.Fraction * length}, true, h.Fraction
				limit = min(nearest+1e-9, 1) // so that rounding hides no tie
			}
		}
		return limit * length
	})
	return hit, ok
}
