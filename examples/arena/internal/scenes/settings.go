package scenes

import (
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/system/audio"
	"github.com/orrery-ecs/orrery/system/ui"
	"github.com/orrery-ecs/orrery/world"
)

// enterSettings shows the player's volumes. The mixer has them, so no load or rewind changes them.
func enterSettings(w *world.World) error {
	mixer, err := world.Service[*audio.Mixer](w)
	if err != nil {
		return err
	}
	volume := func(label, group string) ui.Slider {
		ui.OnChange(w, label, func(slider ui.Slider) {
			mixer.SetVolume(group, slider.Value)
			audio.Play(w, audio.Sound("click.wav").In(group))
		})
		return ui.Slider{Label: label, Value: mixer.Volume(group), Step: 0.05}
	}
	game.Rewound.On(w.Events(), func(float64) { check(w, w.PopScene()) }) // The sliders have gone back.
	spawnMenu(w,
		caption("SETTINGS", 48, game.Ice),
		volume("Volume", audio.Master), volume("Music", audio.Music), volume("Effects", audio.Effects),
		button(w, "Back", (*world.World).PopScene, back...),
	)
	return nil
}
