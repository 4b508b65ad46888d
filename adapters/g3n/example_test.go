package g3n_test

import (
	"context"
	"log"

	"github.com/orrery-ecs/orrery/adapters/g3n"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/world"
)

func play(ctx context.Context) error {
	window, err := g3n.Open(g3n.WithTitle("Asteroids"))
	if err != nil {
		return err
	}
	w := world.New(world.WithRenderer(window))
	defer w.Close() //nolint:errcheck // its errors reach the handler too
	if err := w.Use(render.Plugin()); err != nil {
		return err
	}
	w.Spawn(render.Mesh{})
	return w.Run(ctx)
}

func Example() {
	if err := play(context.Background()); err != nil {
		log.Fatal(err)
	}
}
