package render

import (
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/core/shadow"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
)

// ClearColor is the component that sets the background. When the last one goes,
// the renderer's default comes back.
type ClearColor struct {
	Color renderer.Color
	// Priority chooses among several: the highest counts, and of equals the oldest.
	Priority int
}

type clearColors struct {
	system.Base
	ages     *ages
	inCharge bool
	sent     shadow.Of[renderer.Color]
}

func (*clearColors) Query() entity.Query { return entity.Query{Required: entity.Types(ClearColor{})} }

func (s *clearColors) OnEntityAdded(e entity.Entity) { s.ages.join(e) }

// OnEntityRemoved lets go at once, as that of the cameras does.
func (s *clearColors) OnEntityRemoved(e entity.Entity) {
	s.ages.leave(e)
	if s.Entities().Len() == 0 {
		s.send()
	}
}

func (s *clearColors) OnRender(float64) {
	if !s.World().Simulating() {
		s.send()
	}
}

func (s *clearColors) send() {
	var color renderer.Color
	_, best := chosen(s.Entities(), s.ages, func(c *ClearColor) int { return c.Priority })
	found := best != nil
	if found {
		color = best.Color
	}
	if news := shadow.Update(&s.sent, &color); found != s.inCharge || found && news {
		s.inCharge = found
		s.Renderer().SetClearColor(color)
	}
}
