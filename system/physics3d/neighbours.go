package physics3d

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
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

// gather fills ranked with the parts that have their middles in a ball, in no order. Some may be members no more.
func (s *Space) gather(point *mgl64.Vec3, radius float64, filter *Filter) []ranked {
	s.ids = s.index.Middles(s.ids[:0], point, radius, filter.tags())
	s.ranked = slices.Grow(s.ranked[:0], len(s.ids))
	found, n, except := s.ranked[:len(s.ids)], 0, filter.Except.ID()
	for _, id := range s.ids {
		at := &s.spots[id]
		x, y, z := at.middle[0]-point[0], at.middle[1]-point[1], at.middle[2]-point[2]
		next := &found[n]
		next.square, next.entity, next.id = x*x+y*y+z*z, at.entity.ID(), id
		if next.square <= radius*radius && (!at.child || !isBelow(at.entity, filter.Except)) {
			n += oneIf(next.entity != except)
		}
	}
	return found[:n]
}

func oneIf(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// reserve returns room for n more of those that wait.
func (s *Space) reserve(n int) []neighbour {
	first := len(s.waiting)
	s.waiting = slices.Grow(s.waiting, n)[:first+n]
	return s.waiting[first:]
}

func (s *Space) eachWithin(point *mgl64.Vec3, radius float64, filter *Filter, yield func(entity.Entity, mgl64.Vec3) bool) {
	radius, ok := s.begins("Within", point, radius)
	if !ok {
		return
	}
	found := s.gather(point, radius, filter)
	const few = 48
	if len(found) > few {
		slices.SortFunc(found, func(a, b ranked) int { return cmp.Compare(a.entity, b.entity) })
		s.yieldAll(s.lineUp(found), yield)
		return
	}
	// To count who comes before each takes no branch, and so a fraction of a sort's time.
	list := s.reserve(len(found))
	for i := range found {
		place, id := 0, found[i].entity
		for k := range found {
			place += oneIf(found[k].entity < id)
		}
		list[place] = s.spots[found[i].id].neighbour
	}
	s.yieldAll(list, yield)
}

func (s *Space) lineUp(found []ranked) []neighbour {
	list := s.reserve(len(found))
	for i := range found {
		list[i] = s.spots[found[i].id].neighbour
	}
	return list
}

func (s *Space) eachNearest(point *mgl64.Vec3, radius float64, n int, filter *Filter, yield func(entity.Entity, mgl64.Vec3) bool) {
	radius, ok := s.begins("Nearest", point, radius)
	if !ok || n <= 0 {
		return
	}
	reach := min(max(s.guess, 0.01), radius)
	var found []ranked
	for ; ; reach = min(2*reach, radius) {
		found = slices.DeleteFunc(s.gather(point, reach, filter), func(r ranked) bool { return !s.members.Has(s.spots[r.id].entity) })
		if len(found) >= n || reach == radius {
			break
		}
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
	s.yieldAll(s.lineUp(found), yield)
}

// yieldAll yields what was last reserved, and gives that back.
func (s *Space) yieldAll(list []neighbour, yield func(entity.Entity, mgl64.Vec3) bool) {
	first := len(s.waiting) - len(list)
	defer func() { s.waiting = s.waiting[:first] }()
	for i := range list {
		if next := &list[i]; s.members.Has(next.entity) && !yield(next.entity, next.middle) {
			return
		}
	}
}
