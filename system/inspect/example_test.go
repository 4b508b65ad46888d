package inspect_test

import (
	"context"
	"log"

	"github.com/orrery-ecs/orrery/system/inspect"
	"github.com/orrery-ecs/orrery/world"
)

func Example() {
	w := world.New()
	err := w.Use(inspect.Plugin()) // prints http://127.0.0.1:7117/#SECRET
	if err == nil {
		err = w.Run(context.Background())
	}
	if err != nil {
		log.Print(err)
	}
}
