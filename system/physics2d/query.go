package physics2d

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/jakecoffman/cp/v2"

	"github.com/orrery-ecs/orrery/entity"
)

// Filter says which colliders a query finds. The zero Filter finds all but sensors.
type Filter struct {
	// Mask has a bit for each layer to search. Default all.
	Mask uint32
	// Sensors has sensors found too.
	Sensors bool
	// Except is not found, nor are the parts of its body.
	Except entity.Entity
}

// Hit is where a ray met a collider.
type Hit struct {
	// Entity has the collider.
	Entity entity.Entity
	// Point is on the collider's edge, and Normal the unit vector out of it.
	Point, Normal mgl64.Vec2
	// Distance is how far Point is from the start of the ray.
	Distance float64
}

// Batch runs fn, in which queries are much cheaper. A query first looks over all
// entities for changes; Batch does so once. So its queries do not find what fn itself
// spawns, moves or edits, though they never return what it has destroyed.
func (s *Space) Batch(fn func()) {
	s.refresh()
	s.batches++
	defer func() { s.batches-- }()
	fn()
}

func (s *Space) refresh() {
	if s.batches == 0 {
		s.sync()
		s.reportProblems()
	}
}

// AtPoint returns the entities whose colliders hold the point, in the order of their IDs.
func (s *Space) AtPoint(point mgl64.Vec2, filter Filter) []entity.Entity {
	if !s.accepts("AtPoint", checkVector("the point", point)) {
		return nil
	}
	return s.collect(between(toCP(point), toCP(point)), filter, func(shape *cp.Shape) bool {
		return shape.PointQuery(toCP(point)).Distance <= 0
	})
}

// InBox returns the entities whose colliders reach into the box between two opposite
// corners, in the order of their IDs. It goes by their true shapes.
func (s *Space) InBox(corner, opposite mgl64.Vec2, filter Filter) []entity.Entity {
	if slices.ContainsFunc([]float64{corner[0], corner[1], opposite[0], opposite[1]}, math.IsNaN) {
		s.accepts("InBox", fmt.Errorf("the corners are %v and %v; they must be numbers", corner, opposite))
		return nil
	}
	box := between(toCP(corner), toCP(opposite))
	return s.collect(box, filter, func(shape *cp.Shape) bool { return reaches(shape, box) })
}

// Raycast returns the first collider on the line from one point to another. It passes
// through those that it starts inside, so a ray from an entity's middle misses that entity.
func (s *Space) Raycast(from, to mgl64.Vec2, filter Filter) (hit Hit, ok bool) {
	if !s.accepts("Raycast", cmp.Or(checkVector("the start", from), checkVector("the end", to))) || from == to {
		return Hit{}, false
	}
	s.refresh()
	a, b, nearest := toCP(from), toCP(to), math.Inf(1)
	// The engine's own search misses the ends of capsules, so this goes box by box.
	const pieces = 16
	for i := 0.0; i < pieces && nearest >= i/pieces; i++ {
		s.search(between(a.Lerp(b, i/pieces), a.Lerp(b, (i+1)/pieces)), filter, func(shape *cp.Shape, e entity.Entity) {
			info := cast(shape, a, b)
			if info.Shape == nil || shape.PointQuery(a).Distance < 0 {
				return
			}
			if info.Alpha < nearest || info.Alpha == nearest && e.ID() < hit.Entity.ID() {
				nearest, ok = info.Alpha, true
				hit = Hit{e, fromCP(info.Point), fromCP(info.Normal), info.Alpha * a.Distance(b)}
			}
		})
	}
	return hit, ok
}

func (s *Space) collect(box cp.BB, filter Filter, test func(*cp.Shape) bool) (found []entity.Entity) {
	s.refresh()
	s.search(box, filter, func(shape *cp.Shape, e entity.Entity) {
		if test(shape) {
			found = append(found, e)
		}
	})
	slices.SortFunc(found, func(a, b entity.Entity) int { return cmp.Compare(a.ID(), b.ID()) })
	return found
}

// search visits the colliders whose bounds meet the box.
func (s *Space) search(box cp.BB, filter Filter, visit func(*cp.Shape, entity.Entity)) {
	layers := cp.ShapeFilter{Categories: cp.ALL_CATEGORIES, Mask: maskOrAll(filter.Mask)}
	consider := func(shape *cp.Shape) {
		n, owner := nodeOf(shape), ownerOfShape(shape)
		if n.shape == shape && !shape.Filter.Reject(layers) && (filter.Sensors || !shape.Sensor()) &&
			n.entity != filter.Except && owner.entity != filter.Except && s.collides(n.entity) {
			visit(shape, n.entity)
		}
	}
	s.index.Fixed(box, consider)
	s.index.Moving(box, consider)
}

func between(a, b cp.Vector) cp.BB {
	return cp.BB{L: min(a.X, b.X), B: min(a.Y, b.Y), R: max(a.X, b.X), T: max(a.Y, b.Y)}
}

// cast returns where the line from a to b enters the shape. If it does not, Shape is nil.
func cast(shape *cp.Shape, a, b cp.Vector) (info cp.SegmentQueryInfo) {
	info.Alpha = 1
	shape.Class.SegmentQuery(a, b, 0, &info)
	if capsule, ok := shape.Class.(*cp.Segment); ok {
		for _, end := range [...]cp.Vector{capsule.TransformA(), capsule.TransformB()} {
			var round cp.SegmentQueryInfo
			cp.CircleSegmentQuery(shape, end, capsule.Radius(), a, b, 0, &round)
			if round.Shape != nil && (info.Shape == nil || round.Alpha < info.Alpha) {
				info = round
			}
		}
	}
	return info
}

// reaches reports whether a shape lies within the box, holds a corner, or crosses a side.
func reaches(shape *cp.Shape, box cp.BB) bool {
	bounds := shape.BB()
	if box.Contains(bounds) {
		return true
	}
	// The box may be endless, so it is cut off a little beyond the shape.
	l, b, r, t := max(box.L, bounds.L-1), max(box.B, bounds.B-1), min(box.R, bounds.R+1), min(box.T, bounds.T+1)
	corners := [...]cp.Vector{{X: l, Y: b}, {X: r, Y: b}, {X: r, Y: t}, {X: l, Y: t}}
	for i, corner := range corners {
		if shape.PointQuery(corner).Distance <= 0 || cast(shape, corner, corners[(i+1)%4]).Shape != nil {
			return true
		}
	}
	return false
}
