package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/internal/runner"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/audio"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/scenefile"
)

const sceneKeys = "Drag: turn    Wheel: zoom    WASD, arrows: walk    Esc: quit"

// sceneView is the system that shows a scene file, and may watch it.
type sceneView struct {
	system.Base
	files          fs.FS // nil for the disk
	path           string
	dump, watch    bool
	stdout, stderr io.Writer

	file             watcher
	status           entity.Entity // the text that says why a reload failed
	loaded, warnings int
}

func (v *sceneView) prepare(config *runner.Config) error {
	if !v.dump {
		return nil
	}
	if v.watch || config.Screenshot != "" || config.Record != "" {
		return errors.New("-dump exits at once, so it cannot go with -watch, -screenshot or -record")
	}
	config.Renderer, config.Frames = runner.Mock, 0
	return nil
}

func (v *sceneView) open(w *world.World) error {
	v.file = newWatcher(v.path) // before reading, so that no edit is missed
	text, err := v.read()
	if err != nil {
		return err
	}
	if err := v.load(w, text); err != nil {
		return err
	}
	if v.dump {
		w.Quit()
		return scenefile.Write(w, v.stdout)
	}
	v.furnish(w)
	return w.AddSystem(v)
}

func (v *sceneView) read() ([]byte, error) {
	if v.files == nil {
		return os.ReadFile(v.path)
	}
	return fs.ReadFile(v.files, v.path)
}

func (v *sceneView) load(w *world.World, text []byte) error {
	result, err := scenefile.Load(w, bytes.NewReader(text), scenefile.WithFileName(v.path))
	if err != nil {
		return err
	}
	for _, warning := range result.Warnings {
		v.say("warning: %v", warning)
	}
	v.loaded, v.warnings = w.EntityCount(), len(result.Warnings)
	return nil
}

// furnish makes the paths of a loaded scene lead beside its file, and adds what the
// viewer brings: captions, and a camera if the scene has none.
func (v *sceneView) furnish(w *world.World) {
	hasCamera := false
	for e := range w.Entities() {
		rewritePaths(e, v.beside)
		hasCamera = hasCamera || e.Active() && (entity.Has[render.Camera](e) || entity.Has[render.Orbit](e) || entity.Has[render.Follow](e))
	}
	if !hasCamera {
		w.Spawn(render.Orbit{Yaw: 0.45, Pitch: 0.5})
	}
	v.status = spawnCaptions(w, v.path, sceneKeys)
}

func (v *sceneView) beside(path string) string {
	if path == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(v.path), path)
}

func (v *sceneView) OnUpdate(dt float64) {
	if v.Input().JustPressed(renderer.KeyEscape) {
		v.World().Quit()
	}
	if !v.watch || !v.file.changed(dt) {
		return
	}
	if err := v.reload(v.World()); err != nil {
		v.say("keeping the old scene: %v", err)
		status := entity.Get[render.Text](v.status)
		status.Text, status.Color = fmt.Sprintf("Keeping the old scene:\n%.300v", err), renderer.Hex(0xff7a7a)
	}
}

// reload tries the file in a world of its own first, since the old scene holds the
// names that the new one needs.
func (v *sceneView) reload(w *world.World) error {
	text, err := v.read()
	if err != nil {
		return err
	}
	trial := world.New()
	if err = trial.Use(plugins(audio.WithDevice(nil))...); err == nil {
		_, err = scenefile.Load(trial, bytes.NewReader(text), scenefile.WithFileName(v.path))
	}
	if err = errors.Join(err, trial.Close()); err != nil {
		return err
	}

	w.Clear()
	v.say("reloading %s", v.path)
	err = v.load(w, text)
	v.furnish(w)
	return err
}

func (v *sceneView) say(format string, args ...any) {
	fmt.Fprintf(v.stderr, "viewer: "+format+"\n", args...)
}

func (v *sceneView) summary() []string {
	return []string{fmt.Sprintf("from the file: %d entities, %d warnings", v.loaded, v.warnings)}
}
