package world_test

import (
	"context"
	"fmt"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
)

func ExampleWorld_Update() {
	w := world.New(world.WithFixedStep(0.1))
	check(w.AddSystem(system.Func("clock", func(s *system.Setup) error {
		s.On(world.FixedUpdate, func(dt float64) { fmt.Println("step", dt) })
		s.On(world.Update, func(dt float64) { fmt.Println("update", dt) })
		s.On(world.Render, func(alpha float64) { fmt.Printf("render %.1f\n", alpha) })
		return nil
	})))
	check(w.Update(0.25))
	// Output:
	// step 0.1
	// step 0.1
	// update 0.25
	// render 0.5
}

func ExampleWorld_Run() {
	w := world.New()
	check(w.AddSystem(system.Func("demo", func(s *system.Setup) error {
		s.On(world.Update, func(float64) {
			if s.World().Frame() == 3 {
				s.World().Quit()
			}
		})
		s.OnShutdown(func() { fmt.Println("played", s.World().Frame(), "frames") })
		return nil
	})))
	check(w.Run(context.Background()))
	check(w.Close())
	// Output: played 3 frames
}

func ExampleWorld_Pause() {
	w := world.New(world.WithFixedStep(0.25))
	w.SetTimeScale(0.5)
	check(w.Update(2)) // one second of game time
	w.Pause()
	check(w.Update(2)) // none
	w.SingleStep()
	check(w.Update(2)) // one fixed step
	fmt.Println(w.Frame(), w.Elapsed(), w.Paused())
	// Output: 3 1.25 true
}

func ExampleTimer() {
	type Gun struct{ Reload world.Timer }
	guns := entity.Query{Required: entity.Types(Gun{})}

	w := world.New()
	check(w.AddSystem(system.ForEach("fire", guns, world.Update, func(e entity.Entity, dt float64) {
		for range entity.Get[Gun](e).Reload.Tick(dt) {
			fmt.Println("bang")
		}
	})))
	w.Spawn(Gun{Reload: world.Timer{Duration: 0.4, Repeat: true}})
	check(w.Update(1))
	// Output:
	// bang
	// bang
}

func ExampleInput() {
	keyboard := mock.New()
	w := world.New(world.WithRenderer(keyboard))
	check(w.AddSystem(system.Func("jump", func(s *system.Setup) error {
		s.On(world.FixedUpdate, func(float64) {
			if s.World().Input().JustPressed(renderer.KeySpace) {
				fmt.Println("jump in frame", s.World().Frame())
			}
		})
		return nil
	})))
	keyboard.Press(renderer.KeySpace)
	check(w.Update(0.001)) // no step
	check(w.Update(0.05))  // three steps
	// Output: jump in frame 2
}

func ExampleWorld_Rand() {
	a, b := world.New(world.WithSeed(7)), world.New(world.WithSeed(7))
	fmt.Println(a.Rand().IntN(1000) == b.Rand().IntN(1000))
	// Output: true
}
