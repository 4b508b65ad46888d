package render

import (
	"errors"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/save"
)

func registerModelParts(s *entity.Store) error {
	return errors.Join(entity.Register(s, "render.Morphs", Morphs{}), entity.Register(s, "render.Preload", Preload{}))
}

// mountAnimation adds the systems that animate models.
func mountAnimation(w *world.World, shown *models) error {
	shown.preloads = newPreloads(w, &shown.library)
	playing := &animator{world: w, models: shown, left: entity.NewPrivate[playhead](w.Store())}
	return errors.Join(
		w.AddSystem(playing, world.Named(AnimationSystem), world.Priority(1000)),
		save.KeepFunc(w, AnimationSystem, playing.gather, playing.scatter),
	)
}
