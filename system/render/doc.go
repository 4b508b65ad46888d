// Package render shows entities: it keeps the world's renderer in step with their
// components.
//
//	if err := w.Use(render.Plugin()); err != nil {
//		return err
//	}
//	ball := w.Spawn(
//		transform.At(0, 1, 0),
//		render.Mesh{Shape: renderer.Sphere, Material: renderer.Material{Color: renderer.Hex(0xff8800)}},
//	)
//	w.Spawn(render.Orbit{Target: ball.ID(), Distance: 6, Pitch: 0.4})
//
// By task:
//   - Show a thing, and light it: [Mesh], [Light], [ClearColor].
//   - Give it a sky, shadows, fog and bloom: [Environment]. Run a shader over it: [Effect].
//   - Show and animate a glTF file: [Model], [ModelOf], [AnimationEnded].
//   - Fade, blend and layer its animations: [Animator], [AnimationCued]. Hold a thing to a bone: [Attachment].
//   - Look at it: [Camera], [Orbit], [Follow], [CameraPose], [CameraRelative].
//   - Draw a HUD, labels and health bars: [Text], [Rect].
//   - Hide an entity with all its descendants: [Hidden].
//   - Find the entity under the cursor: [Pick].
//
// # Rules
//
// Components are plain data. Edit or replace one at any time: it is read in
// OnRender, also in a pause, and only what has changed goes to the renderer.
// Removing it, or destroying or deactivating its entity, frees its handle at once.
// The one exception is what [transform.Static] marks.
// An entity has one component of each type; for more, give it children.
//
// What the renderer refuses is reported once, with the entity's name, and tried
// again when the component changes. Until then the last good state stays on screen.
// The codes are "render.mesh", "render.transform", "render.model", "render.light",
// "render.camera", "render.environment", "render.effect", "render.shader",
// "render.animator", "render.attachment", "render.preload", "render.text" and "render.rect".
//
// Where order matters, as on the HUD or between cameras of one Priority, it goes by
// age: since when an active entity has had the component. Edits, a spell of being
// inactive, and a save and load all keep that.
//
// With no light and no camera, the renderer's defaults show what is near the origin.
package render
