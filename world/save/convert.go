package save

import (
	"math"

	"github.com/orrery-ecs/orrery/internal/core/bridge"
	"github.com/orrery-ecs/orrery/internal/core/clock"
	"github.com/orrery-ecs/orrery/internal/store"
)

// This file goes between the live state of a world and the frozen types of format.go.

func freezeWorld(s bridge.State) worldV1 {
	c := s.Clock
	return worldV1{
		Random: s.Random, Scenes: s.Scenes, Systems: s.Systems, Disabled: s.Disabled,
		Clock: clockV1{
			Step: c.Step, Scale: c.Scale, Paused: c.Paused, SingleStep: c.SingleStep, Frame: c.Frame,
			Elapsed: c.Elapsed, Dropped: c.Dropped, Pending: c.Pending, PendingPaused: c.PendingPaused,
		},
	}
}

func freezeSystems(s bridge.State) []reconfiguredV2 {
	return mapped(s.Reconfigured, func(r bridge.Reconfigured) reconfiguredV2 {
		return reconfiguredV2{
			Name: r.Name, AddedAs: r.AddedAs, Priority: int64(r.Priority), Unpausable: r.Unpausable,
			After: r.After, Before: r.Before, AfterTypes: r.AfterTypes, BeforeTypes: r.BeforeTypes,
		}
	})
}

func (r reconfiguredV2) thaw() bridge.Reconfigured {
	priority := int(min(max(r.Priority, math.MinInt), math.MaxInt))
	return bridge.Reconfigured{
		Name: r.Name, AddedAs: r.AddedAs, Priority: priority, Unpausable: r.Unpausable,
		After: r.After, Before: r.Before, AfterTypes: r.AfterTypes, BeforeTypes: r.BeforeTypes,
	}
}

func (s worldV1) thaw(systems []reconfiguredV2) bridge.State {
	c := s.Clock
	return bridge.State{
		Reconfigured: mapped(systems, reconfiguredV2.thaw),
		Random:       s.Random, Scenes: s.Scenes, Systems: s.Systems, Disabled: s.Disabled,
		Clock: clock.Clock{
			Step: c.Step, Scale: c.Scale, Paused: c.Paused, SingleStep: c.SingleStep, Frame: c.Frame,
			Elapsed: c.Elapsed, Dropped: c.Dropped, Pending: c.Pending, PendingPaused: c.PendingPaused,
		},
	}
}

func freezeStore(s store.Snapshot) storeV1 {
	return storeV1{
		Generations: s.Generations, NextWord: s.NextWord,
		Pools: mapped(s.Pools, func(p store.PoolState) poolV1 { return poolV1{Components: p.Components, Words: p.Words} }),
		Entities: mapped(s.Entities, func(e store.EntityState) entityV1 {
			return entityV1{Slot: e.Slot, Name: e.Name, Tags: e.Tags, Inactive: e.Inactive, Scene: e.Scene, Children: e.Children}
		}),
	}
}

func (s storeV1) thaw() store.Snapshot {
	return store.Snapshot{
		Generations: s.Generations, NextWord: s.NextWord,
		Pools: mapped(s.Pools, func(p poolV1) store.PoolState { return store.PoolState{Components: p.Components, Words: p.Words} }),
		Entities: mapped(s.Entities, func(e entityV1) store.EntityState {
			return store.EntityState{Slot: e.Slot, Name: e.Name, Tags: e.Tags, Inactive: e.Inactive, Scene: e.Scene, Children: e.Children}
		}),
	}
}

// mapped keeps a nil list nil, since a save tells that from an empty one.
func mapped[From, To any](list []From, convert func(From) To) []To {
	if list == nil {
		return nil
	}
	converted := make([]To, len(list))
	for i, v := range list {
		converted[i] = convert(v)
	}
	return converted
}
