package view

import (
	"fmt"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/render"
)

// Reading names a figure on the HUD.
type Reading string

const (
	readScore   Reading = "score"
	readBest    Reading = "best"
	readWave    Reading = "wave"
	readHull    Reading = "hull"
	readDash    Reading = "dash"
	readArmour  Reading = "armour"
	readBarrels Reading = "barrels"
)

// Readout makes a text show a reading, through a format with one %.0f.
type Readout struct {
	Of     Reading
	Format string
}

// Gauge makes a rectangle show a reading from 0 to 1. Width is that at 1.
type Gauge struct {
	Of    Reading
	Width float64
}

// HUD keeps the readouts and gauges up to date.
type HUD struct {
	system.Base
	gauges, players, scores, records, waves *entity.Set
}

// Query selects the readouts.
func (*HUD) Query() entity.Query { return game.With(Readout{}, render.Text{}) }

// OnInitialize tracks the gauges, and all that the HUD tells of.
func (s *HUD) OnInitialize() error {
	s.gauges = s.Track(game.With(Gauge{}, render.Rect{}))
	s.players = s.Track(game.With(game.Player{}))
	s.scores = s.Track(game.With(game.Score{}))
	s.records = s.Track(game.With(game.Record{}))
	s.waves = s.Track(game.With(game.Waves{}))
	return nil
}

// OnRender writes the figures of this frame.
func (s *HUD) OnRender(float64) {
	for readout, text := range entity.Each2[Readout, render.Text](s.Entities()) {
		text.Text = fmt.Sprintf(readout.Format, s.read(readout.Of))
	}
	for gauge, rect := range entity.Each2[Gauge, render.Rect](s.gauges) {
		rect.Width = gauge.Width * s.read(gauge.Of)
	}
}

func (s *HUD) read(reading Reading) float64 {
	switch reading {
	case readScore:
		return float64(game.Single[game.Score](s.scores).Points)
	case readBest:
		return float64(game.Single[game.Record](s.records).Best)
	case readWave:
		return float64(max(game.Single[game.Waves](s.waves).Number, 1))
	case readHull:
		health := game.Single[game.Health](s.players)
		return health.Current / max(health.Max, 1)
	case readDash:
		if player := entity.Get[game.Player](s.players.First()); player != nil {
			return player.Recharge.Progress()
		}
	case readArmour:
		return game.Single[game.Armour](s.players).Value
	case readBarrels:
		return float64(game.Single[game.Weapon](s.players).Barrels)
	}
	return 0
}
