package inspect

import (
	"time"

	"github.com/orrery-ecs/orrery/system/inspect/internal/serve"
	"github.com/orrery-ecs/orrery/world"
)

// WithRoutes adds routes of a test's own.
func WithRoutes(routes ...serve.Route) Option {
	return func(s *settings) {
		s.features = func(w *world.World) []serve.Feature { return append(features(w), serve.Feature{Routes: routes}) }
	}
}

// WithPatience has a request wait for the game however slow the machine is.
func WithPatience() Option { return func(s *settings) { s.limits.Wait = time.Hour } }
