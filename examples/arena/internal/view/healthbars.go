package view

import (
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/render"
)

// HealthBars sizes each bar to the health of the entity that it hangs over.
type HealthBars struct{ system.Base }

// Query selects the bars.
func (*HealthBars) Query() entity.Query { return game.With(game.HealthBar{}, render.Rect{}) }

// OnRender sets the widths.
func (s *HealthBars) OnRender(float64) {
	for e, bar := range entity.Each[game.HealthBar](s.Entities()) {
		if health := entity.Get[game.Health](e.Parent()); health != nil {
			entity.Get[render.Rect](e).Width = bar.Width * health.Current / health.Max
		}
	}
}
