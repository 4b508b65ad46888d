package eventbus_test

import (
	"errors"
	"fmt"
	"sync"

	"github.com/orrery-ecs/orrery/eventbus"
)

var Scored = eventbus.NewTopic[int]("game.scored")

func ExampleTopic() {
	bus := eventbus.New() // in a system, s.Events()
	off := Scored.On(bus, func(points int) { fmt.Println("scored", points) })
	Scored.Emit(bus, 10)
	off()
	Scored.Emit(bus, 20)
	// Output: scored 10
}

func ExampleTopic_Once() {
	bus := eventbus.New()
	Scored.Once(bus, func(points int) { fmt.Println("first blood:", points) })
	Scored.Emit(bus, 10)
	Scored.Emit(bus, 20)
	// Output: first blood: 10
}

func ExampleTopic_Post() {
	bus := eventbus.New()
	loaded := eventbus.NewTopic[string]("level.loaded")
	loaded.On(bus, func(name string) { fmt.Println("loaded", name) })

	var loader sync.WaitGroup
	loader.Go(func() { loaded.Post(bus, "caves") })
	loader.Wait()

	bus.Flush() // a world does this at the start of each frame
	// Output: loaded caves
}

func ExampleBus_Emit() {
	bus := eventbus.New()
	Scored.On(bus, func(points int) { fmt.Println("typed:", points) })
	bus.On("game.scored", func(data any) { fmt.Println("by name:", data) })
	bus.Emit("game.scored", 10)
	// Output:
	// typed: 10
	// by name: 10
}

func ExampleBus_OnMatch() {
	bus := eventbus.New()
	bus.OnMatch("game.*", func(name string, data any) { fmt.Println(name, data) })
	Scored.Emit(bus, 10)
	bus.Emit("menu.opened", nil)
	// Output: game.scored 10
}

func ExampleWithErrorHandler() {
	bus := eventbus.New(eventbus.WithErrorHandler(func(err error) {
		fmt.Println("endless:", errors.Is(err, eventbus.ErrEndlessChain))
	}))
	Scored.On(bus, func(points int) { Scored.Emit(bus, points) })
	Scored.Emit(bus, 10)
	// Output: endless: true
}
