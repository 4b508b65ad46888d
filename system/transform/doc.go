// Package transform places entities in space.
//
//	ship := w.Spawn(transform.At(0, 1, 0))
//	gun := w.Spawn(transform.At(0.5, 0, 0).Scaled(0.2), entity.ChildOf(ship))
//
//	entity.Get[transform.Transform](ship).RotateY(math.Pi / 2)
//	muzzle := transform.WorldPosition(gun)
//
// Space is right-handed with Y up, forward is -Z, and angles are in radians.
//
// By task:
//   - Make a transform: [At], [Transform.Scaled], [Transform.Rotated], [Transform.LookingAt], [FromMatrix].
//   - Change one: [Transform.Translate], [Transform.Rotate], [Transform.LookAt], [Transform.TurnTowards].
//   - Find where an entity is: [WorldPosition], [WorldMatrix].
//   - Give it another parent, and leave it where it is: [Reparent].
//   - Draw fixed steps smoothly: [Interpolated], [Teleport], [Interpolator].
//   - Have what never changes cost nothing: [Static].
//
// Only interpolation and files need [Plugin], which the render and input plugins mount.
package transform
