package world_test

import (
	"context"
	"errors"
	"fmt"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/eventbus"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
)

type (
	Steering struct{ system.Base }
	Physics  struct{ system.Base }
	Camera   struct{ system.Base }
)

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func ExampleWorld_AddSystem() {
	w := world.New()
	check(w.AddSystem(&Camera{}, world.AfterType[Physics]()))
	check(w.AddSystem(&Physics{}))
	check(w.AddSystem(&Steering{}, world.Before("Physics")))
	check(w.AddSystem(&Camera{}, world.Named("Minimap"), world.Priority(-1)))
	fmt.Println(w.SystemNames()) // [Minimap Steering Physics Camera]

	fmt.Println(w.AddSystem(&Physics{}, world.Named("Cloth"), world.After("Camera")))
	// Output:
	// [Minimap Steering Physics Camera]
	// world: adding system "Cloth": the order of systems has a cycle: Camera after Cloth after Camera
}

func ExampleSystemOf() {
	w := world.New()
	check(w.AddSystem(&Physics{}))

	physics, err := world.SystemOf[*Physics](w)
	check(err)
	w.SetSystemEnabled(physics, false)
	fmt.Println(w.HasSystem("Physics"), w.SystemEnabled(physics))

	w.RemoveSystem(w.System("Physics"))
	fmt.Println(w.SystemCount())
	// Output:
	// true false
	// 0
}

// Turret aims at the entities that have its Target tag.
type Turret struct {
	system.Base
	Target string
}

func (s *Turret) Query() entity.Query { return entity.Query{Tags: []string{s.Target}} }
func (s *Turret) OnReconfigure()      { fmt.Println("targets:", s.Entities().Len()) }

func ExampleWorld_Reconfigure() {
	w, turret := world.New(), &Turret{Target: "enemy"}
	check(w.AddSystem(turret))
	w.Spawn(entity.Tag("player"))

	turret.Target = "player"
	check(w.Reconfigure(turret))
	// Output: targets: 1
}

func ExampleWorld_Events() {
	w := world.New()
	world.TagAdded.On(w.Events(), func(ev world.TagEvent) { fmt.Println(ev.Tag, ev.Cause) })
	w.Spawn(entity.Tag("ship")).AddTag("burning")
	// Output:
	// ship Spawned
	// burning Changed
}

func ExampleWorld_EventsOf() {
	w, alarm := world.New(), eventbus.NewTopic[string]("alarm.raised")
	guard := w.Spawn()
	alarm.On(w.EventsOf(guard), func(place string) { fmt.Println("running to the", place) })
	alarm.Emit(w.Events(), "gate")
	guard.Destroy()
	alarm.Emit(w.Events(), "tower")
	// Output: running to the gate
}

func ExampleWithErrorHandler() {
	w := world.New(world.WithErrorHandler(func(err error) {
		if e, ok := errors.AsType[*world.Error](err); ok {
			fmt.Println(e.Level, e.Code, e.Owner, e.Phase, e.Frame)
		}
	}))
	check(w.AddSystem(system.Func("ai", func(s *system.Setup) error {
		s.On(world.Update, func(float64) { panic("no path") })
		return nil
	})))
	fmt.Println(w.Update(0))
	// Output:
	// error panic ai Update 1
	// ai, frame 1, Update: panic in OnUpdate: no path
}

func ExampleWorld_Report() {
	w := world.New(world.WithErrorHandler(func(error) {}))
	check(w.AddSystem(system.Func("loader", func(s *system.Setup) error {
		s.On(world.Update, func(float64) {
			s.Report(world.LevelFatal, "level.missing", "no level %q", "caves")
		})
		return nil
	})))
	fmt.Println(w.Run(context.Background()))
	// Output: loader, frame 1, Update: level.missing: no level "caves"
}

func ExampleWorld_Stats() {
	w := world.New()
	check(w.AddSystem(&Turret{Target: "enemy"}))
	w.Spawn(entity.Tag("enemy"))

	w.SetStatsEnabled(true)
	check(w.Update(0.02))
	stats := w.Stats()
	fmt.Printf("%.0f fps, %d dropped steps\n", stats.FPS, stats.DroppedSteps)
	for _, sys := range stats.Systems {
		fmt.Println(sys.Name, sys.Entities, sys.Time(world.Update) <= stats.FrameTime)
	}
	// Output:
	// 50 fps, 0 dropped steps
	// Turret 1 true
}

func ExampleSpawnBundle() {
	type Position struct{ X, Y float64 }
	type Velocity struct{ X, Y float64 }
	w, x := world.New(), 3.0

	type bullet struct {
		Position
		Velocity
		entity.Tag
	}
	shot := world.SpawnBundle(w, bullet{Position{X: x}, Velocity{X: 2 * x}, "bullet"})

	fmt.Println(entity.Get[Velocity](shot).X, shot.Tags())
	// Output: 6 [bullet]
}
