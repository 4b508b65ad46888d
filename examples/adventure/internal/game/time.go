package game

import (
	"errors"
	"os"
	"slices"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/input"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/rewind"
	"github.com/orrery-ecs/orrery/world/save"
)

const (
	slot         = "quick"
	historyBytes = 128 << 20 // about 13 seconds
)

// rewindTime runs time backward while its key is held, and hurries through time spent in menus. It
// neither begins nor ends in the pause, whose settings do not go back.
func rewindTime(s *system.Setup) error {
	w := s.World()
	actions, noActions := world.Service[*input.Actions](w)
	history, noHistory := rewind.NewHistory(w, historyBytes)
	rewinding := false
	s.On(world.Update, func(float64) {
		paused := w.Scene() == Pause || w.Scene() == Settings
		held := actions.Held("rewind") && (rewinding || !paused)
		switch rewinding = held || rewinding && paused; {
		case held && w.Scene() == Play:
			check(w, history.Back(2))
		case held:
			check(w, history.Back(20))
		case rewinding:
			check(w, w.PopScene())
		case w.Paused() && w.Scene() == Play && actions.JustPressed("pause"):
			check(w, w.PushScene(Pause)) // A rewind's last frame is held still, so the HUD does not hear of it.
		}
		entity.Get[render.Effect](w.Find("Rewind")).Off = !held
	})
	return errors.Join(noActions, noHistory)
}

func (s *session) hasSave() bool {
	if s.slots == nil {
		return false
	}
	saves, _ := s.slots.List() // a folder that cannot be read has none
	return slices.ContainsFunc(saves, func(one save.Slot) bool { return one.Name == slot })
}

func (s *session) reachesDisk(w *world.World) bool {
	if s.slots == nil {
		say(w, "There is no folder for saves.")
	}
	return s.slots != nil && !w.Repeating()
}

func (s *session) save(w *world.World) error {
	if !s.reachesDisk(w) {
		return nil
	}
	return s.slots.Save(w, slot, tell(w, "Saved."))
}

func (s *session) load(w *world.World) error {
	if !s.reachesDisk(w) {
		return nil
	}
	return s.slots.Load(w, slot, tell(w, "Loaded."))
}

// tell has the player told how a save or a load went.
func tell(w *world.World, success string) save.Option {
	return save.OnDone(func(err error) {
		switch {
		case err == nil:
			say(w, success)
		case errors.Is(err, os.ErrNotExist):
			say(w, "Nothing is saved.")
		default:
			say(w, "That did not work. The console says why.")
			warn(w, err)
		}
	})
}
