package game

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/audio"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/ui"
	"github.com/orrery-ecs/orrery/world"
)

type settings struct {
	Volume, Music, Look float64
	Invert, Shadows     bool
}

func (s *session) loadSettings(w *world.World) {
	set := settings{Volume: 0.8, Music: 0.6, Look: 1, Shadows: true}
	if s.slots != nil {
		warn(w, s.slots.LoadSettings(&set))
	}
	set.Volume, set.Music, set.Look = mgl64.Clamp(set.Volume, 0, 1), mgl64.Clamp(set.Music, 0, 1), mgl64.Clamp(set.Look, 0.2, 3)
	s.settings = set
}

func (s *session) saveSettings(w *world.World) {
	if s.slots != nil {
		warn(w, s.slots.SaveSettings(s.settings))
	}
}

func warn(w *world.World, err error) {
	if err != nil {
		w.Report(world.LevelWarning, "adventure.disk", "%w", err)
	}
}

func (s *session) settingsMenu(w *world.World) error {
	set := &s.settings
	w.Spawn(ui.Menu(
		ui.Heading("Settings"),
		ui.Slider{Label: "Volume", Value: set.Volume}, ui.Slider{Label: "Music", Value: set.Music},
		ui.Slider{Label: "Look speed", Value: set.Look, Min: 0.2, Max: 3, Step: 0.1},
		ui.Toggle{Label: "Invert look", On: set.Invert}, ui.Toggle{Label: "Shadows", On: set.Shadows},
		ui.Toggle{Label: "Full screen", On: w.Input().Fullscreen()}, ui.Button{Label: "Back", Keys: back},
	))
	ui.OnChange(w, "Volume", func(v ui.Slider) { set.Volume = v.Value })
	ui.OnChange(w, "Music", func(v ui.Slider) { set.Music = v.Value })
	ui.OnChange(w, "Look speed", func(v ui.Slider) { set.Look = v.Value })
	ui.OnChange(w, "Invert look", func(t ui.Toggle) { set.Invert = t.On })
	ui.OnChange(w, "Shadows", func(t ui.Toggle) { set.Shadows = t.On })
	ui.OnChange(w, "Full screen", func(t ui.Toggle) { w.Window().SetFullscreen(t.On) })
	ui.OnClick(w, "Back", w.PopScene)
	return nil
}

// applySettings does so in every frame, since a load or a rewind brings back the components as they were.
func (s *session) applySettings(setup *system.Setup) error {
	w, set := setup.World(), &s.settings
	mixer, err := world.Service[*audio.Mixer](w)
	setup.On(world.Update, func(float64) {
		mixer.SetVolume(audio.Master, set.Volume)
		mixer.SetVolume(audio.Music, set.Music)
		camera := entity.Get[render.Orbit](w.Find("Camera"))
		camera.MouseLook, camera.PadLook, camera.InvertLook = set.Look, set.Look, set.Invert
		entity.Get[render.Environment](w.Find("Air")).NoSunShadows = !set.Shadows
	})
	return err
}
