package main

import (
	"bytes"
	"fmt"
	"io"
	"runtime"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/scenefile"
)

// One large file is timed against ten small ones, so twelve times the time is a ratio of 1.2.
func sceneFileCases() []Case {
	var list []Case
	for _, n := range []int{10_000, 100_000} {
		list = append(list, Case{
			Name: fmt.Sprintf("Load a scene file of %d entities", n), Target: 1.2, Size: n,
			Contenders: []Contender{{"Orrery", loadScenes(1)}, {"ten files, each a tenth of it", loadScenes(10)}},
		})
	}
	return list
}

type escort struct{ Of []entity.ID }

// sceneText returns a file in which each entity has a prefab, an override, a parent
// and a forward reference.
func sceneText(n int) []byte {
	text := []byte(`{"prefabs": {"Ship": {"tags": ["ship"], "components": {"Velocity": [1, 1]}}}, "entities": {`)
	for i := range n {
		text = fmt.Appendf(text, `
  "Ship %d": {"prefab": "Ship", "parent": "Fleet", "components": {"Position": {"x": 1, "y": %[1]d.5}, "Escort": {"of": ["Ship %d"]}}},`,
			i, (i+1)%n)
	}
	return append(text, `"Fleet": {}}}`...)
}

func loadScene(text []byte) *world.World {
	w := world.New()
	must(entity.Register(w.Store(), "Position", Position{}))
	must(entity.Register(w.Store(), "Velocity", Velocity{}))
	must(entity.Register(w.Store(), "Escort", escort{}))
	_, err := scenefile.Load(w, bytes.NewReader(text), scenefile.Strict())
	must(err)
	return w
}

func loadScenes(files int) func(int) Trial {
	return func(n int) Trial {
		text, ships := sceneText(n/files), 0
		return Trial{Run: func() {
			for range files {
				ships += loadScene(text).EntityCount() - 1
			}
		}, Result: func() float64 { return float64(ships) }}

	}
}

// printSceneFileMemory reports what a load allocates, and how much of that stays.
func printSceneFileMemory(out io.Writer) {
	const mb = 1 << 20
	fmt.Fprint(out, "\n| Entities in a scene file | File, MiB | Allocated by the load, MiB | Kept, MiB |\n|--:|--:|--:|--:|\n")
	for _, n := range []int{1000, 10_000, 100_000} {
		var before, after runtime.MemStats
		var w *world.World
		text := sceneText(n)
		kept := growth(func() {
			runtime.ReadMemStats(&before)
			w = loadScene(text)
			runtime.ReadMemStats(&after)
		})
		runtime.KeepAlive(w)
		fmt.Fprintf(out, "| %d | %.2f | %.2f | %.2f |\n", n, float64(len(text))/mb, float64(after.TotalAlloc-before.TotalAlloc)/mb, kept/mb)
		runtime.KeepAlive(text)
	}
}
