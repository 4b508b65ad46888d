package scenefile_test

import (
	"fmt"
	"os"
	"strings"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/scenefile"
)

func ExampleUnmarshalComponent() {
	w := world.New()
	e, health := w.Spawn(Health{Current: 30, Max: 100}), entity.TypeOf[Health]()

	check(scenefile.UnmarshalComponent(w, e, health, []byte(`{"current": 5}`)))
	data, err := scenefile.MarshalComponent(w, e, health) // {"current": 5, "max": 100}

	check(err)
	fmt.Println(string(data))
	fmt.Println(scenefile.UnmarshalComponent(w, e, health, []byte(`{"max": 1.5}`)))
	// Output:
	// {"current": 5, "max": 100}
	// scenefile:1:9: entity "0v1": scenefile_test.Health.max: expected a whole number, found 1.5
}

func ExampleWithPrefabs() {
	w := world.New()
	check(entity.Register(w.Store(), "Follow", Follow{}))
	result, err := scenefile.Load(w, strings.NewReader(`{"prefabs": {
		"Hunter": {"children": {"dog": {"components": {"Follow": {"target": "."}}}}}}}`))
	check(err)

	check(scenefile.Write(w, os.Stdout, scenefile.WithPrefabs(result.Prefabs)))
	// Output:
	// {
	//   "prefabs": {
	//     "Hunter": {
	//       "children": {
	//         "dog": {
	//           "components": {
	//             "Follow": {"target": "."}
	//           }
	//         }
	//       }
	//     }
	//   },
	//   "entities": {}
	// }
}
