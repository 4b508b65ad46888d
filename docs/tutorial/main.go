// Coin Run is a game: collect coins against the clock, and dodge the drones.
package main

import (
	"context"
	"errors"
	"log"
	"math/rand/v2"

	"github.com/orrery-ecs/orrery/adapters/g3n"
	"github.com/orrery-ecs/orrery/system/input"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/world"
)

func main() {
	window, err := g3n.Open(g3n.WithTitle("Coin Run"))
	if err != nil {
		log.Fatal(err)
	}
	w := world.New(world.WithRenderer(window), world.WithSeed(rand.Uint64()))
	if err = errors.Join(w.Use(render.Plugin(), input.Plugin()), setUp(w)); err == nil {
		err = w.Run(context.Background())
	}
	if err = errors.Join(err, w.Close()); err != nil {
		log.Fatal(err)
	}
}
