// Orrery is a clockwork solar system: moons go round planets, and planets round the
// sun, by the hierarchy of entities.
//
//	go run ./examples/orrery
//
// Dragging turns the view and the wheel zooms. A click follows a body, Esc goes back
// to the sun, Space stops the clockwork and F3 shows the statistics.
//
// Read its files in this order:
//
//	catalog.go     the bodies, as data
//	spawn.go       the entities that make up a body
//	shaders.go     GLSL for the sun and the rings
//	motion.go      the system that moves them
//	focus.go       the camera, and click to follow
//	view.go        labels, orbit lines and glows
//	autopilot.go   the visitor of a -frames run
//	internal/art   textures and triangles, made from formulas
package main

import (
	"errors"
	"fmt"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/internal/runner"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/stats"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

const help = "Drag to turn, wheel to zoom, click to follow, Esc to go back, Space to stop"

var orrery = runner.Example{
	Name:      "orrery",
	About:     "A clockwork solar system.\n" + help + ".",
	Setup:     setUp,
	Autopilot: autopilot,
	Summary:   summary,
}

func main() { runner.Main(orrery) }

func setUp(w *world.World) error {
	spawnSky(w)
	spawnBelt(w)
	w.Spawn(render.Text{Text: help, Size: 14, Transparency: 0.45, Anchor: renderer.AtScreen(renderer.BottomLeft, 28, -20)})
	return errors.Join(
		spawnBody(w, &sun, entity.Entity{}),
		w.Use(render.Plugin(), stats.Plugin()),
		w.AddSystem(&Clockwork{}),
		w.AddSystem(&Focus{}),
		w.AddSystem(&Billboards{}),
		w.AddSystem(&Trails{}),
		w.AddSystem(&Labels{}),
	)
}

func summary(w *world.World) []string {
	orbit := entity.Get[render.Orbit](w.Find("Camera"))
	moon := transform.WorldPosition(w.Find("Moon"))
	return []string{
		"following: " + w.Entity(orbit.Target).Name(),
		fmt.Sprintf("camera: distance %.3f, yaw %.3f, pitch %.3f", orbit.Distance, orbit.Yaw, orbit.Pitch),
		fmt.Sprintf("the Moon: %.3f, %.3f, %.3f", moon[0], moon[1], moon[2]),
	}
}
