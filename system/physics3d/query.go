package physics3d

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/physics3d/internal/broad"
	"github.com/orrery-ecs/orrery/system/physics3d/internal/solid"
)

// Filter says which colliders a query finds. The zero Filter finds all but sensors.
type Filter struct {
	// Mask has a bit for each layer to search. Default all.
	Mask uint32
	// Sensors has sensors found too.
	Sensors bool
	// Except is not found, nor are its descendants.
	Except entity.Entity
}

func (f *Filter) tags() broad.Tags {
	mask := maskOrAll(f.Mask)
	if f.Sensors {
		return solidTags(mask) | sensorTags(mask)
	}
	return solidTags(mask)
}

// passes reports whether a part that has the filter's tags is found.
func (s *Space) passes(p *part, f *Filter) bool {
	return p.entity != f.Except && s.members.Has(p.entity) && (p.parent == entity.Entity{} || !isBelow(p.entity, f.Except))
}

func isBelow(e, ancestor entity.Entity) bool {
	if ancestor == (entity.Entity{}) {
		return false
	}
	for e = e.Parent(); e != ancestor; e = e.Parent() {
		if e == (entity.Entity{}) {
			return false
		}
	}
	return true
}

// candidates appends the parts that pass a filter and whose bounds meet a box, in the order of their IDs.
// It does not sync.
func (s *Space) candidates(to []*part, box solid.Bounds, filter Filter) []*part {
	box = box.Grown(contact)
	place, first := broad.Between(box.Min, box.Max), len(to)
	s.ids = s.index.Near(s.ids[:0], &place, filter.tags())
	for _, id := range s.ids {
		if p := s.parts[id]; s.passes(p, &filter) && p.shape.Bounds().Meets(box) {
			to = append(to, p)
		}
	}
	slices.SortFunc(to[first:], func(a, b *part) int { return cmp.Compare(a.entity.ID(), b.entity.ID()) })
	return to
}

// contact is a distance that counts as none. With less, rounding decides whether a stretched
// sphere touches what it rests on.
const contact = 1e-6

// AtPoint returns the entities whose colliders hold the point, in the order of their IDs.
func (s *Space) AtPoint(point mgl64.Vec3, filter Filter) []entity.Entity {
	return s.inPill("AtPoint", point, 0, 0, filter)
}

// InSphere returns the entities whose colliders reach into a sphere, in the order of their IDs.
// It goes by their true shapes.
func (s *Space) InSphere(centre mgl64.Vec3, radius float64, filter Filter) []entity.Entity {
	return s.inPill("InSphere", centre, radius, 2*radius, filter)
}

// InCapsule is [Space.InSphere] for a capsule that stands along Y. Its height includes the caps.
func (s *Space) InCapsule(centre mgl64.Vec3, radius, height float64, filter Filter) []entity.Entity {
	return s.inPill("InCapsule", centre, radius, height, filter)
}

func (s *Space) inPill(call string, centre mgl64.Vec3, radius, height float64, filter Filter) []entity.Entity {
	pill, err := upright(centre, radius, height)
	if !s.accepts(call, cmp.Or(checkVector("the point", centre), err)) {
		return nil
	}
	shape := pill.Solid()
	return s.collect(call, pill.Bounds(), filter, func(p *part) bool { return solid.Overlap(&shape, &p.shape, contact) })
}

// upright returns a capsule that stands along Y.
func upright(centre mgl64.Vec3, radius, height float64) (solid.Pill, error) {
	half := mgl64.Vec3{0, height/2 - radius, 0}
	return solid.Pill{A: centre.Sub(half), B: centre.Add(half), Radius: radius},
		cmp.Or(within("the radius", radius, 0), within("the height", height, 2*radius))
}

// InBox returns the entities whose colliders reach into the box between two opposite
// corners, in the order of their IDs. It goes by their true shapes.
func (s *Space) InBox(corner, opposite mgl64.Vec3, filter Filter) []entity.Entity {
	var box solid.Bounds
	for i := range 3 {
		const endless = 1e13
		box.Min[i], box.Max[i] = min(corner[i], opposite[i]), max(corner[i], opposite[i])
		if math.IsNaN(box.Min[i]) || math.IsNaN(box.Max[i]) {
			s.accepts("InBox", fmt.Errorf("the corners are %v and %v; they must be numbers", corner, opposite))
			return nil
		}
		box.Min[i], box.Max[i] = mgl64.Clamp(box.Min[i], -endless, endless), mgl64.Clamp(box.Max[i], -endless, endless)
	}
	return s.collect("InBox", box, filter, func(p *part) bool { return reaches(&p.shape, box) })
}

func reaches(shape *solid.Solid, box solid.Bounds) bool {
	bounds := shape.Bounds()
	if box.Holds(bounds) {
		return true
	}
	// The box may be endless or flat, so it is cut off a little beyond the shape, and given some thickness.
	bounds = bounds.Grown(1)
	m, size := mgl64.Ident4(), mgl64.Vec3{}
	for i := range 3 {
		low, high := max(box.Min[i], bounds.Min[i]), min(box.Max[i], bounds.Max[i])
		m[12+i], size[i] = (low+high)/2, max(high-low, 1e-9)
	}
	cut, err := solid.Box(&m, size[0], size[1], size[2])
	return err == nil && solid.Overlap(&cut, shape, contact)
}

func (s *Space) collect(call string, box solid.Bounds, filter Filter, test func(*part) bool) []entity.Entity {
	s.refresh(call)
	s.found = slices.DeleteFunc(s.candidates(s.found[:0], box, filter), func(p *part) bool { return !test(p) })
	if len(s.found) == 0 {
		return nil
	}
	found := make([]entity.Entity, len(s.found))
	for i, p := range s.found {
		found[i] = p.entity
	}
	return found
}
