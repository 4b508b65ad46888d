package view

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/system/tween"
)

// Impacts lights up whoever is damaged, and sends a ring out from each death. Each
// effect is an entity that its tween plays, and then destroys.
type Impacts struct{ system.Base }

// OnInitialize listens for game.Damaged and game.Died.
func (s *Impacts) OnInitialize() error {
	game.Damaged.On(s.Events(), s.flash)
	game.Died.On(s.Events(), s.shockwave)
	return nil
}

// flash wraps each lit part of the hull in a white copy of itself.
func (s *Impacts) flash(blow game.Blow) {
	for part := range s.World().Entity(blow.Target).Children() {
		if mesh := entity.Get[render.Mesh](part); mesh != nil && !mesh.Material.Unlit {
			skin := *mesh
			skin.Material, skin.NoShadow = renderer.Material{Color: renderer.White, Unlit: true, Additive: true}, true
			s.World().Spawn(skin, transform.Transform{}.Scaled(1.04), entity.ChildOf(part), tween.FadeTo(0, 0.14, tween.Linear).ThenDestroy())
		}
	}
}

func (s *Impacts) shockwave(death game.Death) {
	victim := s.World().Entity(death.Victim)
	tint, body := entity.Get[game.Tint](victim), entity.Get[game.Body](victim)
	if tint == nil || body == nil {
		return
	}
	size, seconds := 7*body.Radius, 0.45
	if death.Player {
		size, seconds = 18, 1
	}
	s.World().Spawn(
		transform.Transform{Position: death.At}.Scaled(0),
		render.Mesh{Shape: renderer.Torus, Thickness: 0.025, Material: renderer.Material{Color: tint.Color.Times(3), Unlit: true, Additive: true}},
		tween.ScaleTo(mgl64.Vec3{size, size, size}, seconds, tween.OutCubic).With(tween.FadeTo(0, seconds, tween.Linear)).ThenDestroy(),
	)
}
