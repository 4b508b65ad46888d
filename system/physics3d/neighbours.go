package physics3d

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/physics3d/internal/broad"
)

// Within yields the entities whose colliders have their middles no farther than radius from a point, each
// with that middle, in the order of their IDs. It allocates nothing. [Space.InSphere] goes by true shapes.
//
// It searches as the loop starts. The body may do anything, and what it destroys is not visited.
func (s *Space) Within(point mgl64.Vec3, radius float64, filter Filter) iter.Seq2[entity.Entity, mgl64.Vec3] {
	return func(yield func(entity.Entity, mgl64.Vec3) bool) { s.eachWithin(&point, radius, &filter, yield) }
}

// Nearest is [Space.Within] for no more than the n nearest, from near to far. Those that are as far
// come in the order of their IDs. The radius may be infinite.
func (s *Space) Nearest(point mgl64.Vec3, radius float64, n int, filter Filter) iter.Seq2[entity.Entity, mgl64.Vec3] {
	return func(yield func(entity.Entity, mgl64.Vec3) bool) { s.eachNearest(&point, radius, n, &filter, yield) }
}

// neighbourhood is the memory of the searches for neighbours.
type neighbourhood struct {
	// waiting has what the loops under way are yet to yield, the innermost last.
	waiting []neighbour
	ranked  []ranked
	// guess is a radius that is likely to hold the nearest. Only the speed depends on it.
	guess float64
}

type neighbour struct {
	entity entity.Entity
	middle mgl64.Vec3
}

type ranked struct {
	square float64 // of the distance
	entity entity.ID
	id     int32
}

// begins checks the arguments of a search, and returns a radius that is no larger than it need be.
func (s *Space) begins(call string, point *mgl64.Vec3, radius float64) (_ float64, ok bool) {
	if !inRange(point) {
		return 0, s.accepts(call, checkVector("the point", *point))
	}
	if !(radius >= 0) {
		return 0, s.accepts(call, fmt.Errorf("the radius is %v; it must be 0 or more", radius))
	}
	s.refresh(call)
	if all := s.extent + math.Abs(point[0]) + math.Abs(point[1]) + math.Abs(point[2]) + 1; radius > all {
		return all, true
	}
	return radius, true
}

// gather fills ranked with the parts that have their middles in a ball, in no order.
func (s *Space) gather(point *mgl64.Vec3, radius float64, filter *Filter) []ranked {
	place := broad.Ball(*point, radius)
	s.ids = s.index.Near(s.ids[:0], &place, filter.tags())
	found := s.ranked[:0]
	for _, id := range s.ids {
		at := &s.spots[id]
		x, y, z := at.middle[0]-point[0], at.middle[1]-point[1], at.middle[2]-point[2]
		if square := x*x + y*y + z*z; square <= radius*radius && s.passes(at, filter) {
			found = append(found, ranked{square, at.entity.ID(), id})
		}
	}
	s.ranked = found
	return found
}

func (s *Space) eachWithin(point *mgl64.Vec3, radius float64, filter *Filter, yield func(entity.Entity, mgl64.Vec3) bool) {
	radius, ok := s.begins("Within", point, radius)
	if !ok {
		return
	}
	found := s.gather(point, radius, filter)
	slices.SortFunc(found, func(a, b ranked) int { return cmp.Compare(a.entity, b.entity) })
	s.yieldAll(found, yield)
}

func (s *Space) eachNearest(point *mgl64.Vec3, radius float64, n int, filter *Filter, yield func(entity.Entity, mgl64.Vec3) bool) {
	radius, ok := s.begins("Nearest", point, radius)
	if !ok || n <= 0 {
		return
	}
	reach := min(max(s.guess, 0.01), radius)
	found := s.gather(point, reach, filter)
	for len(found) < n && reach < radius {
		reach = min(2*reach, radius)
		found = s.gather(point, reach, filter)
	}
	slices.SortFunc(found, func(a, b ranked) int {
		if a.square != b.square {
			return cmp.Compare(a.square, b.square)
		}
		return cmp.Compare(a.entity, b.entity)
	})
	if len(found) >= n {
		found = found[:n]
		last := 1.25 * math.Sqrt(found[n-1].square)
		s.guess = min((3*s.guess+last)/4, 2*last)
	}
	s.yieldAll(found, yield)
}

func (s *Space) yieldAll(found []ranked, yield func(entity.Entity, mgl64.Vec3) bool) {
	first := len(s.waiting)
	defer func() { s.waiting = s.waiting[:first] }()
	for i := range found {
		at := &s.spots[found[i].id]
		s.waiting = append(s.waiting, neighbour{at.entity, at.middle})
	}
	for _, next := range s.waiting[first:] {
		if s.members.Has(next.entity) && !yield(next.entity, next.middle) {
			return
		}
	}
}
