// Package entity has the things of a world: entities, their components and
// tags, and the live sets that queries select.
//
//	type Position struct{ X, Y float64 }
//	type Velocity struct{ X, Y float64 }
//
//	ship := w.Spawn(Position{}, Velocity{X: 1}, entity.Tag("ship"))
//	entity.Get[Position](ship).Y = 5
//
//	moving := w.Track(entity.Query{Required: entity.Types(Position{}, Velocity{})})
//	for pos, vel := range entity.Each2[Position, Velocity](moving) {
//		pos.X += vel.X
//	}
//
// A component is any Go value that is not a pointer or an interface. It needs no
// registration, unless it goes into files.
//
// By task:
//   - Read and change components: [Get], [Has], [Add], [Remove], [Entity.Add], [AddAll], [RemoveAll].
//   - Refer to an entity: [Entity] in code, [ID] in components and events.
//   - Tag, name and nest them: [Tag], [Entity.SetName], [ChildOf], [Entity.Children].
//   - Select entities: [Query], [Set].
//   - Loop: [Set.All], [Each], [Each2], [EachOf], [Sorted], [Set.Chunks], [Set.Parallel].
//   - Find who is new, changed or gone: [TrackChanges].
//   - Relate entities: [Relate], [Targets], [Sources], [Related].
//   - Reach other entities from a hot loop: [Column].
//   - Keep a system's own state for each entity: [Private].
//   - Spawn from a template: [Prefab], [Child], [Ref], [Entity.Clone].
//   - Reach components from a tool: [Entity.Get], [Entity.Remove], [Store.TypeNamed].
//   - Put components in scene files and saves: [Register], [Transient], [Migrate].
//
// The world may change in any way during a loop, and pointers to components stay
// good while it does. Everything here belongs to the world's goroutine, except
// as [Set.Parallel] says.
package entity
