// Package mock is a renderer for tests. It needs no display and no cgo, keeps
// the same scene as adapters/g3n, and gives the same answers and errors.
//
//	r := mock.New()
//	w := world.New(world.WithRenderer(r))
//	// add the systems under test
//	r.Press(renderer.KeyD)
//	err := w.Update(1.0 / 60)
//	x := r.Meshes()[0].Position().X()
//
// # By task
//
//   - Give input: [Renderer.Press], [Renderer.Release], [Renderer.Type], [Renderer.PlugPad],
//     [Renderer.Send], [Renderer.SendAfter], [Renderer.Replay].
//   - See what the game asked of its window: [Renderer.WindowState].
//   - Read the scene: [Renderer.Meshes], [Renderer.Lights], [Renderer.Camera],
//     [Renderer.Texts], [Renderer.Rects], [Renderer.Lines], [Renderer.Quads].
//   - Find leaks: [Renderer.LiveHandles].
//   - See what was called: [Renderer.Record], [Renderer.Calls].
//   - Test an error path: [Renderer.FailNext], [Renderer.Fail].
package mock
