package quicksave

import (
	"errors"
	"os"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/audio"
	"github.com/orrery-ecs/orrery/system/ui"
	"github.com/orrery-ecs/orrery/world"
)

// settings is the file beside the save.
type settings struct{ Volumes map[string]float64 }

// keepVolumes brings back the volumes of the last run, and stores changed ones as their menu closes.
func (s *keys) keepVolumes(mixer *audio.Mixer) {
	// Opening the folder would make it. One that cannot be opened is told of when something is stored.
	dir, _ := s.folder()
	if _, err := os.Stat(dir); !errors.Is(err, os.ErrNotExist) {
		var stored settings
		if slots, err := s.open(); err == nil {
			s.warn(slots.LoadSettings(&stored))
		}
		for group, volume := range stored.Volumes {
			mixer.SetVolume(group, volume)
		}
	}

	changed := false
	ui.Changed.On(s.Events(), func(entity.ID) { changed = true })
	store := func() error {
		if !changed {
			return nil
		}
		changed = false
		return s.storeVolumes(mixer)
	}
	world.SceneLeft.On(s.Events(), func(string) { s.warn(store()) })
	s.World().BeforeClose(store)
}

func (s *keys) storeVolumes(mixer *audio.Mixer) error {
	slots, err := s.open()
	if err != nil {
		return err
	}
	volumes := map[string]float64{}
	for _, group := range []string{audio.Master, audio.Music, audio.Effects} {
		volumes[group] = mixer.Volume(group)
	}
	return slots.SaveSettings(settings{volumes})
}
