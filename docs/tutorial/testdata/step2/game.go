package main

import "github.com/orrery-ecs/orrery/world"

func setUp(w *world.World) error {
	spawnStage(w)
	spawnPlayer(w)
	spawnDrones(w)
	return w.AddSystem(&Patrol{})
}
