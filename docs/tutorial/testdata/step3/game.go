package main

import (
	"errors"

	"github.com/orrery-ecs/orrery/world"
)

func setUp(w *world.World) error {
	spawnStage(w)
	player := spawnPlayer(w)
	spawnDrones(w)
	return errors.Join(w.AddSystem(&Patrol{}), w.AddSystem(&Steering{Player: player}))
}
