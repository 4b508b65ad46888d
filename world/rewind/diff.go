package rewind

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/core/bridge"
	"github.com/orrery-ecs/orrery/internal/core/memento"
	"github.com/orrery-ecs/orrery/internal/store"
)

// Difference is one thing that two snapshots disagree on. Its texts are for people, and may change.
type Difference struct {
	// Entity is 0 for what belongs to no entity.
	Entity entity.ID
	// Component names a component, a relation or kept state, or is "clock", "random source", "scenes",
	// "systems", "input" or "posted events". It is empty for what is the entity's own, such as its name.
	Component string
	// Field is a path such as "Items[2].Count", or empty for the whole.
	Field string
	// A and B are the two values.
	A, B string
}

// String returns a line such as "entity 3v1, Health.Points: 10 != 7".
func (d Difference) String() string {
	where := d.Component
	if where != "" && d.Field != "" && !strings.HasPrefix(d.Field, "[") {
		where += "."
	}
	if where += d.Field; d.Entity != 0 {
		where = fmt.Sprintf("entity %v, %s", d.Entity, where)
	}
	return fmt.Sprintf("%s: %s != %s", where, d.A, d.B)
}

// Diff returns where two snapshots differ: entities first, then kept state, then the world's own.
// They may be of two worlds, and the options are those of [Checksum]. It panics if one holds nothing.
func Diff(a, b *Snapshot, opts ...Option) []Difference {
	if a == nil || b == nil || a.of == nil || b.of == nil {
		panic("rewind: Diff got a snapshot that holds nothing; one that a system takes is filled when the frame ends")
	}
	var found differences
	without := options(opts)
	hides := without.filter(a, b)
	store.Diff(a.image, b.image, func(d store.Difference) {
		if !hides(d) {
			found = append(found, Difference{entity.ID(d.Entity), d.Component, d.Field, d.A, d.B})
		}
	})
	found.inKept(&a.kept, &b.kept, without)
	found.inMoments(a.moment, b.moment, without)
	return found
}

// DiffSome is [History.Diff] for the inspector, which cannot wait for all the differences of a
// large world. It passes over the entities that are not wanted, but for their pairs and private state.
func (*machine) DiffSome(h *History, a, b uint64, wanted func(entity.ID) bool, found func(Difference)) error {
	x, errA := h.find(a)
	y, errB := h.find(b)
	if err := cmp.Or(errA, errB); err != nil {
		return err
	}
	store.DiffSome(x.image, y.image, func(id uint64) bool { return wanted(entity.ID(id)) }, func(d store.Difference) {
		found(Difference{entity.ID(d.Entity), d.Component, d.Field, d.A, d.B})
	})
	var rest differences
	rest.inKept(&x.kept, &y.kept, nil)
	rest.inMoments(x.moment, y.moment, nil)
	for _, d := range rest {
		found(d)
	}
	return nil
}

// filter returns a test for the differences in entities that the options leave out of some snapshots.
func (list options) filter(snapshots ...*Snapshot) (hides func(store.Difference) bool) {
	types, local := map[string]bool{}, map[uint64]bool{}
	for _, s := range snapshots {
		for _, o := range list {
			switch {
			case o.entities != nil:
				store.OwnersIn(s.image, o.entities, func(id uint64) { local[id] = true })
			case o.values != nil:
				types[o.values.String()] = true
				if entry := s.of.store.Components().Of(o.values); entry != nil {
					types[entry.Name] = true
				}
			}
		}
	}
	return func(d store.Difference) bool {
		private, _, _ := strings.Cut(d.Component, " (")
		// What belongs to no entity is the allocator, and whom a tracker has seen leave.
		return types[d.Component] || types[private] || local[d.Entity] || d.Entity == 0 && list.hasEntities()
	}
}

type differences []Difference

func (list *differences) add(component, field, a, b string) {
	*list = append(*list, Difference{Component: component, Field: field, A: a, B: b})
}

func (list *differences) inKept(a, b *keptCopies, without options) {
	for i, x := range a.copies {
		switch y := b.named(x.name, i); {
		case x.notCompared || without.hasKept(x.name):
		case y == nil:
			list.add(x.name, "", "present", "absent")
		case x.plan != y.plan:
			list.add(x.name, "", x.saved.Type().Elem().String(), y.saved.Type().Elem().String())
		default:
			x.plan.Diff(x.saved.UnsafePointer(), y.saved.UnsafePointer(), a.heap, b.heap, func(field, a, b string) { list.add(x.name, field, a, b) })
		}
	}
	for i, y := range b.copies {
		if a.named(y.name, i) == nil && !y.notCompared && !without.hasKept(y.name) {
			list.add(y.name, "", "absent", "present")
		}
	}
}

var partNames = [bridge.Parts]string{
	bridge.Clock: "clock", bridge.Rand: "random source", bridge.Scenes: "scenes",
	bridge.Systems: "systems", bridge.Input: "input", bridge.Posts: "posted events",
}

func (list *differences) inMoments(a, b bridge.Moment, without options) {
	for part := range bridge.Parts {
		if part == bridge.Input && without.hasInput() {
			continue
		}
		x, y := a.Describe(part), b.Describe(part)
		both := maps.Clone(x)
		maps.Copy(both, y)
		for _, field := range slices.Sorted(maps.Keys(both)) {
			if x[field] != y[field] {
				list.add(partNames[part], field, cmp.Or(x[field], "none"), cmp.Or(y[field], "none"))
			}
		}
	}
	for i := range min(a.Posts(), b.Posts()) {
		place, x, y := fmt.Sprintf("[%d]", i), a.Payload(i), b.Payload(i)
		if x.Type() != y.Type() {
			list.add(partNames[bridge.Posts], place, x.Type().String(), y.Type().String())
			continue
		}
		memento.PlanOf(x.Type(), memento.AsPrefab).Diff(x.Addr().UnsafePointer(), y.Addr().UnsafePointer(), nil, nil, func(field, a, b string) {
			list.add(partNames[bridge.Posts], strings.TrimSpace(place+" "+field), a, b)
		})
	}
}
