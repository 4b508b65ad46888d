package model_test

import (
	"fmt"
	"io/fs"
	"testing/fstest"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/internal/testkit/modelmaker"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/renderer/model"
)

func measure(files fs.FS, r renderer.RendererAdapter) error {
	banner, err := model.Load(files, "banner.glb")
	if err != nil {
		return err
	}
	one, err := banner.Show(r, model.State{Animation: "raise", Time: 0.5})
	if err != nil {
		return err
	}
	defer one.Dispose()
	fmt.Println(one.Bounds())
	return nil
}

func Example() {
	if err := measure(fstest.MapFS{"banner.glb": {Data: modelmaker.Banner().GLB()}}, mock.New()); err != nil {
		fmt.Println(err)
	}
	// Output: [-1 -1 0] [1 2 0]
}
