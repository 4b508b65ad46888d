package main

import (
	"github.com/orrery-ecs/orrery/examples/internal/runner"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

var tour = []string{"Saturn", "Earth", "Jupiter", "Neptune"}

// autopilot visits a planet every eight seconds: it clicks, drags, zooms and goes back.
func autopilot(w *world.World) runner.Pilot {
	const visit = 480 // frames
	return func() []renderer.Event {
		in := w.Input()
		switch frame := w.Frame() % visit; {
		case frame == 120:
			planet := w.Find(tour[w.Frame()/visit%uint64(len(tour))])
			point, _ := w.Renderer().WorldToScreen(transform.WorldPosition(planet))
			return []renderer.Event{{Kind: renderer.CursorMoved, X: point.X(), Y: point.Y()}}
		case frame == 121 || frame == 200:
			return runner.Hold(in, renderer.MouseLeft)
		case frame > 200 && frame < 280:
			return []renderer.Event{{Kind: renderer.CursorMoved, X: in.Cursor().X() + 1, Y: in.Cursor().Y()}}
		case frame > 280 && frame < 320:
			return []renderer.Event{{Kind: renderer.WheelTurned, Y: 0.05}}
		case frame == 420:
			return runner.Hold(in, renderer.KeyEscape)
		default:
			return runner.Hold(in)
		}
	}
}
