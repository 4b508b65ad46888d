package physics2d

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/physics2d/internal/warm"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/save"
)

// StepSystem names the system that steps the bodies and then emits the events, in
// OnFixedUpdate. Its priority is 500, so it runs after a game's systems unless they
// say [world.After]. A pause stops it; a pushed scene does only if it Pauses.
const StepSystem = "physics2d.Step"

// Option configures [Plugin].
type Option func(*settings)

type settings struct {
	plane      Plane
	gravity    *mgl64.Vec2
	iterations int
	exact      bool
}

// WithPlane sets the plane that bodies move on. The default is [XY].
func WithPlane(plane Plane) Option { return func(s *settings) { s.plane = plane } }

// WithGravity sets the first gravity, in place of the plane's default.
func WithGravity(gravity mgl64.Vec2) Option { return func(s *settings) { s.gravity = &gravity } }

// WithIterations sets how many times a step goes over the contacts. More makes tall
// stacks firmer, and takes longer. The default is 10.
func WithIterations(n int) Option { return func(s *settings) { s.iterations = n } }

// WithExactRewind has the simulation go on bit for bit after a rewind or a load, with the
// same events. Without it, bodies that touch take another course. A step takes longer, and gives
// slightly other results, so all the worlds that are to agree need it.
func WithExactRewind() Option { return func(s *settings) { s.exact = true } }

// Plugin returns the plugin "physics2d", which adds [StepSystem], provides the
// [*Space], and registers the components as "Body2D" and "Collider2D". It requires
// [transform.Plugin], and fails to mount if an option is out of range.
func Plugin(opts ...Option) world.Plugin {
	set := settings{iterations: 10}
	for _, opt := range opts {
		opt(&set)
	}
	plugin := world.Plugin{Name: "physics2d", Requires: []world.Plugin{transform.Plugin()}, Mount: set.mount}
	if len(opts) > 0 {
		plugin.Settings = set
	}
	return plugin
}

func (set settings) mount(w *world.World) error {
	var gravity mgl64.Vec2
	if set.gravity != nil {
		gravity = *set.gravity
	} else if set.plane == XY {
		gravity[1] = -9.81
	}
	if set.plane > XZ {
		return fmt.Errorf("WithPlane got %d; use XY or XZ", set.plane)
	}
	if err := cmp.Or(checkVector("WithGravity", gravity), within("WithIterations", float64(set.iterations), 1)); err != nil {
		return err
	}
	store := w.Store()
	if err := errors.Join(entity.Register(store, "Body2D", Body{}), entity.Register(store, "Collider2D", Collider{})); err != nil {
		return err
	}
	s := &Space{
		plane: set.plane, iterations: uint(set.iterations),
		memory:     memory{gravity: gravity, touching: []savedPair{}},
		transforms: entity.ColumnOf[transform.Transform](store),
		bodies:     entity.ColumnOf[Body](store),
		colliders:  entity.ColumnOf[Collider](store),
		nodes:      entity.NewPrivate[*node](store).Transient(),
		pairs:      map[pairKey]*pair{},
	}
	if set.exact {
		if err := warm.Check(); err != nil {
			return fmt.Errorf("WithExactRewind needs the version of github.com/jakecoffman/cp/v2 that Orrery's go.mod names: %w", err)
		}
		s.exact, s.steps = &exactStep{}, 1 // a body's touched is 0 for never
	}
	s.system = &stepper{space: s}
	s.restart()
	if err := w.AddSystem(s.system, world.Named(StepSystem), world.Priority(500)); err != nil {
		return err
	}
	if err := world.Provide(w, s); err != nil {
		return err
	}
	return errors.Join(save.Keep(w, StepSystem, &s.memory), save.KeepFunc(w, carryName, s.gatherCarry, s.putBack))
}

// stepper ties a Space to its world.
type stepper struct {
	system.Base
	space *Space
}

func (*stepper) Query() entity.Query {
	return entity.Query{Required: entity.Types(transform.Transform{}), AnyOf: entity.Types(Body{}, Collider{})}
}

func (s *stepper) OnInitialize() error {
	s.Watch(entity.Query{AnyOf: entity.Types(Body{}, Collider{}), Excluded: entity.Types(transform.Transform{})},
		func(e entity.Entity) { e.Add(transform.Transform{}) }, nil)
	s.Watch(entity.Query{Required: entity.Types(Body{})}, func(e entity.Entity) {
		if s.Cause() != entity.Loaded && !entity.Has[transform.Interpolated](e) {
			e.Add(transform.Interpolated{})
		}
	}, nil)
	return nil
}

func (s *stepper) OnEntityRemoved(e entity.Entity) {
	s.space.forget(e)
	if s.Cause() == entity.Loaded && !s.World().Rewinding() {
		m := &s.space.memory
		m.loaded, m.touching = true, m.touching[:0] // unless the save has some
	}
}

func (s *stepper) OnFixedUpdate(dt float64) { s.space.step(dt) }

// OnShutdown ends what is still touching.
func (s *stepper) OnShutdown() {
	s.space.catchUp()
	s.space.restart()
	s.space.steps++
	s.space.announce()
}
