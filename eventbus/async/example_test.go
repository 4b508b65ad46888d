package async_test

import (
	"fmt"

	"github.com/asaskevich/EventBus"

	"github.com/orrery-ecs/orrery/eventbus"
	"github.com/orrery-ecs/orrery/eventbus/async"
)

func Example() {
	scored := eventbus.NewTopic[int]("game.scored")
	game := eventbus.New() // or w.Events()

	a := async.New(game)
	async.On(a, scored, func(points int) { fmt.Println("scored", points) })

	scored.Emit(game, 10) // returns without waiting for the listener
	scored.Emit(game, 25)
	a.Close()
	// Output:
	// scored 10
	// scored 25
}

func ExampleBus_OnMatch() {
	game := eventbus.New()
	a := async.New(game)
	a.OnMatch("enemy.*", func(name string, data any) { fmt.Println(name, data) })

	game.Emit("enemy.spawned", "drone")
	game.Emit("player.moved", 3)
	game.Emit("enemy.died", "drone")
	a.Close()
	// Output:
	// enemy.spawned drone
	// enemy.died drone
}

func ExampleBus_Join() {
	chat := eventbus.NewTopic[string]("chat.said")
	game, app := eventbus.New(), EventBus.New()
	a := async.New(game)
	if _, err := a.Join(app, chat.Name()); err != nil {
		fmt.Println(err)
	}

	off := chat.On(game, func(text string) { fmt.Println("the game heard:", text) })
	app.Publish(chat.Name(), "good luck")
	game.Flush() // a world does this at the start of each frame
	off()

	_ = app.Subscribe(chat.Name(), func(text string) { fmt.Println("the application heard:", text) })
	chat.Emit(game, "thanks")
	a.Close()
	// Output:
	// the game heard: good luck
	// the application heard: thanks
}
