package render_test

import (
	"errors"
	"fmt"
	"runtime"
	"testing/fstest"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/testkit/modelmaker"
	"github.com/orrery-ecs/orrery/system"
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

// Loading shows how far the level is, and then the level.
type Loading struct {
	system.Base
	files entity.Entity
}

func (s *Loading) OnInitialize() error {
	s.files = s.World().Spawn(render.Preload{Paths: []string{"art/castle.glb"}}, render.Text{})
	return nil
}

func (s *Loading) OnUpdate(float64) {
	if !s.files.Alive() {
		return
	}
	share, done := render.Preloaded(s.World(), s.files)
	entity.Get[render.Text](s.files).Text = fmt.Sprintf("%.0f%%", 100*share)
	if done {
		s.World().Spawn(render.Model{Path: "art/castle.glb"})
		s.files.Destroy() // The Model holds the file from here on.
	}
}

func ExamplePreload() {
	screen := mock.New(mock.WithFS(fstest.MapFS{"art/castle.glb": {Data: modelmaker.Slider().GLB()}}))
	w := world.New(world.WithRenderer(screen))
	loading := &Loading{}
	if err := errors.Join(w.Use(render.Plugin()), w.AddSystem(loading)); err != nil {
		panic(err)
	}
	for shown := 0; shown < 10; {
		if err := w.Update(1.0 / 60); err != nil {
			panic(err)
		}
		if runtime.Gosched(); !loading.files.Alive() {
			shown++
		}
	}
	fmt.Println("castles:", len(screen.Meshes()), "texts:", len(screen.Texts()))
	// Output: castles: 1 texts: 0
}
