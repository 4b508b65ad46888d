package particles

import "github.com/orrery-ecs/orrery/world"

func mountEmitters(*world.World, *canvas) error { return nil }
