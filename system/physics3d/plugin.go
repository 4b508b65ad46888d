package physics3d

import (
	"errors"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/save"
)

// StepSystem names the system that moves the characters and then emits the events, in
// OnFixedUpdate. Its priority is 500, so it runs after a game's systems unless they
// say [world.After]. A pause stops it; a pushed scene does only if it Pauses.
const StepSystem = "physics3d.Step"

// Option configures [Plugin].
type Option func(*settings)

type settings struct{ gravity mgl64.Vec3 }

// WithGravity sets the first gravity. The default is 9.81 downward.
func WithGravity(gravity mgl64.Vec3) Option { return func(s *settings) { s.gravity = gravity } }

// Plugin returns the plugin "physics3d", which adds [StepSystem], provides the [*Space], and
// registers the components as "physics3d.Collider" and so on. It requires [transform.Plugin],
// and fails to mount if an option is out of range.
func Plugin(opts ...Option) world.Plugin {
	set := settings{gravity: mgl64.Vec3{0, -9.81, 0}}
	for _, opt := range opts {
		opt(&set)
	}
	plugin := world.Plugin{Name: "physics3d", Requires: []world.Plugin{transform.Plugin()}, Mount: set.mount}
	if len(opts) > 0 {
		plugin.Settings = set
	}
	return plugin
}

func (set settings) mount(w *world.World) error {
	if err := checkVector("WithGravity", set.gravity); err != nil {
		return err
	}
	if err := entity.Register(w.Store(), "physics3d.Collider", Collider{}, entity.Alias("Collider")); err != nil {
		return err
	}
	s := newSpace(w, set)
	if err := w.AddSystem(s.system, world.Named(StepSystem), world.Priority(500)); err != nil {
		return err
	}
	return errors.Join(
		w.AddSystem(&s.lines, world.Named(debugSystem), world.Priority(1001), world.Unpausable()),
		world.Provide(w, s), save.Keep(w, StepSystem, &s.memory),
		mountCharacters(w, s), mountSpringArms(w, s),
	)
}

// stepper ties a Space to its world.
type stepper struct {
	system.Base
	space *Space
}

func (*stepper) Query() entity.Query { return entity.Query{Required: entity.Types(Collider{})} }

func (s *stepper) OnInitialize() error {
	s.space.listen()
	return nil
}

func (s *stepper) OnEntityAdded(e entity.Entity) { s.space.admit(e) }

func (s *stepper) OnEntityRemoved(e entity.Entity) {
	if p := s.space.partOf(e); p != nil {
		s.space.drop(p)
	}
	if s.Cause() == entity.Loaded && !s.World().Rewinding() {
		s.space.memory.overlaps = s.space.memory.overlaps[:0] // unless the save has some
	}
}

func (s *stepper) OnFixedUpdate(dt float64) { s.space.step(dt) }

// OnShutdown ends what still overlaps.
func (s *stepper) OnShutdown() { s.space.announce(nil) }
