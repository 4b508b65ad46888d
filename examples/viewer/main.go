// Viewer opens a glTF or GLB model, framed and lit, or a scene file.
//
//	go run ./examples/viewer/robot robot.glb
//	go run ./examples/viewer robot.glb
//	go run ./examples/viewer -panorama sky.hdr -lights room.glb
//	go run ./examples/viewer -watch examples/viewer/scenes/yard.json
//	go run ./examples/viewer -dump examples/viewer/scenes/yard.json
//
// Drag to turn, scroll to zoom, and Esc quits. With a model, Space pauses, Tab picks
// the next animation, and Up and Down change the speed. In a scene, WASD and the
// arrows walk what has a KeyboardMover.
//
// In a browser it opens robot.glb, or scenes/yard.json, from the files that it holds.
package main

import (
	"errors"
	"flag"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/orrery-ecs/orrery/examples/internal/runner"
	"github.com/orrery-ecs/orrery/world"
)

func main() {
	var files fs.FS
	if runtime.GOOS == "js" {
		files = bundle()
		if len(os.Args) == 1 {
			os.Args = append(os.Args, bundledModel)
		}
	}
	runner.Main(viewer(files, os.Stdout, os.Stderr))
}

// view shows one kind of file.
type view interface {
	open(w *world.World) error
	summary() []string
}

// viewer reads from files or, if that is nil, from the disk.
func viewer(files fs.FS, stdout, stderr io.Writer) runner.Example {
	var shown view
	model, scene := &modelView{}, &sceneView{files: files, stdout: stdout, stderr: stderr}
	return runner.Example{
		Name:  "viewer",
		About: "Opens a model (.glb or .gltf), framed and lit, or a scene file.\nModel: " + modelKeys + "\nScene: " + sceneKeys,
		Args:  []string{"FILE"},
		Files: files,
		Flags: func(flags *flag.FlagSet) {
			flags.StringVar(&model.first, "animation", "", "play the model's animation `NAME` (default: the first)")
			flags.StringVar(&model.studio.panorama, "panorama", "", "light the model with the sky in `FILE`: a PNG, JPEG or Radiance HDR")
			flags.BoolVar(&model.studio.ownLights, "lights", false, "light the model with its own lights, under a dim sky")
			flags.Float64Var(&model.studio.exposure, "exposure", 0, "brighten the model's picture by `STOPS`")
			flags.Float64Var(&model.studio.lightExposure, "light-exposure", 0, "brighten the model's own lights by `STOPS`; a Blender export in lumens needs -9.4")
			flags.BoolVar(&scene.dump, "dump", false, "print the loaded world as a scene file, and exit")
			flags.BoolVar(&scene.watch, "watch", false, "load the scene file again whenever it changes")
		},
		Prepare: func(config *runner.Config) error {
			model.path, scene.path = config.Args[0], config.Args[0]
			if isModel(model.path) {
				if shown = model; scene.dump || scene.watch {
					return errors.New("-dump and -watch are for scene files, not models")
				}
				if model.studio.lightExposure != 0 && !model.studio.ownLights {
					return errors.New("-light-exposure is for the model's own lights; add -lights")
				}
				model.patient = config.Frames == 0 && config.Record == ""
				return nil
			}
			if shown = scene; model.first != "" {
				return errors.New("-animation is for models, which end in .glb or .gltf")
			}
			if model.studio != (studio{}) {
				return errors.New("-panorama, -lights, -light-exposure and -exposure are for models; give a scene file an Environment")
			}
			return scene.prepare(config)
		},
		Setup: func(w *world.World) error {
			if err := w.Use(plugins()...); err != nil {
				return err
			}
			return shown.open(w)
		},
		Failure: func() error { return model.failure },
		Summary: func(*world.World) []string { return shown.summary() },
	}
}

func isModel(path string) bool {
	extension := strings.ToLower(filepath.Ext(path))
	return extension == ".glb" || extension == ".gltf"
}
