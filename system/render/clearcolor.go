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
	// Priority chooses among several: the highest counts.
	Priority int
}

type clearColors struct {
	system.Base
	inCharge bool
	sent     shadow.Of[renderer.Color]
}

func (*clearColors) Query() entity.Query { return entity.Query{Required: entity.Types(ClearColor{})} }

// OnEntityRemoved lets go at once, as that of the cameras does.
func (s *clearColors) OnEntityRemoved(entity.Entity) {
	if s.Entities().Len() == 0 {
		s.send()
	}
}

func (s *clearColors) OnRender(float64) { s.send() }

func (s *clearColors) send() {
	var best ClearColor
	found := false
	for _, c := range entity.Each[ClearColor](s.Entities()) {
		if !found || c.Priority > best.Priority {
			best, found = *c, true
		}
	}
	if news := shadow.Update(&s.sent, &best.Color); found != s.inCharge || found && news {
		s.inCharge = found
		s.Renderer().SetClearColor(best.Color)
	}
}
