package scenes

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/examples/arena/internal/view"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/system/tween"
	"github.com/orrery-ecs/orrery/system/ui"
	"github.com/orrery-ecs/orrery/world"
)

func enterTitle(w *world.World) error {
	if err := game.SpawnLevel(w); err != nil {
		return err
	}
	w.Spawn(render.Orbit{Center: mgl64.Vec3{0, 1.2, 0}, Distance: 22, Pitch: 0.36, AutoRotate: 0.08, Locked: true})

	// The cast circles the player like planets: each ring is a spinning parent.
	w.Spawn(game.PlayerModel, transform.Transform{}.Scaled(1.5), tween.Spin(game.Up, 0.6))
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
		ring := w.Spawn(transform.Transform{}, tween.Spin(game.Up, orbit.speed))
		for i := range orbit.count {
			at := game.Around(orbit.radius+2*math.Pi*float64(i)/float64(orbit.count), orbit.radius)
			w.Spawn(game.EnemyModel(orbit.kind), transform.Transform{Position: at}.LookingAt(at.Add(game.Up.Cross(at))), entity.ChildOf(ring))
		}
	}

	view.SpawnMusic(w)
	w.Spawn(theme)
	w.Spawn(ui.Panel{Plain: true, Gap: new(0.0), Anchor: renderer.AtPercent(50, 18)}.With(
		caption("O   R   R   E   R   Y", 20, game.Cyan),
		caption("ARENA", 104, game.Ice),
		caption("Your guns aim themselves. Dash through trouble, and grab what glows green.", 16, game.Mist),
	))
	wide := func(b ui.Button) *entity.Prefab { return entity.NewPrefab(b, ui.Size{Width: 170}) }
	quit := func(w *world.World) error { w.Quit(); return nil }
	w.Spawn(ui.Panel{Modal: true, Gap: new(16.0), Anchor: renderer.AtScreen(renderer.Bottom, 0, -20)}.With(
		spread.With(wide(button(w, "Play", newGame, renderer.PadStart)), wide(button(w, "Settings", toSettings)), wide(button(w, "Quit", quit, renderer.KeyQ))),
		spread.With(hint("WASD", "move"), hint("Space", "dash"), hint("Z", "rewind"), hint("Esc", "pause"), hint("F5", "save"), hint("F9", "load"), hint("F3", "statistics"), hint("Q", "quit")),
	))
	return nil
}
