// Package runner is the command line that the examples share. An example
// describes itself, and the runner opens a renderer and plays it:
//
//	func main() {
//		runner.Main(runner.Example{
//			Name:  "cubes",
//			About: "Cubes fall from the sky.",
//			Setup: func(w *world.World) error { return w.AddSystem(&Rain{}) },
//		})
//	}
//
// Every example then takes these flags:
//
//	-renderer g3n|mock  draw in a window, or nowhere
//	-frames N           let the autopilot play N frames of 1/60 s, and print a summary
//	-seed N             seed the world's random source
//	-screenshot FILE    write the last frame as a PNG
//	-record FILE        record the play for worldtest to replay, and print a summary
//	-fast               leave out shadows, bloom and anti-aliasing
//	-mute               play no sound
//	-still              draw only the last of the -frames
//	-inspect ADDR       serve the inspector; on the mock, the autopilot then plays until Ctrl-C
//
// The exit code is 0 for success, 1 for a failure, 2 for a wrong command line,
// and 130 if Ctrl-C cuts a -frames run short.
package runner
