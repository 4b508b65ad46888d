// Contender is Orrery's side of the race in the browser: a world, the stock systems
// and the adapter, as a game would have them. It plays as many frames as race.html asks for.
package main

import (
	"encoding/json"
	"errors"
	"log"
	"math"
	"syscall/js"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/adapters/g3n"
	"github.com/orrery-ecs/orrery/bench/browser/internal/room"
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

type motion struct{ velocity mgl64.Vec3 }

type mover struct {
	system.Base
	wall float64
}

func (*mover) Query() entity.Query {
	return entity.Query{Required: entity.Types(motion{}, transform.Transform{})}
}

func (s *mover) OnUpdate(dt float64) {
	for m, t := range entity.Each2[motion, transform.Transform](s.Entities()) {
		for i := range t.Position {
			if t.Position[i] += m.velocity[i] * dt; math.Abs(t.Position[i]) > s.wall {
				m.velocity[i] = -m.velocity[i]
			}
		}
	}
}

func open(s room.Scene) (*world.World, error) {
	window, err := g3n.Open(g3n.WithPixelRatio(1), g3n.WithMSAA(0))
	if err != nil {
		return nil, err
	}
	w := world.New(world.WithRenderer(window))
	w.Spawn(render.Camera{Position: s.Eye, FieldOfView: s.FieldOfView, Near: s.Near, Far: s.Far},
		render.Light{Direction: s.ToSun.Mul(-1)}, render.ClearColor{Color: renderer.Black})
	cube := entity.NewPrefab(render.Mesh{Material: renderer.Material{Color: renderer.Hex(s.Color)}}, transform.Transform{}, motion{})
	w.SpawnMany(len(s.Cubes), cube, func(i int, e entity.Entity) {
		entity.Get[transform.Transform](e).Position = s.Cubes[i].Position
		entity.Get[motion](e).velocity = s.Cubes[i].Velocity
	})
	return w, errors.Join(w.Use(render.Plugin()), w.AddSystem(&mover{wall: s.Wall}))
}

func main() {
	var s room.Scene
	if err := json.Unmarshal([]byte(js.Global().Get("sceneJSON").String()), &s); err != nil {
		log.Fatal(err)
	}
	w, err := open(s)
	if err != nil {
		log.Fatal(err)
	}
	turns := make(chan int, 1)
	js.Global().Set("playOrrery", js.FuncOf(func(_ js.Value, args []js.Value) any { turns <- args[0].Int(); return nil }))
	for {
		js.Global().Call("orreryRests")
		for range <-turns {
			if err := w.Update(s.Step); err != nil { // which waits for an animation frame
				log.Fatal(err)
			}
		}
	}
}
