package rules

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

// fanAngle is the angle between the shots of neighbouring barrels.
const fanAngle = 0.16

// Weapons fires every loaded weapon that has a target in range.
type Weapons struct {
	system.Base
	radar *game.Radar
}

// Query selects the armed, on either side.
func (*Weapons) Query() entity.Query { return game.With(game.Weapon{}, transform.Transform{}) }

// OnInitialize fetches the radar.
func (s *Weapons) OnInitialize() (err error) {
	s.radar, err = world.Service[*game.Radar](s.World())
	return err
}

// OnFixedUpdate reloads, aims and fires.
func (s *Weapons) OnFixedUpdate(dt float64) {
	for e, weapon := range entity.Each[game.Weapon](s.Entities()) {
		if weapon.Reload.Tick(dt); !weapon.Reload.Done {
			continue
		}
		from, hostile := game.Position(e), entity.Has[game.Enemy](e)
		target := game.Nearest(s.radar.Targets(hostile), from, weapon.Range)
		if !target.Alive() {
			continue
		}

		weapon.Reload.Reset()
		game.Fired.Emit(s.Events(), e.ID())
		aim, _ := game.Toward(from, game.Position(target))
		for barrel := range weapon.Barrels {
			turn := fanAngle * (float64(barrel) - float64(weapon.Barrels-1)/2)
			velocity := mgl64.QuatRotate(turn, game.Up).Rotate(aim).Mul(weapon.Speed)
			game.SpawnShot(s.World(), game.Shot{Damage: weapon.Damage, Hostile: hostile}, from, velocity)
		}
	}
}
