package system_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/eventbus"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
)

type (
	Position struct{ X, Y float64 }
	Velocity struct{ X, Y float64 }
)

func check(err error) {
	if err != nil {
		panic(err)
	}
}

type Movement struct{ system.Base }

func (*Movement) Query() entity.Query {
	return entity.Query{Required: entity.Types(Position{}, Velocity{})}
}

func (s *Movement) OnUpdate(dt float64) {
	for pos, vel := range entity.Each2[Position, Velocity](s.Entities()) {
		pos.X += vel.X * dt
	}
}

func ExampleBase() {
	w := world.New()
	check(w.AddSystem(&Movement{}))
	ship := w.Spawn(Position{}, Velocity{X: 4})
	check(w.Update(0.5))
	fmt.Println(*entity.Get[Position](ship))
	// Output: {2 0}
}

// Cubes shows a cube for each entity that has a Position.
type Cubes struct {
	system.Base
	meshes map[entity.Entity]renderer.MeshHandle
}

func (*Cubes) Query() entity.Query { return entity.Query{Required: entity.Types(Position{})} }

func (s *Cubes) OnInitialize() error {
	s.meshes = map[entity.Entity]renderer.MeshHandle{}
	return nil
}

func (s *Cubes) OnEntityAdded(e entity.Entity) {
	mesh, err := s.Renderer().CreateMesh(renderer.MeshSpec{})
	if err != nil {
		s.Report(world.LevelError, "cube.create", "%v: %w", e, err)
		return
	}
	s.meshes[e] = mesh
}

func (s *Cubes) OnUpdate(float64) {
	for e, pos := range entity.Each[Position](s.Entities()) {
		s.Renderer().SetMeshPosition(s.meshes[e], mgl64.Vec3{pos.X, pos.Y, 0})
	}
}

func (s *Cubes) OnEntityRemoved(e entity.Entity) {
	s.Renderer().DisposeMesh(s.meshes[e])
	delete(s.meshes, e)
}

func ExampleBase_Renderer() {
	screen := mock.New()
	w := world.New(world.WithRenderer(screen))
	check(w.AddSystem(&Cubes{}))
	crate := w.Spawn(Position{X: 3})
	check(w.Update(0))
	fmt.Println(screen.Meshes()[0].Position())
	crate.Destroy()
	fmt.Println(len(screen.Meshes()))
	// Output:
	// [3 0 0]
	// 0
}

// Radar counts the enemies.
type Radar struct {
	system.Base
	enemies *entity.Set
}

func (*Radar) Options() []world.SystemOption {
	return []world.SystemOption{world.AfterType[Movement]()}
}

func (s *Radar) OnInitialize() error {
	s.enemies = s.Track(entity.Query{Tags: []string{"enemy"}})
	return nil
}

func (s *Radar) OnUpdate(float64) { fmt.Println("enemies:", s.enemies.Len()) }

func ExampleBase_Track() {
	w := world.New()
	check(w.AddSystem(&Radar{}))
	w.Spawn(entity.Tag("enemy"))
	check(w.Update(0))
	// Output: enemies: 1
}

func ExampleBase_Options() {
	w := world.New()
	check(w.AddSystem(&Radar{}))
	check(w.AddSystem(&Movement{}))
	fmt.Println(w.SystemNames())
	// Output: [Movement Radar]
}

func ExampleFunc() {
	loot := system.Func("loot", func(s *system.Setup) error {
		coins := s.Track(entity.Query{Tags: []string{"coin"}})
		s.Watch(entity.Query{Tags: []string{"enemy"}}, nil, func(e entity.Entity) {
			if s.Cause() == entity.Destroyed {
				s.World().Spawn(*entity.Get[Position](e), entity.Tag("coin"))
			}
		})
		s.On(world.AfterUpdate, func(float64) { fmt.Println("coins:", coins.Len()) })
		return nil
	})

	w := world.New()
	check(w.AddSystem(loot))
	w.Spawn(Position{}, entity.Tag("enemy")).Destroy()
	w.Spawn(Position{}, entity.Tag("enemy")).SetActive(false)
	check(w.Update(0))
	// Output: coins: 1
}

func ExampleForEach() {
	falling := entity.Query{Required: entity.Types(Velocity{})}
	gravity := system.ForEach("gravity", falling, world.FixedUpdate, func(e entity.Entity, dt float64) {
		entity.Get[Velocity](e).Y -= 10 * dt
	})

	w := world.New()
	check(w.AddSystem(gravity))
	rock := w.Spawn(Velocity{})
	check(w.Update(1))
	fmt.Printf("%.1f\n", entity.Get[Velocity](rock).Y)
	// Output: -10.0
}

var LeverPulled = eventbus.NewTopic[string]("lever.pulled")

// Door opens for two seconds when its lever is pulled.
type Door struct {
	Lever   string
	Open    bool
	Closing world.Timer
}

func (d *Door) OnStart(self system.Self) {
	LeverPulled.On(self.Events(), func(lever string) {
		if lever == d.Lever {
			d.Open, d.Closing = true, world.Timer{Duration: 2}
		}
	})
}

func (d *Door) OnUpdate(_ system.Self, dt float64) {
	if d.Open && d.Closing.Tick(dt) > 0 {
		d.Open = false
	}
}

func ExampleAspect() {
	w := world.New()
	check(w.AddSystem(system.Aspect[Door]()))
	gate := w.Spawn(Door{Lever: "red"})

	LeverPulled.Emit(w.Events(), "red")
	fmt.Println(entity.Get[Door](gate).Open)
	check(w.Update(2))
	fmt.Println(entity.Get[Door](gate).Open)
	// Output:
	// true
	// false
}

func ExampleAspects() {
	w := world.New()
	check(w.AddSystem(system.Aspect[Door]()))
	w.Spawn(Door{Lever: "red"})
	w.Spawn(Door{Lever: "blue"})
	for _, door := range system.Aspects[Door](w) {
		fmt.Println(door.Lever)
	}
	// Output:
	// red
	// blue
}
