package main

import (
	"embed"
	"io/fs"
	"testing/fstest"

	"github.com/orrery-ecs/orrery/examples/viewer/internal/robot"
)

const bundledModel = "robot.glb"

//go:embed scenes
var scenes embed.FS

// bundle returns what the viewer can open where there is no disk: the folder of
// scenes, and the robot.
func bundle() fs.FS { return withModel{fstest.MapFS{bundledModel: {Data: robot.GLB()}}} }

type withModel struct{ model fs.FS }

func (b withModel) Open(name string) (fs.File, error) {
	if name == bundledModel {
		return b.model.Open(name)
	}
	return scenes.Open(name)
}
