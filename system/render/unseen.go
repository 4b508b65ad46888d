package render

import (
	"slices"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/save"
)

// unseen lists who has joined a system since its last OnRender, as all do that a scene spawns on
// entering. A pick does not find them, so after a restore it must not either.
type unseen struct {
	world   *world.World
	members *entity.Set
	ids     []entity.ID
}

func (u *unseen) start(s *system.Base, name string) error {
	u.world, u.members = s.World(), s.Entities()
	return save.Keep(u.world, name+".unseen", &u.ids, save.NotSaved(), save.NotCompared())
}

func (u *unseen) add(e entity.Entity) {
	if u.world.Rewinding() {
		return
	}
	if overgrown(len(u.ids), u.members) {
		slices.Sort(u.ids)
		u.ids = slices.DeleteFunc(slices.Compact(u.ids), func(id entity.ID) bool { return !u.members.Has(u.world.Entity(id)) })
	}
	u.ids = append(u.ids, e.ID())
}

func (u *unseen) clear() { u.ids = u.ids[:0] }

// all yields those that are still members.
func (u *unseen) all(yield func(entity.Entity) bool) {
	for _, id := range u.ids {
		if e := u.world.Entity(id); u.members.Has(e) && !yield(e) {
			return
		}
	}
}
