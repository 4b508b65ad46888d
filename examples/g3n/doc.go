// G3n shows a skybox, a grid, an OBJ model, a custom shader and a button of the g3n
// engine among entities. The button, or Space, spawns one more.
//
//	go run ./examples/g3n
//
// Drag to turn the view; the wheel zooms. It needs cgo, also on the mock.
//
// Read its files in this order:
//
//	main.go      the window, and what goes into g3n's scene
//	stage.go     the entities, some with a mesh and some with a node
//	rocket.go    a node from g3n's loader
//	orb.go       a node with a shader of its own
//	sky.go       the skybox, painted by code
package main
