package runner

import (
	"github.com/orrery-ecs/orrery/adapters/oto"
	"github.com/orrery-ecs/orrery/system/audio"
	"github.com/orrery-ecs/orrery/world"
)

// provideSound leaves a device for an example that mounts audio.Plugin; nothing else opens it. Only a
// user who plays in a window gets one, since the autopilot's frames do not keep to the clock.
func provideSound(w *world.World, config Config) error {
	if config.Mute || config.Renderer == Mock || config.Frames > 0 {
		return world.Provide[audio.Device](w, muted{})
	}
	return world.Provide[audio.Device](w, oto.New())
}

// muted is a device that takes no samples.
type muted struct{}

func (muted) Open(int, func([]float32)) {}
func (muted) Err() error                { return nil }
func (muted) Close() error              { return nil }
