package scenes

import (
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/examples/arena/internal/rules"
	"github.com/orrery-ecs/orrery/examples/arena/internal/view"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
)

func play() world.Scene {
	return world.Scene{
		Name:  Play,
		Enter: enterPlay,
		Systems: func() []world.System {
			return []world.System{
				// Listeners run in this order too, so the view hears of a fatal blow
				// while the victim is still there.
				&view.Sparks{}, &view.Shockwaves{}, &view.Flashes{}, &view.Spinning{},
				&view.Camera{}, &view.HealthBars{}, &view.Notices{}, &view.HUD{},

				// One fixed step, in order.
				&rules.Waves{}, &rules.Portals{},
				&rules.Controls{}, &rules.Steering{}, &rules.Weapons{},
				&rules.Movement{}, &rules.Collisions{},
				system.Aspect[game.Pickup](world.AfterType[rules.Collisions]()),
				&rules.Shots{}, &rules.Contact{}, &rules.Lifetimes{},

				// What follows from a hit.
				&rules.Damage{}, &rules.Death{}, &rules.Loot{}, &rules.Upgrades{}, &rules.Scoring{},

				&Defeat{},
				&Menu{Scene: Play, Choices: []Choice{
					{game.ActionPause, func(w *world.World) error { return w.PushScene(Pause) }},
					{game.ActionRestart, newGame},
				}},
			}
		},
	}
}

func enterPlay(w *world.World) error {
	if err := game.SpawnLevel(w); err != nil {
		return err
	}
	game.SpawnPlayer(w)
	w.Spawn(game.Score{}, game.Waves{Timer: world.Timer{Duration: 0.3, Repeat: true}})

	view.SpawnCamera(w)
	view.SpawnHUD(w)
	view.SpawnSparks(w)

	// Like every set made in Enter, this one ends with the scene.
	records := w.Track(game.With(game.Record{}))
	if records.Len() == 0 {
		w.Spawn(game.Record{}, world.Persistent{})
	}
	entity.Get[game.Record](records.First()).Games++
	return nil
}
