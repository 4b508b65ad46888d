package frozen

import (
	"errors"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/eventbus"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/input"
	"github.com/orrery-ecs/orrery/system/physics2d"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/save"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

// frameDt is well below any fixed step here, so most frames lie between two steps.
const frameDt = 1.0 / 144

type (
	// beacon throws a spark each time that Pulse fires.
	beacon struct {
		Pulse, Fuse world.Timer
		Owner       entity.ID
	}
	spark struct{ Life world.Timer }
	// spin changes all three parts of a Transform in each fixed step.
	spin struct{ Climb, Turn, Growth float64 }
)

// ledger is the game's kept state.
type ledger struct {
	Sparks, Steps, MenuSteps, Drained int
	// Order depends on which of the systems "Double" and "Increment" runs first.
	Order uint32
}

// game is a small program written against the first release.
type game struct {
	*worldtest.World
	t      *testing.T
	ledger ledger
	heard  []event
}

type event struct {
	Frame   uint64
	Topic   string
	Payload any
}

// newGame sets the game up, with no entities and in no scene.
func newGame(t *testing.T, config worldtest.Config) *game {
	t.Helper()
	config.Mock = append(config.Mock, mock.WithFS(assets))
	config.Plugins = append(config.Plugins, render.Plugin(), input.Plugin(), physics2d.Plugin())
	g := &game{World: config.New(t), t: t}
	require.NoError(t, errors.Join(
		entity.Register(g.Store(), "Beacon", beacon{}),
		entity.Register(g.Store(), "Spark", spark{}),
		entity.Register(g.Store(), "Spin", spin{Growth: 0.125}),
		save.Keep(g.World.World, "ledger", &g.ledger),
		g.AddSystem(g.double()),
		g.AddSystem(each("Increment", world.Update, func() { g.ledger.Order++ })),
		g.AddSystem(each("Drain", world.Update, func() { g.ledger.Drained++ })),
		g.AddSystem(each("Steps", world.FixedUpdate, func() { g.ledger.Steps++ })),
		g.AddSystem(system.ForEach("Spin", having(spin{}, transform.Transform{}), world.FixedUpdate, turn)),
		g.AddScene(
			world.Scene{Name: "level", Systems: g.levelSystems},
			world.Scene{Name: "menu", Systems: g.menuSystems, Overlay: true},
			world.Scene{Name: "credits"},
		),
	))
	g.listen()
	return g
}

func having(components ...any) entity.Query {
	return entity.Query{Required: entity.Types(components...)}
}

// ticker calls a function in one of two phases.
type ticker struct {
	system.Base
	name  string
	phase world.Phase
	tick  func()
}

func each(name string, phase world.Phase, tick func()) *ticker {
	return &ticker{name: name, phase: phase, tick: tick}
}

func (s *ticker) Options() []world.SystemOption { return []world.SystemOption{world.Named(s.name)} }

func (s *ticker) OnFixedUpdate(float64) {
	if s.phase == world.FixedUpdate {
		s.tick()
	}
}

func (s *ticker) OnUpdate(float64) {
	if s.phase == world.Update {
		s.tick()
	}
}

func (g *game) double() world.System {
	return each("Double", world.Update, func() { g.ledger.Order = g.ledger.Order * 2 % 1_000_003 })
}

func turn(e entity.Entity, dt float64) {
	by, place := entity.Get[spin](e), entity.Get[transform.Transform](e)
	place.Translate(mgl64.Vec3{0.5, 1, -0.25}.Mul(by.Climb * dt))
	place.Rotate(mgl64.Vec3{1, 2, 3}, by.Turn*dt)
	place.Scale = place.Scale.Mul(1 + by.Growth*dt)
}

func (g *game) levelSystems() []world.System {
	return []world.System{
		system.ForEach("Beacons", having(beacon{}), world.FixedUpdate, g.pulse),
		system.ForEach("Sparks", having(spark{}), world.Update, func(e entity.Entity, dt float64) {
			if entity.Get[spark](e).Life.Tick(dt) > 0 {
				e.Destroy()
			}
		}),
	}
}

func (g *game) pulse(e entity.Entity, dt float64) {
	b := entity.Get[beacon](e)
	b.Fuse.Tick(dt)
	for range b.Pulse.Tick(dt) {
		g.ledger.Sparks++
		g.Spawn(
			spark{Life: world.Timer{Duration: 0.2 + g.Rand().Float64()/2}},
			transform.At(g.Rand().Float64(), g.Rand().Float64(), float64(g.Rand().IntN(9))),
			render.Mesh{Shape: renderer.Disc, Material: renderer.Material{Color: renderer.Hex(0xffee00)}},
			entity.Tag("spark"),
		)
	}
}

// menuSystems counts fixed steps in a pause too, which shows the clock's time for those.
func (g *game) menuSystems() []world.System {
	count := func(entity.Entity, float64) { g.ledger.MenuSteps++ }
	return []world.System{system.ForEach("Menu", entity.Query{Tags: []string{"menu"}}, world.FixedUpdate, count, world.Unpausable())}
}

func (g *game) listen() {
	hear(g, physics2d.ContactBegan)
	hear(g, physics2d.ContactEnded)
	hear(g, physics2d.OverlapBegan)
	hear(g, physics2d.OverlapEnded)
	hear(g, render.AnimationEnded)
	hear(g, world.SceneEntered)
	hear(g, world.SceneLeft)
	for _, topic := range []eventbus.Topic[world.EntityEvent]{world.EntityCreated, world.EntityDestroyed} {
		topic.On(g.Events(), func(e world.EntityEvent) {
			// How many entities a load makes and throws away on its way is no promise.
			if e.Cause != entity.Loaded {
				g.note(topic.Name(), e.ID)
			}
		})
	}
}

func hear[T any](g *game, topic eventbus.Topic[T]) {
	topic.On(g.Events(), func(payload T) { g.note(topic.Name(), payload) })
}

func (g *game) note(topic string, payload any) {
	g.heard = append(g.heard, event{g.Frame(), topic, payload})
}

func (g *game) play(frames int) {
	g.t.Helper()
	for range frames {
		require.NoError(g.t, g.Update(frameDt))
	}
}

func (g *game) space() *physics2d.Space {
	space, err := world.Service[*physics2d.Space](g.World.World)
	require.NoError(g.t, err)
	return space
}
