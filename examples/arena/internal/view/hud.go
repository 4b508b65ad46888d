package view

import (
	"fmt"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/ui"
	"github.com/orrery-ecs/orrery/world"
)

// SpawnHUD lays out what [HUD] fills in. The top left corner is left to the statistics.
func SpawnHUD(w *world.World) {
	figure := func(tag string, size float64, color renderer.Color) *entity.Prefab {
		return entity.NewPrefab(ui.Label{Size: size, Color: color, Shadow: true, Align: ui.End}, entity.Tag(tag))
	}
	gauge := func(label, tag string, color renderer.Color) *entity.Prefab {
		return ui.Panel{Row: true, Plain: true, Justify: ui.End}.With(ui.Label{Text: label, Size: 14}, entity.NewPrefab(ui.Bar{Color: color}, entity.Tag(tag)))
	}
	w.Spawn(ui.Panel{Plain: true, Gap: new(0.0), Anchor: renderer.AtScreen(renderer.TopRight, -28, 22)}.With(
		figure("wave", 16, game.Cyan), figure("score", 48, game.Ice), figure("best", 14, game.Mist)))
	w.Spawn(ui.Panel{Plain: true, Anchor: renderer.AtScreen(renderer.BottomRight, -28, -24)}.With(
		figure("guns", 16, game.Ice), figure("armour", 16, game.Ice)))
	w.Spawn(ui.Panel{Padding: new(12.0), Transparency: 0.25, Anchor: renderer.AtScreen(renderer.BottomLeft, 14, -13)}.With(
		gauge("HULL", "hull", game.Green), gauge("DASH", "dash", game.Cyan)))
	w.Spawn(ui.Panel{Padding: new(6.0), Transparency: 0.15, Anchor: renderer.AtScreen(renderer.Bottom, 0, -4)}.With(
		ui.Label{Text: "Hold Z to rewind", Size: 15}))
}

// HUD keeps the figures and the gauges up to date.
type HUD struct {
	system.Base
	labels, bars, scores, records *entity.Set
}

// Query selects the player.
func (*HUD) Query() entity.Query { return game.With(game.Player{}) }

// OnInitialize tracks the rest of what the HUD tells of.
func (s *HUD) OnInitialize() error {
	s.labels, s.bars = s.Track(game.With(ui.Label{})), s.Track(game.With(ui.Bar{}))
	s.scores = s.Track(game.With(game.Score{}, game.Waves{}))
	s.records = s.Track(game.With(game.Record{}))
	return nil
}

// OnRender writes the figures of this frame.
func (s *HUD) OnRender(float64) {
	player := s.Entities()
	s.write("wave", fmt.Sprint("WAVE ", max(game.Single[game.Waves](s.scores).Number, 1)))
	s.write("score", fmt.Sprint(game.Single[game.Score](s.scores).Points))
	s.write("best", fmt.Sprint("BEST ", game.Single[game.Record](s.records).Best))
	s.write("guns", fmt.Sprint("GUNS ", game.Single[game.Weapon](player).Barrels))
	s.write("armour", fmt.Sprint("ARMOUR ", game.Single[game.Armour](player).Value))

	health, recharge := game.Single[game.Health](player), game.Single[game.Player](player).Recharge
	s.fill("hull", health.Current/max(health.Max, 1))
	s.fill("dash", recharge.Elapsed/max(recharge.Duration, 1))
}

func (s *HUD) write(tag, text string) {
	for e, label := range entity.Each[ui.Label](s.labels) {
		if e.HasTag(tag) {
			label.Text = text
		}
	}
}

func (s *HUD) fill(tag string, share float64) {
	for e, bar := range entity.Each[ui.Bar](s.bars) {
		if e.HasTag(tag) {
			bar.Value = share
		}
	}
}
