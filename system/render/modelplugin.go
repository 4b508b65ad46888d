package render

import (
	"errors"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/save"
)

func registerModelParts(s *entity.Store) error {
	return errors.Join(
		entity.Register(s, "render.Morphs", Morphs{}, entity.Alias("Morphs")),
		entity.Register(s, "render.Preload", Preload{}, entity.Alias("Preload")),
		entity.Register(s, "render.Animator", Animator{}, entity.Alias("Animator")),
		entity.Register(s, "render.Attachment", Attachment{}, entity.Alias("Attachment")),
	)
}

// mountAnimation adds the systems that animate models.
func mountAnimation(w *world.World, shown *models) error {
	shown.preloads = newPreloads(w, &shown.library, shown.environments)
	playing := &animator{world: w, models: shown, left: entity.NewPrivate[playhead](w.Store())}
	shown.playheads = playing.left
	shown.mixer = mixer{animators: entity.ColumnOf[Animator](w.Store()), complaints: newComplaints(w)}
	held := &attachments{models: shown, mixer: &shown.mixer, complaints: newComplaints(w)}
	stepping := &stepper{models: shown, mixer: &shown.mixer, plain: playing, attachments: held}
	return errors.Join(
		w.AddSystem(held, world.Named(AttachmentSystem), world.Priority(999), world.Unpausable()),
		w.AddSystem(stepping, world.Named(AnimatorSystem), world.Priority(-1000)),
		w.AddSystem(playing, world.Named(AnimationSystem), world.Priority(1000)),
		save.KeepFunc(w, AnimationSystem, playing.gather, playing.scatter, save.NotRewound()),
		save.Keep(w, AnimatorSystem+".ahead", &shown.mixer.ahead, save.NotSaved()),
	)
}
