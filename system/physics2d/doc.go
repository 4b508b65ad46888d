// Package physics2d moves rigid bodies on a plane, with the Chipmunk engine
// (github.com/jakecoffman/cp). Units are metres, kilograms and seconds.
//
//	if err := w.Use(physics2d.Plugin()); err != nil {
//		return err
//	}
//	w.Spawn(transform.At(0, -0.5, 0), physics2d.Collider{Width: 20, Height: 1})
//	w.Spawn(transform.At(0, 5, 0), physics2d.Body{},
//		physics2d.Collider{Shape: physics2d.Circle, Diameter: 1, Bounce: 0.6})
//
// By task:
//   - Make a thing solid, and let it move: [Collider], [Body].
//   - Hear of touches: [ContactBegan], [ContactEnded], [OverlapBegan], [OverlapEnded].
//   - Push a body, cast a ray, find what is somewhere: [Space].
//   - Play in a view from above: [WithPlane].
//   - Go on bit for bit after a rewind or a load: [WithExactRewind].
//
// # Rules
//
// Components are plain data. Edit or replace one, or the entity's Transform, at any
// time. Each fixed step reads them, and writes back the Transform and the Body.
//
// An entity whose values cannot be simulated is reported once, by name, and left out
// until they change. The codes are "physics2d.body", "physics2d.collider",
// "physics2d.transform" and "physics2d.unstable". A call to [Space] with a NaN does
// nothing, and is reported as "physics2d.argument".
package physics2d
