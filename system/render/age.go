package render

import (
	"cmp"
	"errors"
	"slices"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/save"
)

// ages knows in which order entities joined a system. A loop cannot tell: it goes by
// slot, which depends on an entity's other components and on who has died.
type ages struct {
	world  *world.World
	births *entity.Private[int64]
	count  ageCount
}

// ageCount is the latest birth, and what that was when a frame was last rendered.
type ageCount struct{ Last, Rendered int64 }

func newAges(w *world.World) *ages {
	return &ages{world: w, births: entity.NewPrivate[int64](w.Store()).NotCompared()}
}

func (a *ages) join(e entity.Entity) {
	if a.births.Get(e) == nil && !a.world.Rewinding() {
		a.count.Last++
		*a.births.Ensure(e) = a.count.Last
	}
}

func (a *ages) leave(e entity.Entity) {
	if !resting(e) && !a.world.Rewinding() {
		a.births.Remove(e)
	}
}

// resting reports whether e has left a system by being deactivated, and so may be back.
func resting(e entity.Entity) bool { return e.Alive() && !e.Active() }

// birth is lower for an older entity.
func (a *ages) birth(e entity.Entity) int64 {
	if birth := a.births.Get(e); birth != nil {
		return *birth
	}
	return a.count.Last + 1
}

func (a *ages) compare(x, y entity.Entity) int { return cmp.Compare(a.birth(x), a.birth(y)) }

// outranks reports whether x counts rather than y: by its priority, or else as the older.
func (a *ages) outranks(x entity.Entity, xPriority int, y entity.Entity, yPriority int) bool {
	return xPriority > yPriority || xPriority == yPriority && a.compare(x, y) < 0
}

func (a *ages) keepAs(name string) error {
	return errors.Join(
		save.KeepFunc(a.world, name, a.gather, a.scatter, save.NotRewound()),
		save.Keep(a.world, name+".ages", &a.count, save.NotSaved(), save.NotCompared()),
	)
}

// gather returns the IDs, oldest first. A save does without them if the hooks of a load
// give that order.
func (a *ages) gather() (ids []uint64, needed bool) {
	if a.count.Last == 0 {
		return nil, false
	}
	var known []entity.Entity
	for e := range a.world.Entities() {
		if a.births.Get(e) != nil {
			known = append(known, e)
		}
	}
	if slices.IsSortedFunc(known, a.compare) && !slices.ContainsFunc(known, resting) {
		return nil, false
	}
	slices.SortFunc(known, a.compare)
	for _, e := range known {
		ids = append(ids, uint64(e.ID()))
	}
	return ids, true
}

// scatter counts up to 0, so that what the hooks of the load have spawned is newer.
func (a *ages) scatter(ids []uint64) {
	for i, id := range ids {
		*a.births.Ensure(a.world.Entity(entity.ID(id))) = int64(i - len(ids))
		a.count.Last = max(a.count.Last, 1)
	}
}

// chosen returns the member of a set whose C counts, or nil if it is empty.
func chosen[C any](set *entity.Set, a *ages, priority func(*C) int) (owner entity.Entity, best *C) {
	for e, c := range entity.Each[C](set) {
		if best == nil || a.outranks(e, priority(c), owner, priority(best)) {
			owner, best = e, c
		}
	}
	return owner, best
}
