package game

import (
	"errors"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/adventure/internal/art"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/audio"
	"github.com/orrery-ecs/orrery/system/input"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/ui"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/save"
	"github.com/orrery-ecs/orrery/world/scenefile"
)

// The names of the scenes.
const (
	Title    = "title"
	Play     = "play"
	Pause    = "pause"
	Settings = "settings"
	Won      = "won"
)

var (
	cream = renderer.Hex(0xfff2dc)
	theme = ui.Theme{Text: cream, Panel: renderer.Hex(0x2a2030), Control: renderer.Hex(0x4c3844), Accent: renderer.Hex(0xffa040)}
	// corner is a menu that leaves the view free.
	corner = ui.Panel{Anchor: renderer.AtScreen(renderer.BottomLeft, 40, -40), Modal: true, Transparency: 0.12}
	back   = []renderer.Key{renderer.KeyEscape, renderer.PadEast, renderer.PadStart}
)

// session is what is the player's, not the game's, and so outlasts loads and rewinds.
type session struct {
	slots    *save.Slots
	settings settings
}

// Start mounts [Plugin] and enters the title screen. Without slots, nothing can be saved.
func Start(w *world.World, slots *save.Slots) error {
	s := &session{slots: slots}
	s.loadSettings(w)
	if err := w.Use(Plugin()); err != nil {
		return err
	}
	ui.Clicked.On(w.Events(), func(entity.ID) { audio.Play(w, audio.Sound("click.wav")).Add(world.Persistent{}) })
	return errors.Join(
		w.AddSystem(system.Func("apply settings", s.applySettings, world.Unpausable())),
		w.AddScene(
			world.Scene{Name: Title, Enter: s.title},
			world.Scene{Name: Play, Enter: loadLevel, Systems: s.rules},
			world.Scene{Name: Pause, Enter: s.pause, Pauses: true, Unsaved: true},
			world.Scene{Name: Settings, Enter: s.settingsMenu, Leave: s.saveSettings, Unsaved: true},
			world.Scene{Name: Won, Enter: won},
		),
		w.SwitchScene(Title),
	)
}

func (s *session) rules() []world.System {
	return []world.System{
		system.Func("hero", moveHero), &guards{}, system.Func("quest", quest),
		system.Func("hud", s.hud), system.Func("rewind", rewindTime, world.Unpausable()),
	}
}

func loadLevel(w *world.World) error {
	file, err := art.Files.Open(art.Level)
	if err != nil {
		return err
	}
	w.Spawn(theme)
	_, err = scenefile.Load(w, file, scenefile.WithFileName(art.Level), scenefile.Strict())
	return errors.Join(err, file.Close())
}

func (s *session) title(w *world.World) error {
	if err := loadLevel(w); err != nil {
		return err
	}
	w.Find("Title view").SetActive(true)
	w.Spawn(corner.With(
		ui.Heading("The Last Beacon"),
		ui.Button{Label: "New game"}, ui.Button{Label: "Continue", Disabled: !s.hasSave()},
		ui.Button{Label: "Settings"}, ui.Button{Label: "Quit"},
	))
	ui.OnClick(w, "New game", func() error { return w.SwitchScene(Play) })
	ui.OnClick(w, "Continue", func() error { return s.load(w) })
	ui.OnClick(w, "Settings", func() error { return w.PushScene(Settings) })
	ui.OnClick(w, "Quit", func() error { w.Quit(); return nil })
	return nil
}

// hud shows the task and the keys, and hears those that are not the hero's.
func (s *session) hud(setup *system.Setup) error {
	w := setup.World()
	w.Spawn(ui.Panel{Anchor: renderer.AtScreen(renderer.TopLeft, 16, 16), Padding: new(10.0), Transparency: 0.3}.With(
		entity.NewPrefab(ui.Label{}, entity.Tag("task")),
	), entity.Tag("hud"))
	w.Spawn(render.Text{
		Text: "WASD walk  ·  Shift run  ·  Space jump  ·  R rewind  ·  Esc menu",
		Size: 15, Color: cream, Shadow: true, Anchor: renderer.AtScreen(renderer.BottomRight, -16, -12),
	}, entity.Tag("hud"))
	tasks := setup.Track(entity.Query{Required: entity.Types(ui.Label{}), Tags: []string{"task"}})
	actions, err := world.Service[*input.Actions](w)
	setup.On(world.Update, func(float64) {
		task := entity.Get[ui.Label](tasks.First())
		task.Text = "Fetch the key from the lake"
		if entity.Get[Hero](w.Find("Hero")).HasKey {
			task.Text = "Open the keep, and light the beacon"
		}
		switch {
		case actions.JustPressed("pause"):
			check(w, w.PushScene(Pause))
		case actions.JustPressed("save"):
			check(w, s.save(w))
		case actions.JustPressed("load"):
			check(w, s.load(w))
		}
	})
	return err
}

func (s *session) pause(w *world.World) error {
	w.Spawn(ui.Menu(
		ui.Heading("Paused"), ui.Button{Label: "Resume", Keys: back},
		ui.Button{Label: "Save", Disabled: s.slots == nil}, ui.Button{Label: "Load", Disabled: s.slots == nil},
		ui.Button{Label: "Settings"}, ui.Button{Label: "Title screen"},
	))
	ui.OnClick(w, "Resume", w.PopScene)
	ui.OnClick(w, "Save", func() error { return s.save(w) })
	ui.OnClick(w, "Load", func() error { return s.load(w) })
	ui.OnClick(w, "Settings", func() error { return w.PushScene(Settings) })
	ui.OnClick(w, "Title screen", func() error { return w.SwitchScene(Title) })
	return nil
}

func won(w *world.World) error {
	if !w.Loading() {
		celebrate(w)
	}
	w.Spawn(corner.With(
		ui.Heading("The beacon is lit"), ui.Button{Label: "Title screen"},
	))
	ui.OnClick(w, "Title screen", func() error { return w.SwitchScene(Title) })
	return nil
}
