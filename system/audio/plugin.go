package audio

import (
	"errors"
	"fmt"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/save"
)

// SourceSystem names the system that plays the sources, moves them on and emits [Ended], in OnRender.
// Its priority is 1001, so it runs after a game's systems and the camera.
const SourceSystem = "audio.Sources"

// Option configures [Plugin].
type Option func(*settings)

type settings struct {
	device    Device
	hasDevice bool
	voices    int
}

// WithDevice sets what the sound comes out of, such as oto.New(). nil is none, on purpose. The default is
// the [Device] that the world has as a service; if it has none, the first sound is met with advice.
func WithDevice(d Device) Option { return func(s *settings) { s.device, s.hasDevice = d, true } }

// WithVoices sets how many sources are heard at once. The others go on in silence. The default is 32.
func WithVoices(n int) Option { return func(s *settings) { s.voices = n } }

// Plugin returns the plugin "audio", which adds [SourceSystem], provides the [*Mixer], and registers
// "audio.Source" and "audio.Listener". It requires [transform.Plugin].
func Plugin(opts ...Option) world.Plugin {
	set := settings{voices: 32}
	for _, opt := range opts {
		opt(&set)
	}
	plugin := world.Plugin{Name: "audio", Requires: []world.Plugin{transform.Plugin()}, Mount: set.mount}
	if len(opts) > 0 {
		plugin.Settings = set
	}
	return plugin
}

func (set settings) mount(w *world.World) error {
	if set.voices < 1 {
		return fmt.Errorf("WithVoices got %d; use 1 or more", set.voices)
	}
	if !set.hasDevice {
		provided, err := world.Service[Device](w)
		set.device, set.hasDevice = provided, err == nil
	}
	m := newMixer(w, set)
	s := &sources{mixer: m}
	err := errors.Join(
		entity.Register(w.Store(), "audio.Source", Sound(""), entity.Alias("Source")),
		entity.Register(w.Store(), "audio.Listener", Listener{}, entity.Alias("Listener")),
		w.AddSystem(s, world.Named(SourceSystem), world.Priority(1001), world.Unpausable()),
		world.Provide(w, m),
		save.KeepFunc(w, SourceSystem, func() (state, needed bool) { return false, false }, func(bool) { s.leap() }, save.NotSaved()),
	)
	if err == nil {
		m.output.open()
	}
	return err
}
