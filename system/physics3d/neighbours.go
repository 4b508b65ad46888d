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
	// waiting has what the loops under way have found, the innermost last.
	waiting []broad.Spot
	// guess is a radius that is likely to hold the nearest. Only the speed depends on it.
	guess float64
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

// gather puts what has its middle in a ball into waiting, from first on, and returns that. It is in no
// order, and may hold filter.Except itself, and what is a member no more.
func (s *Space) gather(first int, point *mgl64.Vec3, radius float64, filter *Filter) []broad.Spot {
	s.waiting = s.index.Middles(s.waiting[:first], point, radius, filter.tags())
	for range filter.Except.Children() {
		kept := slices.DeleteFunc(s.waiting[first:], func(at broad.Spot) bool { return isBelow(s.entityAt(&at), filter.Except) })
		s.waiting = s.waiting[:first+len(kept)]
		break
	}
	return s.waiting[first:]
}

func (s *Space) entityAt(at *broad.Spot) entity.Entity { return s.world.Entity(entity.ID(at.Key)) }

func (s *Space) giveBack(first int) { s.waiting = s.waiting[:first] }

func (s *Space) eachWithin(point *mgl64.Vec3, radius float64, filter *Filter, yield func(entity.Entity, mgl64.Vec3) bool) {
	radius, ok := s.begins("Within", point, radius)
	if !ok {
		return
	}
	first := len(s.waiting)
	defer s.giveBack(first)
	found := s.gather(first, point, radius, filter)
	s.waiting = broad.AppendSorted(s.waiting, found)
	s.yieldAll(s.waiting[first+len(found):], filter, yield)
}

func (s *Space) eachNearest(point *mgl64.Vec3, radius float64, n int, filter *Filter, yield func(entity.Entity, mgl64.Vec3) bool) {
	radius, ok := s.begins("Nearest", point, radius)
	if !ok || n <= 0 {
		return
	}
	first := len(s.waiting)
	defer s.giveBack(first)
	var found []broad.Spot
	for reach := min(max(s.guess, 0.01), radius); ; reach = min(2*reach, radius) {
		found = slices.DeleteFunc(s.gather(first, point, reach, filter), func(at broad.Spot) bool {
			e := s.entityAt(&at)
			return e == filter.Except || !s.members.Has(e)
		})
		if len(found) >= n || reach == radius {
			break
		}
	}
	x, y, z := point.Elem()
	slices.SortFunc(found, func(a, b broad.Spot) int {
		if order := cmp.Compare(a.Square(x, y, z), b.Square(x, y, z)); order != 0 {
			return order
		}
		return cmp.Compare(a.Key, b.Key)
	})
	if len(found) >= n {
		found = found[:n]
		last := 1.25 * math.Sqrt(found[n-1].Square(x, y, z))
		s.guess = min((3*s.guess+last)/4, 2*last)
	}
	s.yieldAll(found, filter, yield)
}

func (s *Space) yieldAll(found []broad.Spot, filter *Filter, yield func(entity.Entity, mgl64.Vec3) bool) {
	for i := range found {
		if e := s.entityAt(&found[i]); e != filter.Except && s.members.Has(e) && !yield(e, found[i].Middle) {
			return
		}
	}
}
