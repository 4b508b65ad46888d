package render_test

import (
	"fmt"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/world"
)

func ExampleMorphs() {
	var w *world.World // with the render plugin

	face := w.Spawn(render.Model{Path: "art/face.glb"}, render.Morphs{})
	entity.Get[render.Morphs](face).Set("smile", 0.8)
}

func ExampleModel_lightsAndCamera() {
	var w *world.World // with the render plugin

	w.Spawn(render.Model{Path: "art/stage.glb", Lights: true, Camera: "Camera"}, render.Camera{})
}

func ExamplePreload() {
	var w *world.World // with the render plugin

	level := w.Spawn(render.Preload{Paths: []string{"art/castle.glb", "art/banner.glb"}})

	if share, done := render.Preloaded(w, level); done {
		w.Spawn(render.Model{Path: "art/castle.glb"})
	} else {
		fmt.Printf("%.0f%%\n", 100*share)
	}
}
