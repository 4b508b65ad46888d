// Package renderer is the contract between a game and whatever draws it: the
// [RendererAdapter] interface, and the plain values that pass through it.
// adapters/g3n implements it with a window, and adapters/mock for tests.
//
//	ball, err := r.CreateMesh(renderer.MeshSpec{
//		Shape:    renderer.Sphere,
//		Material: renderer.Material{Color: renderer.Hex(0xff8800)},
//	})
//	if err != nil {
//		return err
//	}
//	defer r.DisposeMesh(ball)
//	r.SetMeshPosition(ball, mgl64.Vec3{0, 1, 0})
//	return r.Draw()
//
// # By task
//
//   - Show a thing: [Meshes], [MeshSpec], [Material], [Geometry], [Picture].
//   - Show a glTF model: renderer/model.
//   - Draw many small pictures, such as particles and sprites: [Quads].
//   - Light it: [Lights], [LightSpec].
//   - Make it metal, under a sky, or shade it yourself: [PBR], [Environment], [Shader], [Scenery].
//   - Look at it, or find what is under the cursor: [View], [Camera].
//   - Draw a HUD or debug lines: [Overlay], [TextSpec], [RectSpec], [Anchor].
//   - Measure text: renderer/measure. Set it in a game's own fonts: renderer/fontfile.
//   - Read input: [Display], [Event], [Key].
//   - Capture the cursor, fill the screen, take typing: [Window].
//   - Write an adapter: [RendererAdapter], [FileSource]; renderer/renderertest checks it.
//   - Wrap an adapter, or find an optional ability of one: [As].
//
// # Conventions
//
// The world is right-handed with Y up, and angles are in radians. The screen is
// measured in points from its top left corner, with Y down. A point is one pixel
// on an ordinary display and more on a HiDPI one.
//
// A spec is a plain value that compares with == and survives encoding/json. A
// field left at zero takes the default that its comment gives.
//
// A handle names one created thing. 0 is none, and a call with 0 or with a
// disposed handle does nothing and returns no error.
package renderer
