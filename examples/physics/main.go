// Physics is a pile of bodies on a table. Click one to throw it, and score by
// landing it in a basket.
//
//	go run ./examples/physics
//
// The right button turns the view, the wheel zooms and F3 shows the statistics.
//
// Read its files in this order:
//
//	stage.go       the table, the baskets and their sensors
//	toys.go        the bodies: a collider and a mesh of the same size
//	play.go        the systems that push, score and refill
//	autopilot.go   the player of a -frames run
package main

import (
	"errors"
	"fmt"

	"github.com/orrery-ecs/orrery/examples/internal/runner"
	"github.com/orrery-ecs/orrery/system/physics2d"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/stats"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

const help = "Click a body to throw it toward a basket. Drag with the right button to turn, wheel to zoom"

var physics = runner.Example{
	Name:      "physics",
	About:     "A pile of bodies, and baskets that score.\n" + help + ".",
	Setup:     setUp,
	Autopilot: autopilot,
	Summary:   summary,
}

func main() { runner.Main(physics) }

func setUp(w *world.World) error {
	spawnStage(w)
	spawnPile(w)
	return errors.Join(
		w.Use(render.Plugin(), physics2d.Plugin(physics2d.WithExactRewind()), stats.Plugin()),
		w.AddSystem(&Pusher{}),
		w.AddSystem(&Scoring{}),
		w.AddSystem(refill()),
	)
}

func summary(w *world.World) []string {
	scoring, err := world.SystemOf[*Scoring](w)
	if err != nil {
		return []string{err.Error()}
	}
	count, height := 0, 0.0
	for e := range w.Entities() {
		if e.HasTag(toyTag) {
			count, height = count+1, height+transform.WorldPosition(e).Y()
		}
	}
	return []string{
		fmt.Sprintf("score: %d", scoring.Score),
		fmt.Sprintf("bodies: %d, at a mean height of %.6f", count, height/float64(count)),
	}
}
