package rules

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
)

const (
	portalSeconds = 0.9
	// safeDistance is how far from the player a portal opens, at the least.
	safeDistance = 6.0
)

// Waves opens portals near the rim. Each wave is larger, faster and tougher than the last.
type Waves struct {
	system.Base
	radar     *game.Radar
	attackers *entity.Set
}

// Query selects the progress of the attack.
func (*Waves) Query() entity.Query { return game.With(game.Waves{}) }

// OnInitialize tracks the enemies, those on their way too.
func (s *Waves) OnInitialize() (err error) {
	s.attackers = s.Track(entity.Query{AnyOf: entity.Types(game.Enemy{}, game.Portal{})})
	s.radar, err = world.Service[*game.Radar](s.World())
	return err
}

// OnFixedUpdate opens the next portal or starts the next wave, while the player lives.
func (s *Waves) OnFixedUpdate(dt float64) {
	player := s.radar.Player()
	for _, waves := range entity.Each[game.Waves](s.Entities()) {
		if !player.Alive() || waves.Timer.Tick(dt) == 0 {
			continue
		}
		switch {
		case waves.Waiting > 0:
			waves.Waiting--
			s.openPortal(*waves, game.Position(player))
		case s.attackers.Len() <= 5*waves.Number: // Later waves overlap more.
			waves.Number++
			waves.Waiting = 4 + 10*waves.Number
			waves.Timer = world.Timer{Duration: 0.6 / float64(waves.Number+2), Repeat: true}
			game.WaveStarted.Emit(s.Events(), waves.Number)
		}
	}
}

func (s *Waves) openPortal(waves game.Waves, player mgl64.Vec3) {
	at := game.Around(2*math.Pi*s.World().Rand().Float64(), game.ArenaRadius-1.8)
	if at.Sub(player).Len() < safeDistance {
		at = at.Mul(-1)
	}
	game.SpawnPortal(s.World(), game.Portal{
		Kind:      nextKind(waves),
		Toughness: 1 + 0.25*float64(waves.Number-1),
		Haste:     1 + 0.08*float64(waves.Number-1),
		Timer:     world.Timer{Duration: portalSeconds},
	}, at)
}

func nextKind(waves game.Waves) game.EnemyKind {
	switch {
	case waves.Waiting%12 == 5:
		return game.Brute
	case waves.Number >= 2 && waves.Waiting%7 == 0:
		return game.Gunner
	case waves.Number >= 2 && waves.Waiting%3 == 0:
		return game.Dart
	}
	return game.Drone
}
