// Package host draws a world and a scene of the g3n engine in one frame, in g3n's own
// window. So g3n's nodes, loaders, shaders and GUI work among entities.
//
// [Open] opens the window, and [Attach] joins an application that has it already:
//
//	a := app.App()
//	r, err := host.Attach(a.Renderer(), scene)
//	if err != nil {
//		return err
//	}
//	w := world.New(world.WithRenderer(r))
//	a.Subscribe(app.OnExit, func(string, any) { w.Close() })
//	a.Run(func(_ *renderer.Renderer, dt time.Duration) { w.Update(dt.Seconds()) })
//
// Package system/g3nnode ties nodes to entities. Both need cgo, and are empty without it.
//
// # Drawing
//
// The order is g3n's skyboxes, the world's solid meshes, g3n's other nodes, the world's
// transparent meshes, its HUD, and g3n's panels. All are seen through the world's camera,
// and its lights shine on the nodes too.
//
// # Input
//
// The world gets the keys, clicks and turns of the wheel that g3n's GUI passes on. A key
// that went down for the world also comes up for it. A click beside the panels takes the
// keyboard's focus from them.
//
// # Threads
//
// After Attach, call the [Renderer] from the goroutine that opened g3n's window. After Open,
// any goroutine may, one at a time, but a Poll and the Draw after it belong to the same one.
// On Windows only the goroutine that first called Open gets input, and on macOS all calls
// must come from the one that runs main.
package host
