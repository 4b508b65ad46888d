package rules

import (
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/system"
)

const pickupPoints = 25

// Scoring counts kills and pickups, and keeps the record up to date.
type Scoring struct {
	system.Base
	records *entity.Set
}

// Query selects the score.
func (*Scoring) Query() entity.Query { return game.With(game.Score{}) }

// OnInitialize listens for game.Died and game.Collected.
func (s *Scoring) OnInitialize() error {
	s.records = s.Track(game.With(game.Record{}))
	game.Died.On(s.Events(), func(death game.Death) {
		if !death.Player {
			s.add(game.Score{Points: death.Enemy.Points, Kills: 1})
		}
	})
	game.Collected.On(s.Events(), func(game.Collection) {
		s.add(game.Score{Points: pickupPoints, Pickups: 1})
	})
	return nil
}

func (s *Scoring) add(gain game.Score) {
	for _, score := range entity.Each[game.Score](s.Entities()) {
		score.Points += gain.Points
		score.Kills += gain.Kills
		score.Pickups += gain.Pickups
		for _, record := range entity.Each[game.Record](s.records) {
			record.Best = max(record.Best, score.Points)
		}
	}
}
