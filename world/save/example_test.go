package save_test

import (
	"bytes"
	"errors"
	"fmt"
	"log"
	"os"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/save"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func Example() {
	dir, err := os.MkdirTemp("", "saves")
	check(err)
	defer func() { check(os.RemoveAll(dir)) }()
	w := world.New()
	hero := w.Spawn(Health{Points: 30}).ID()

	check(entity.Register(w.Store(), "Health", Health{Max: 100}))
	slots, err := save.OpenSlots(dir)
	check(err)

	check(slots.Save(w, "quick", save.WithMetadata(map[string]string{"level": "cave"})))
	w.Entity(hero).Destroy()
	check(slots.Load(w, "quick"))

	list, err := slots.List()
	check(err)
	fmt.Println(entity.Get[Health](w.Entity(hero)).Points, list[0].Name, list[0].Metadata["level"])
	// Output: 30 quick cave
}

type Waves struct {
	system.Base
	state struct {
		Number int
		Next   world.Timer
	}
}

func (s *Waves) OnInitialize() error { return save.Keep(s.World(), "waves", &s.state) }

func ExampleKeep() {
	w, waves := world.New(), &Waves{}
	check(w.AddSystem(waves))
	var file bytes.Buffer

	waves.state.Number = 3
	check(save.Write(w, &file))
	waves.state.Number = 9
	check(save.Read(w, &file))

	fmt.Println(waves.state.Number)
	// Output: 3
}

func Example_migration() {
	var file bytes.Buffer
	old := world.New()
	check(errors.Join(entity.Register(old.Store(), "Life", HealthV1{}), old.Spawn(HealthV1{Hearts: 3}).SetName("hero")))
	check(save.Write(old, &file))

	w := world.New()
	check(entity.Register(w.Store(), "Health", Health{Max: 100},
		entity.FormerName("Life"),
		entity.Migrate(1, func(old HealthV1) (Health, error) {
			return Health{Points: 10 * int(old.Hearts), Max: 100}, nil
		})))
	check(save.Read(w, &file))

	fmt.Println(*entity.Get[Health](w.Find("hero")))
	// Output: {30 100}
}
