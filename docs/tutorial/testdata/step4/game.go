package main

import (
	"errors"

	"github.com/orrery-ecs/orrery/world"
)

func setUp(w *world.World) error {
	Ended.On(w.Events(), func(int) { w.Pause() })
	spawnStage(w)
	player := spawnPlayer(w)
	spawnDrones(w)
	for range 8 {
		spawnCoin(w)
	}
	return errors.Join(
		w.AddSystem(&Patrol{}),
		w.AddSystem(&Steering{Player: player}),
		w.AddSystem(&Collecting{Player: player}),
		w.AddSystem(&Round{Player: player, Seconds: 30}),
	)
}
