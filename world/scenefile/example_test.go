package scenefile_test

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/scenefile"
)

type Health struct{ Current, Max int }

type Follow struct{ Target entity.ID }

const level = `{
  "prefabs": {
    "Orc": {"tags": ["enemy"], "components": {"Health": {"current": 30, "max": 30}}}
  },
  "entities": {
    "Grunt": {"prefab": "Orc", "components": {"Health": {"current": 5}, "Follow": {"target": "Hero"}}},
    "Hero": {"components": {"Helth": {}}},
    "Sword": {"parent": "Hero", "active": false}, // drawn later
  }
}`

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func Example() {
	w, file := world.New(), strings.NewReader(level)
	check(entity.Register(w.Store(), "Health", Health{Current: 100, Max: 100}))
	check(entity.Register(w.Store(), "Follow", Follow{}))

	result, err := scenefile.Load(w, file, scenefile.WithFileName("level1.json"))
	check(err)
	for _, warning := range result.Warnings {
		fmt.Println(warning)
	}
	w.Spawn(result.Prefabs["Orc"], Follow{Target: result.Find("Hero").ID()})

	check(scenefile.Write(w, os.Stdout))
	// Output:
	// level1.json:7:29: entity "Hero": unknown component "Helth" (did you mean "Health"?)
	// {
	//   "entities": {
	//     "Hero": {},
	//     "Sword": {
	//       "parent": "Hero",
	//       "active": false
	//     },
	//     "Grunt": {
	//       "tags": ["enemy"],
	//       "components": {
	//         "Follow": {"target": "Hero"},
	//         "Health": {"current": 5, "max": 30}
	//       }
	//     },
	//     "#1": {
	//       "unnamed": true,
	//       "tags": ["enemy"],
	//       "components": {
	//         "Follow": {"target": "Hero"},
	//         "Health": {"current": 30, "max": 30}
	//       }
	//     }
	//   }
	// }
}

func Example_scene() {
	w, files := world.New(), os.DirFS("testdata")
	camp := world.Scene{Name: "camp", Enter: func(w *world.World) error {
		file, err := files.Open("camp.json")
		if err != nil {
			return err
		}
		_, err = scenefile.Load(w, file, scenefile.WithFileName("camp.json"), scenefile.Strict())
		return errors.Join(err, file.Close())
	}}

	check(w.AddScene(camp))
	check(w.PushScene("camp"))
	fmt.Println(w.EntityCount())
	check(w.PopScene())
	fmt.Println(w.EntityCount())
	// Output:
	// 2
	// 0
}
