// Package quicksave saves the game on F5 and loads it on F9, in any scene. It also keeps the volumes from run to run.
//
//	err := w.Use(quicksave.Plugin(dir))
package quicksave

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"

	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/audio"
	"github.com/orrery-ecs/orrery/system/input"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/save"
)

// Slot is the name of the one save.
const Slot = "quick"

// Plugin keeps the save in dir, or for "" in orrery/arena under [os.UserConfigDir].
// It writes nothing until one of its keys is pressed, or a volume is changed.
func Plugin(dir string) world.Plugin {
	return world.Plugin{
		Name:     "arena.quicksave",
		Requires: []world.Plugin{game.Plugin()},
		Mount: func(w *world.World) error {
			return w.AddSystem(&keys{dir: dir}, world.Named("Quicksave"), world.Unpausable())
		},
	}
}

// keys belongs to no scene, so it runs in them all and outlives a load.
type keys struct {
	system.Base
	dir     string
	actions *input.Actions
	radar   *game.Radar
	message message
}

func (s *keys) OnInitialize() (err error) {
	s.message.screen = s.Renderer()
	if s.actions, err = world.Service[*input.Actions](s.World()); err != nil {
		return err
	}
	mixer, err := world.Service[*audio.Mixer](s.World())
	if err != nil {
		return err
	}
	s.keepVolumes(mixer)
	s.radar, err = world.Service[*game.Radar](s.World())
	return err
}

func (s *keys) OnShutdown() { s.message.hide() }

func (s *keys) OnAfterUpdate(dt float64) {
	if s.World().Repeating() {
		return // the disk has heard of this frame already
	}
	s.check(s.message.fade(dt))
	switch {
	case s.actions.JustPressed(game.ActionSave):
		s.save()
	case s.actions.JustPressed(game.ActionLoad):
		s.load()
	}
}

func (s *keys) save() {
	// A title screen or a lost game must not take the place of a good save.
	if !s.radar.Player().Alive() {
		s.check(s.message.show("No game to save", game.Yellow))
		return
	}
	result := game.ResultOf(s.World())
	metadata := map[string]string{"wave": strconv.Itoa(result.Wave), "score": strconv.Itoa(result.Score.Points)}
	done := func(err error) { s.tell("Saved", "Could not save", err) }
	slots, err := s.open()
	if err == nil {
		err = slots.Save(s.World(), Slot, save.WithMetadata(metadata), save.OnDone(done))
	}
	if err != nil {
		done(err)
	}
}

func (s *keys) load() {
	done := func(err error) {
		if errors.Is(err, os.ErrNotExist) {
			s.check(s.message.show("Nothing saved yet: F5 saves", game.Yellow))
		} else {
			s.tell("Loaded", "Could not load", err)
		}
	}
	slots, err := s.open()
	if err == nil {
		err = slots.Load(s.World(), Slot, save.OnDone(done))
	}
	if err != nil {
		done(err)
	}
}

func (s *keys) folder() (string, error) {
	if s.dir != "" {
		return s.dir, nil
	}
	config, err := os.UserConfigDir()
	return filepath.Join(config, "orrery", "arena"), err
}

func (s *keys) open() (*save.Slots, error) {
	dir, err := s.folder()
	if err != nil {
		return nil, fmt.Errorf("%w; choose a folder with -saves", err)
	}
	return save.OpenSlots(dir)
}

// tell shows how it went in a few words, and reports a failure in full.
func (s *keys) tell(success, failure string, err error) {
	if err == nil {
		s.check(s.message.show(success, game.Green))
		return
	}
	s.warn(err)
	s.check(s.message.show(failure+": "+reason(err), game.Pink))
}

func reason(err error) string {
	for _, known := range []error{save.ErrCorrupt, save.ErrNewer, save.ErrIncompatible} {
		if errors.Is(err, known) {
			return known.Error()
		}
	}
	if onDisk, ok := errors.AsType[*os.PathError](err); ok {
		return onDisk.Err.Error()
	}
	return "the console says why"
}

func (s *keys) warn(err error) {
	if err != nil {
		s.Report(world.LevelWarning, "quicksave", "%w", err)
	}
}

func (s *keys) check(err error) {
	if err != nil {
		s.Report(world.LevelError, "quicksave.message", "%w", err)
	}
}
