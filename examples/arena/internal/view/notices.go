package view

import (
	"fmt"
	"math"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/world"
)

// Notice is a text that rises and fades while its timer runs.
type Notice struct{ Timer world.Timer }

// noticeRise is how fast a notice rises, in points a second.
const noticeRise = 22.0

var pickupNotices = map[game.PickupKind]string{
	game.Repair:    "REPAIRED",
	game.Plating:   "ARMOUR UP",
	game.Firepower: "FIREPOWER UP",
}

// Notices announces waves and upgrades.
type Notices struct{ system.Base }

// Query selects the notices on screen.
func (*Notices) Query() entity.Query { return game.With(Notice{}, render.Text{}) }

// OnInitialize listens for game.WaveStarted and game.Collected.
func (s *Notices) OnInitialize() error {
	game.WaveStarted.On(s.Events(), func(wave int) {
		s.show(fmt.Sprint("WAVE ", wave), 52, game.Ice, renderer.AtPercent(50, 20))
	})
	game.Collected.On(s.Events(), func(got game.Collection) {
		if text, ok := pickupNotices[got.Kind]; ok {
			overhead := game.Position(s.World().Entity(got.By)).Add(game.Up.Mul(3))
			s.show(text, 16, game.Green, renderer.AtWorld(overhead))
		}
	})
	return nil
}

func (s *Notices) show(text string, size float64, color renderer.Color, at renderer.Anchor) {
	s.World().Spawn(
		Notice{Timer: world.Timer{Duration: 1.5}},
		render.Text{Text: text, Size: size, Color: color, Font: renderer.FontBold, Shadow: true, Anchor: at},
	)
}

// OnUpdate lifts and fades each notice, and destroys it at the end.
func (s *Notices) OnUpdate(dt float64) {
	for e, notice := range entity.Each[Notice](s.Entities()) {
		if notice.Timer.Tick(dt) > 0 {
			e.Destroy()
			continue
		}
		text := entity.Get[render.Text](e)
		text.Anchor.Offset[1] -= noticeRise * dt
		text.Transparency = math.Pow(notice.Timer.Progress(), 3)
	}
}
