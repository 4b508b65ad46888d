package main

import "github.com/orrery-ecs/orrery/world"

func setUp(w *world.World) error {
	spawnStage(w)
	spawnPlayer(w)
	return nil
}
