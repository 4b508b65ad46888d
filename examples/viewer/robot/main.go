// Robot writes an animated model for the viewer to open.
//
//	go run ./examples/viewer/robot robot.glb
package main

import (
	"fmt"
	"os"

	"github.com/orrery-ecs/orrery/examples/viewer/internal/robot"
)

func main() {
	if len(os.Args) != 2 || os.Args[1] == "" || os.Args[1][0] == '-' {
		fmt.Fprintln(os.Stderr, "Usage: robot FILE.glb")
		os.Exit(2)
	}
	if err := os.WriteFile(os.Args[1], robot.GLB(), 0o644); err != nil {
		fmt.Fprintln(os.Stderr, "robot:", err)
		os.Exit(1)
	}
}
