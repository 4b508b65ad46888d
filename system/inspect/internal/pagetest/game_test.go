//go:build browser

package pagetest

import (
	"errors"
	"sync"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/eventbus"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/inspect"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

type (
	Health struct {
		Points float64
		Lives  uint8
	}
	// Age counts the frames that an entity has been played for.
	Age struct{ Frames int }
	// Poison takes its dose of health once.
	Poison struct{ Dose float64 }
	// Cursed makes a system panic once.
	Cursed struct{}
	Frozen struct{}
	Likes  struct{ Much float64 }
	Pack   struct {
		Motto  string
		Open   bool
		Friend entity.ID
		Serial uint64
		Stops  []int
		Coins  map[string]int
	}
)

var (
	hurt   = eventbus.NewTopic[float64]("hero.hurt")
	ticked = eventbus.NewTopic[uint64]("clock.ticked")
)

func setUp(w *world.World) error {
	err := errors.Join(
		w.Use(render.Plugin()),
		entity.Register(w.Store(), "Health", Health{Points: 100}),
		entity.Register(w.Store(), "Age", Age{}),
		entity.Register(w.Store(), "Frozen", Frozen{}),
		entity.Register(w.Store(), "Pack", Pack{}),
		w.AddSystem(system.ForEach("Ageing", entity.Query{Required: entity.Types(Age{}), Excluded: entity.Types(Frozen{})}, world.Update,
			func(e entity.Entity, _ float64) { entity.Get[Age](e).Frames++ })),
		w.AddSystem(system.Func("Poisoning", poisoning)),
		w.AddSystem(system.Func("Medic", func(s *system.Setup) error {
			hurt.On(s.Events(), func(float64) {})
			return nil
		})),
		w.AddSystem(system.Func("Ticker", func(s *system.Setup) error {
			s.On(world.BeforeUpdate, func(float64) { ticked.Emit(s.Events(), w.Frame()) })
			return nil
		})),
		w.AddSystem(system.ForEach("Curse", entity.Query{Required: entity.Types(Cursed{})}, world.AfterUpdate, strike)),
	)
	box := func(rgb uint32) render.Mesh {
		return render.Mesh{Material: renderer.Material{Color: renderer.Hex(rgb)}}
	}
	spawn := func(name string, parts ...any) entity.Entity {
		e := w.Spawn(parts...)
		err = errors.Join(err, e.SetName(name))
		return e
	}
	spawn("Camera", render.Camera{Position: mgl64.Vec3{0, 2, 10}})
	spawn("Crate", box(0xc08040), transform.At(0, 0, 0).Scaled(2))
	ogre := spawn("Ogre", box(0x40a050), transform.At(4, 0, 0), Health{Points: 30}, Age{}, Frozen{}, entity.Tag("enemy"))
	spawn("Imp", Health{Points: 5}, entity.Tag("enemy"))
	hero := spawn("Hero", box(0x4080f0), transform.At(-4, 0, 0), Health{Points: 100, Lives: 3}, Age{}, entity.Tag("player"),
		Pack{Motto: "Onward", Friend: ogre.ID(), Serial: 1<<63 + 1, Stops: []int{4, 7}})
	spawn("Sword", transform.At(1, 0, 0), entity.ChildOf(hero))
	entity.Relate(hero, ogre, Likes{Much: 0.5})
	return err
}

func poisoning(s *system.Setup) error {
	poisoned := s.Track(entity.Query{Required: entity.Types(Health{}, Poison{})})
	s.On(world.Update, func(float64) {
		for e, poison := range entity.Each[Poison](poisoned) {
			entity.Get[Health](e).Points -= poison.Dose
			hurt.Emit(s.Events(), poison.Dose)
			entity.Remove[Poison](e)
		}
	})
	return nil
}

func strike(e entity.Entity, _ float64) {
	entity.Remove[Cursed](e)
	panic("the curse strikes " + e.Name())
}

// game is a world with an inspector, which plays on a goroutine of its own.
type game struct {
	url   string
	calls chan func(*world.World)
	stop  func()
}

// startGame plays until the test ends. prepare may add to the world.
func startGame(t *testing.T, address string, prepare ...func(*world.World)) *game {
	t.Helper()
	w := world.New(world.WithRenderer(mock.New(mock.WithSize(640, 360))), world.WithErrorHandler(func(error) {}))
	require.NoError(t, setUp(w))
	for _, fn := range prepare {
		fn(w)
	}
	require.NoError(t, w.Use(inspect.Plugin(inspect.WithAddress(address), inspect.WithOutput(nil))))

	g := &game{url: inspect.URL(w), calls: make(chan func(*world.World))}
	quit, done := make(chan struct{}), make(chan struct{})
	g.stop = sync.OnceFunc(func() {
		close(quit)
		<-done
	})
	t.Cleanup(g.stop)
	go func() {
		defer close(done)
		for pace := time.Tick(time.Second / 60); ; {
			select {
			case <-pace:
				_ = w.Update(w.FixedStep()) // The page shows its errors.
			case call := <-g.calls:
				call(w)
			case <-quit:
				_ = w.Close()
				return
			}
		}
	}()
	return g
}

// ask runs fn between two frames.
func ask[T any](g *game, fn func(*world.World) T) T {
	answer := make(chan T)
	g.calls <- func(w *world.World) { answer <- fn(w) }
	return <-answer
}

func (g *game) frame() uint64 { return ask(g, (*world.World).Frame) }

// give adds to a named entity.
func (g *game) give(name string, parts ...any) {
	g.calls <- func(w *world.World) { w.Find(name).Add(parts...) }
}

// of returns a component of a named entity, or zero.
func of[T any](g *game, name string) T {
	return ask(g, func(w *world.World) (value T) {
		if stored := entity.Get[T](w.Find(name)); stored != nil {
			value = *stored
		}
		return value
	})
}
