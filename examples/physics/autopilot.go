package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/internal/runner"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/physics2d"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

// autopilot clicks on a toy at the top of the pile, on the left and the right in turn.
func autopilot(w *world.World) runner.Pilot {
	const turn = 45 // frames
	space, err := world.Service[*physics2d.Space](w)
	return func() []renderer.Event {
		if err != nil || w.Frame() < 2*turn || w.Frame()%turn != 0 {
			return runner.Hold(w.Input())
		}
		n := float64(w.Frame() / turn)
		x := math.Cos(n*math.Pi) * (3.5 + 1.5*math.Sin(n))
		hit, ok := space.Raycast(mgl64.Vec2{x, 6}, mgl64.Vec2{x, 0}, physics2d.Filter{})
		if !ok || !hit.Entity.HasTag(toyTag) {
			return nil
		}
		return append([]renderer.Event{pointAt(w, hit.Entity)}, runner.Hold(w.Input(), renderer.MouseLeft)...)
	}
}

func pointAt(w *world.World, e entity.Entity) renderer.Event {
	point, _ := w.Renderer().WorldToScreen(transform.WorldPosition(e))
	return renderer.Event{Kind: renderer.CursorMoved, X: point.X(), Y: point.Y()}
}
