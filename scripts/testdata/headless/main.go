// Headless uses only the core and the mock, so it needs no cgo.
package main

import (
	"errors"
	"fmt"
	"log"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

func main() {
	screen := mock.New()
	w := world.New(world.WithRenderer(screen))
	w.Spawn(transform.At(1, 0, 0), render.Mesh{})
	if err := errors.Join(w.Use(render.Plugin()), w.Update(1.0/60)); err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(screen.Meshes()), "mesh at x =", screen.Meshes()[0].Position().X())
}
