package scenes

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/examples/arena/internal/view"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

func title() world.Scene {
	return world.Scene{
		Name:  Title,
		Enter: enterTitle,
		Systems: func() []world.System {
			return []world.System{
				&view.Spinning{},
				&Menu{Scene: Title, Choices: []Choice{
					{game.ActionStart, newGame},
					{game.ActionQuit, func(w *world.World) error { w.Quit(); return nil }},
				}},
			}
		},
	}
}

func enterTitle(w *world.World) error {
	if err := game.SpawnLevel(w); err != nil {
		return err
	}
	w.Spawn(render.Orbit{Center: mgl64.Vec3{0, 1.2, 0}, Distance: 22, Pitch: 0.36, AutoRotate: 0.08, Locked: true})

	// The cast circles the player like planets: each ring is a spinning parent.
	game.SpawnPlayerDisplay(w, transform.Transform{}.Scaled(1.5), w.Spawn(transform.Transform{}, game.Spin{Axis: game.Up, Speed: 0.6}))
	for _, orbit := range []struct {
		kind          game.EnemyKind
		count         int
		radius, speed float64
	}{
		{game.Dart, 3, 3.4, 1.1},
		{game.Drone, 6, 5.4, 0.5},
		{game.Gunner, 3, 10, 0.25},
		{game.Brute, 3, 12.2, 0.12},
	} {
		ring := w.Spawn(transform.Transform{}, game.Spin{Axis: game.Up, Speed: orbit.speed})
		for i := range orbit.count {
			at := game.Around(orbit.radius+2*math.Pi*float64(i)/float64(orbit.count), orbit.radius)
			game.SpawnEnemyDisplay(w, orbit.kind, transform.Transform{Position: at}.LookingAt(at.Add(game.Up.Cross(at))), ring)
		}
	}

	// The layout is for a height of 720, and a browser's window often has less.
	_, height := w.Renderer().Size()
	inset := mgl64.Clamp(float64(720-height)/2, 0, 150)
	caption(w, "O   R   R   E   R   Y", 20, game.Cyan, inset-300)
	caption(w, "ARENA", 120, game.Ice, inset-222)
	caption(w, "Your guns aim themselves. Keep moving, dash through trouble, and grab what glows green.", 16, game.Mist, inset-140)
	w.Spawn(render.Rect{Width: 1060, Height: 92, CornerRadius: 14, Color: game.Night, Transparency: 0.05, Anchor: renderer.AtScreen(renderer.Center, 0, 284-inset), Layer: menuLayer})
	hints(w, 270-inset, hint{"Enter", "play"}, hint{"WASD", "move"}, hint{"Space", "dash"}, hint{"Esc", "pause"}, hint{"F5", "save"}, hint{"F9", "load"}, hint{"F3", "statistics"}, hint{"Q", "quit"})
	return nil
}
