package view

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/system/tween"
)

var pickupNotices = map[game.PickupKind]string{
	game.Repair:    "REPAIRED",
	game.Plating:   "ARMOUR UP",
	game.Firepower: "FIREPOWER UP",
}

// Notices announces waves and upgrades, with a text that rises and fades.
type Notices struct{ system.Base }

// OnInitialize listens for game.WaveStarted and game.Collected.
func (s *Notices) OnInitialize() error {
	w := s.World()
	game.WaveStarted.On(s.Events(), func(wave int) {
		w.Spawn(notice(fmt.Sprint("WAVE ", wave), 52, game.Ice, renderer.AtPercent(50, 20), game.Up.Mul(-33)))
	})
	game.Collected.On(s.Events(), func(got game.Collection) {
		if text, ok := pickupNotices[got.Kind]; ok {
			overhead := transform.Transform{Position: game.Position(w.Entity(got.By)).Add(game.Up.Mul(3))}
			w.Spawn(notice(text, 16, game.Green, renderer.AtWorld(mgl64.Vec3{}), game.Up.Mul(1.5)), overhead)
		}
	})
	return nil
}

func notice(text string, size float64, color renderer.Color, at renderer.Anchor, rise mgl64.Vec3) *entity.Prefab {
	return entity.NewPrefab(
		render.Text{Text: text, Size: size, Color: color, Font: renderer.FontBold, Shadow: true, Anchor: at},
		tween.MoveBy(rise, 1.5, tween.Linear).With(tween.FadeTo(0, 1.5, tween.InCubic)).ThenDestroy(),
	)
}
