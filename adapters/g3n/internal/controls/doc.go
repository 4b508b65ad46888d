// Package controls turns the input of a GLFW window, and of the gamepads, into renderer
// events, and implements renderer.Window for it. It neither makes the window nor polls GLFW,
// so it also serves a window that g3n owns.
package controls
