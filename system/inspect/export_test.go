package inspect

import (
	"github.com/orrery-ecs/orrery/system/inspect/internal/serve"
	"github.com/orrery-ecs/orrery/world"
)

// WithRoutes adds routes of a test's own.
func WithRoutes(routes ...serve.Route) Option {
	return func(s *settings) {
		s.features = func(w *world.World) []serve.Feature { return append(features(w), serve.Feature{Routes: routes}) }
	}
}
