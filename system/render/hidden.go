package render

import "github.com/orrery-ecs/orrery/entity"

func registerVisibility(*entity.Store) error { return nil }
