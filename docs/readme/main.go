// Radar shows a ship in a window.
package main

import (
	"context"
	"errors"
	"log"

	"github.com/orrery-ecs/orrery/adapters/g3n"
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/world"
)

func main() {
	window, err := g3n.Open(g3n.WithTitle("Hello, Orrery"))
	if err != nil {
		log.Fatal(err)
	}
	w := world.New(world.WithRenderer(window))
	w.Spawn(render.Environment{}) // a sky, a sun and its shadows
	w.Spawn(Position{}, entity.Tag("ship"))
	if err = errors.Join(w.Use(render.Plugin()), w.AddSystem(NewRadar())); err == nil {
		err = w.Run(context.Background())
	}
	if err = errors.Join(err, w.Close()); err != nil {
		log.Fatal(err)
	}
}
