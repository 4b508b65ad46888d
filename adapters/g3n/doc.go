// Package g3n draws in a desktop window, through the OpenGL layer of the g3n
// engine and GLFW. It needs cgo and OpenGL 3.3; without cgo it still compiles,
// and [Open] returns an error. Under GOOS=js it draws in a web page, with WebGL 2.
//
//	r, err := g3n.Open(g3n.WithTitle("Asteroids"))
//	if err != nil {
//		return err
//	}
//	w := world.New(world.WithRenderer(r))
//	defer w.Close() // closes r too
//	return w.Run(ctx)
//
// # Drawing
//
// Meshes that share a shape and a texture are drawn in one instanced call,
// whatever their sizes and colours. Transparent meshes follow, far to near, and
// then the HUD. Lighting is worked out in linear light, and there are no shadows.
// Of the directional, point and spot lights, 32 shine at once: the directional
// ones, then those that reach nearest to the camera's target.
//
// Only Poll, Draw, Resize, Screenshot, Close and the methods of [renderer.Window]
// talk to the window. All other methods change or read plain memory.
//
// # In a browser
//
// Open takes the page's canvas with the id "orrery", or else adds one that fills
// the window, and follows its size. Draw waits for the next animation frame, which
// paces any loop and gives the page its turn. So call Poll and Draw from a goroutine,
// and not from a callback of syscall/js.
//
// # Threads
//
// A [Renderer] may be used from any goroutine, one at a time. The first Open
// starts one thread that serves every window until the program ends.
//
// macOS allows windows only on the main thread. There, call Open and the
// methods above from the goroutine that runs main; from any other they return an
// error, and Poll returns no input. macOS is untried, and Windows is tried only
// under Wine.
package g3n
