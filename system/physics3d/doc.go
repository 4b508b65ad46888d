// Package physics3d makes things solid, finds what is where, and walks characters among
// it all. It has no rigid bodies. Units are metres and seconds.
//
//	if err := w.Use(physics3d.Plugin()); err != nil {
//		return err
//	}
//	w.Spawn(transform.At(0, -0.5, 0), physics3d.Collider{Width: 20, Height: 1, Depth: 20})
//	w.Spawn(render.Model{Path: "level.glb"}, physics3d.Collider{Shape: physics3d.Triangles}, transform.Static{})
//
// By task:
//   - Make a thing solid: [Collider].
//   - Walk, jump and ride platforms: [Character].
//   - Keep a camera out of walls: [SpringArm].
//   - Hear of what enters a place: [OverlapBegan], [OverlapEnded].
//   - Cast a ray or a shape, find what is somewhere or nearby: [Space].
//   - Ask thousands of times in a frame: [Space.Batch].
//   - See the colliders: [Space.SetDebugLines].
//
// # Rules
//
// Components are plain data. Edit or replace one, or the Transform of the entity or an
// ancestor, at any time. The one exception is what [transform.Static] marks, which in return
// costs nothing in a step or a query that does not come near it.
//
// Answers depend on the components alone, so they are the same after a load or a rewind.
//
// A collider that makes no shape is reported once, by name, as "physics3d.collider", and left
// out until it changes. A call to [Space] with a NaN finds nothing, and is reported as
// "physics3d.argument".
package physics3d
