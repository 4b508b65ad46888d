package docs_test

import (
	"fmt"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/testkit/modelmaker"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/world"
)

func Example_characters() {
	files := fstest.MapFS{"knight.glb": {Data: modelmaker.Puppet().GLB()}, "sword.glb": {Data: modelmaker.Slider().GLB()}}
	w := world.New(world.WithRenderer(mock.New(mock.WithFS(files))))
	if err := w.Use(render.Plugin()); err != nil {
		panic(err)
	}

	knight := w.Spawn(render.Model{Path: "knight.glb", Animation: "idle", Loop: true}, render.Animator{})
	w.Spawn(render.Model{Path: "sword.glb"}, render.Attachment{Bone: "hand"}, entity.ChildOf(knight))

	a := entity.Get[render.Animator](knight)
	a.Play("run", 0.2)

	a.Cues = []render.Cue{{Clip: "walk", Time: 0.4, Name: "step"}, {Clip: "run", Time: 0.25, Name: "step"}}
	render.AnimationCued.On(w.Events(), func(cue render.CueEvent) {
		fmt.Println(cue.Name, "in", cue.Clip)
	})

	for frame := range 90 {
		pace, yaw, attacking := float64(frame)/90, 0.5, frame == 0

		a.Blend(0.2, render.Clip{Name: "walk", Weight: 1 - pace}, render.Clip{Name: "run", Weight: pace})

		upper := a.Layer("spine")
		if upper.Ended() {
			upper.Stop(0.2)
		}
		if attacking {
			upper.PlayOnce("attack", 0.1)
		}

		a.Turn("spine", mgl64.QuatRotate(yaw, mgl64.Vec3{0, 1, 0}))

		if err := w.Update(1.0 / 60); err != nil {
			panic(err)
		}
	}
	fmt.Println(w.Close())
	// Output:
	// step in walk
	// step in run
	// <nil>
}
