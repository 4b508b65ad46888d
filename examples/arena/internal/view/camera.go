package view

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

const (
	// cameraLean is the share of the way from the middle to the player that the camera looks.
	cameraLean    = 0.38
	cameraAgility = 4.0
	shakeDecay    = 2.5
)

var cameraOffset = mgl64.Vec3{0, 19, 15.5}

// Rig is the state of the camera.
type Rig struct {
	Focus mgl64.Vec3
	// Shake runs down from 1 after the player is hurt.
	Shake float64
}

// SpawnCamera makes the camera that [Camera] moves.
func SpawnCamera(w *world.World) entity.Entity {
	target := mgl64.Vec3{0, 0, 1.2}
	return w.Spawn(Rig{}, transform.Transform{}, render.Camera{Position: target.Add(cameraOffset), Target: target})
}

// Camera leans toward the player, and shakes when the player is hurt.
type Camera struct {
	system.Base
	radar *game.Radar
}

// Query selects the camera.
func (*Camera) Query() entity.Query { return game.With(Rig{}, transform.Transform{}) }

// OnInitialize listens for game.Damaged.
func (s *Camera) OnInitialize() (err error) {
	game.Damaged.On(s.Events(), s.onDamaged)
	s.radar, err = world.Service[*game.Radar](s.World())
	return err
}

func (s *Camera) onDamaged(blow game.Blow) {
	if blow.Target != s.radar.Player().ID() {
		return
	}
	for _, rig := range entity.Each[Rig](s.Entities()) {
		rig.Shake = 1
	}
}

// OnUpdate moves the camera.
func (s *Camera) OnUpdate(dt float64) {
	for rig, place := range entity.Each2[Rig, transform.Transform](s.Entities()) {
		if player := s.radar.Player(); player.Alive() {
			rig.Focus = game.Ease(rig.Focus, game.Position(player).Mul(cameraLean), cameraAgility*dt)
		}
		rig.Shake = max(rig.Shake-shakeDecay*dt, 0)
		place.Position = rig.Focus.Add(game.Around(30*rig.Shake, 0.35*rig.Shake*rig.Shake))
	}
}
