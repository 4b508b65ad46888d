package world_test

import (
	"fmt"
	"io"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
)

type Score struct{ Points int }

func ExampleProvide() {
	w := world.New()
	check(world.Provide(w, &Score{Points: 10}))

	score, err := world.Service[*Score](w)
	check(err)
	fmt.Println(score.Points)

	_, err = world.Service[io.Writer](w)
	fmt.Println(err)
	// Output:
	// 10
	// world: service io.Writer: not found; mount its plugin or call world.Provide first
}

func ExamplePlugin() {
	scoring := world.Plugin{
		Name:    "scoring",
		Mount:   func(w *world.World) error { return world.Provide(w, &Score{}) },
		Unmount: func(*world.World) { fmt.Println("scores saved") },
	}
	arcade := world.Plugin{
		Name:     "arcade",
		Requires: []world.Plugin{scoring},
		Mount:    func(w *world.World) error { return w.AddSystem(&Physics{}) },
		Unmount:  func(*world.World) { fmt.Println("game over") },
	}

	w := world.New()
	check(w.Use(arcade))
	check(w.Close())
	// Output:
	// game over
	// scores saved
}

func ExampleScene() {
	play := world.Scene{
		Name: "play",
		Enter: func(w *world.World) error {
			w.Spawn(entity.Tag("enemy"))
			w.Spawn(entity.Tag("player"), world.Persistent{})
			return nil
		},
		Systems: func() []world.System { return []world.System{&Steering{}, &Physics{}} },
	}

	w := world.New()
	check(w.AddScene(play, world.Scene{Name: "credits"}))
	check(w.SwitchScene("play"))
	fmt.Println(w.Scene(), w.EntityCount(), w.SystemNames())
	check(w.SwitchScene("credits"))
	fmt.Println(w.Scene(), w.EntityCount(), w.SystemNames())
	// Output:
	// play 2 [Steering Physics]
	// credits 1 []
}

func ExampleWorld_PushScene() {
	scene := func(name string) world.Scene {
		return world.Scene{Name: name, Systems: func() []world.System {
			return []world.System{system.Func(name, func(s *system.Setup) error {
				s.On(world.Update, func(float64) { fmt.Println(name, "updates") })
				return nil
			})}
		}}
	}
	w := world.New()
	check(w.AddScene(scene("play"), scene("pause")))

	check(w.SwitchScene("play"))
	check(w.PushScene("pause"))
	check(w.Update(0))
	check(w.PopScene())
	check(w.Update(0))
	// Output:
	// pause updates
	// play updates
}
