package stats_test

import (
	"fmt"
	"strings"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/stats"
	"github.com/orrery-ecs/orrery/world"
)

func Example() {
	screen := mock.New()
	w := world.New(world.WithRenderer(screen))
	if err := w.Use(stats.Plugin()); err != nil {
		panic(err)
	}

	screen.Press(renderer.KeyF3)
	for range 30 {
		if err := w.Update(1.0 / 60); err != nil {
			panic(err)
		}
	}

	fmt.Println(strings.Fields(screen.Texts()[0].Spec.Text)[:2])
	// Output: [60 FPS]
}
