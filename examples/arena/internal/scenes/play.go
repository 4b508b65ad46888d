package scenes

import (
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/examples/arena/internal/rules"
	"github.com/orrery-ecs/orrery/examples/arena/internal/view"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/input"
	"github.com/orrery-ecs/orrery/world"
)

func playSystems() []world.System {
	return append(retiredSystems(),
		// Listeners run in this order too, so the view hears of a fatal blow
		// while the victim is still there.
		&view.Sparks{}, &view.Impacts{}, &view.Sounds{},
		&view.Camera{}, &view.HealthBars{}, &view.Notices{}, &view.HUD{},

		// One fixed step, in order.
		&rules.Waves{}, &rules.Portals{},
		&rules.Controls{}, &rules.Steering{}, &rules.Weapons{},
		&rules.Movement{}, &rules.Collisions{},
		system.Aspect[game.Pickup](world.AfterType[rules.Collisions]()),
		&rules.Shots{}, &rules.Contact{}, &rules.Lifetimes{},

		// What follows from a hit.
		&rules.Damage{}, &rules.Death{}, &rules.Loot{}, &rules.Upgrades{}, &rules.Scoring{},

		&Defeat{}, system.Func("Shortcuts", shortcuts), system.Func("Old saves", renewOldSaves, world.Unpausable()),
	)
}

func enterPlay(w *world.World) error {
	if err := game.SpawnLevel(w); err != nil {
		return err
	}
	game.SpawnPlayer(w)
	w.Spawn(game.Score{}, game.Waves{Timer: world.Timer{Duration: 0.3, Repeat: true}})

	view.SpawnCamera(w)
	spawnView(w)
	skipOldDraws(w)

	// Like every set made in Enter, this one ends with the scene.
	records := w.Track(game.With(game.Record{}))
	if records.Len() == 0 {
		w.Spawn(game.Record{}, world.Persistent{})
	}
	entity.Get[game.Record](records.First()).Games++
	return nil
}

func spawnView(w *world.World) {
	w.Spawn(theme)
	view.SpawnHUD(w)
	view.SpawnSparks(w)
	view.SpawnMusic(w)
}

// shortcuts pauses and restarts a game, which has no menu for that.
func shortcuts(s *system.Setup) error {
	actions, err := world.Service[*input.Actions](s.World())
	s.On(world.Update, func(float64) {
		switch {
		case actions.JustPressed(game.ActionPause):
			check(s.World(), s.World().PushScene(Pause))
		case actions.JustPressed(game.ActionRestart):
			check(s.World(), newGame(s.World()))
		}
	})
	return err
}
