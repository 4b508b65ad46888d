package stats

import (
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/world"
)

// OverlaySystem names the system that reads the key and draws the overlay. Its
// priority is 2000, after the render plugin's systems.
const OverlaySystem = "stats.Overlay"

// Option configures [Plugin].
type Option func(*settings)

type settings struct {
	key   renderer.Key
	shown bool
}

// WithKey sets the key that shows and hides the overlay; 0 is none. Default F3.
func WithKey(key renderer.Key) Option { return func(s *settings) { s.key = key } }

// WithVisible sets whether the overlay is shown from the start. Default false.
func WithVisible(visible bool) Option { return func(s *settings) { s.shown = visible } }

// Plugin returns the plugin "stats", which adds [OverlaySystem] and provides the
// [*Overlay]. It needs no other plugin.
func Plugin(opts ...Option) world.Plugin {
	config := settings{key: renderer.KeyF3}
	for _, opt := range opts {
		opt(&config)
	}
	plugin := world.Plugin{Name: "stats", Mount: func(w *world.World) error {
		return w.AddSystem(&display{settings: config}, world.Named(OverlaySystem), world.Priority(2000), world.Unpausable())
	}}
	if len(opts) > 0 {
		plugin.Settings = config
	}
	return plugin
}
