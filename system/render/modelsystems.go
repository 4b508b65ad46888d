package render

import (
	"cmp"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/core/sidetable"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/renderer/model"
	"github.com/orrery-ecs/orrery/system"
)

// models keeps an instance in the renderer for each Model.
type models struct {
	system.Base
	poses   *poses
	library library
	shown   sidetable.Table[shownModel]
	faults  faults
}

type shownModel struct {
	path     string
	file     *modelFile      // what path gave; nil for no path
	instance *model.Instance // of the last file that was good

	tried bool
	asked model.State // the last state tried
	err   error       // and what came of it
}

func (*models) Query() entity.Query { return entity.Query{Required: entity.Types(Model{})} }

func (s *models) OnEntityRemoved(e entity.Entity) {
	s.clear(s.shown.At(e))
	s.faults.forget(e)
}

func (s *models) clear(shown *shownModel) {
	if shown.instance != nil {
		shown.instance.Dispose()
	}
	s.library.release(shown.file)
	*shown = shownModel{}
}

func (s *models) OnRender(float64) {
	s.poses.begin()
	for e, m := range entity.Each[Model](s.Entities()) {
		s.faults.note(e, s.show(e, m, s.shown.At(e)))
	}
	s.library.sweep()
	s.faults.report(s.World(), "model")
}

// open brings shown's file up to date with m's Path, and returns it.
func (s *models) open(m *Model, shown *shownModel) *modelFile {
	switch m.Path {
	case shown.path:
	case "":
		s.clear(shown)
	default:
		s.library.release(shown.file)
		shown.path, shown.tried = m.Path, false
		shown.file = s.library.hold(m.Path, s.Renderer())
	}
	return shown.file
}

// show applies as much of m as it can, and returns what is wrong with the rest.
func (s *models) show(e entity.Entity, m *Model, shown *shownModel) error {
	file := s.open(m, shown)
	if file == nil {
		return nil
	}
	state := model.State{Animation: m.Animation, Time: m.Time, Tint: m.Tint, Hidden: m.Hidden, Unpickable: m.Unpickable}
	s.poses.write(&state.Transform, e)
	if m.FaceForward {
		for _, i := range [...]int{0, 1, 2, 8, 9, 10} { // the X and Z axes
			state.Transform[i] = -state.Transform[i]
		}
	}
	var clockErr error
	if !finite(m.Time + m.Speed) {
		state.Time, clockErr = shown.asked.Time, errBadClock
	}
	if !shown.tried || !same(&state, &shown.asked) {
		shown.tried, shown.asked = true, state
		shown.err = s.send(state, shown)
	}
	return cmp.Or(file.err, shown.err, clockErr)
}

func (s *models) send(state model.State, shown *shownModel) error {
	wanted := shown.file.model
	if wanted == nil {
		if shown.instance == nil {
			return nil
		}
		wanted = shown.instance.Model() // The last good model stays, and still follows the entity.
	}
	var nameErr error
	if state.Animation != "" {
		if _, nameErr = wanted.Animation(state.Animation); nameErr != nil {
			state.Animation = ""
		}
	}
	if shown.instance != nil && shown.instance.Model() == wanted {
		return cmp.Or(shown.instance.Set(state), nameErr)
	}
	instance, err := wanted.Show(s.Renderer(), state)
	if err != nil {
		return err
	}
	if shown.instance != nil {
		shown.instance.Dispose()
	}
	shown.instance = instance
	return nameErr
}

// owner returns the entity whose model has the mesh. Like picking, it takes linear time.
func (s *models) owner(mesh renderer.MeshHandle) entity.Entity {
	for e := range s.Entities().All() {
		if instance := s.shown.At(e).instance; instance != nil {
			for h := range instance.Meshes() {
				if h == mesh {
					return e
				}
			}
		}
	}
	return entity.Entity{}
}

// animator advances each Model's Time. Unlike models, it stops in a pause.
type animator struct {
	system.Base
	models *models
}

func (*animator) Query() entity.Query { return entity.Query{Required: entity.Types(Model{})} }

func (s *animator) OnUpdate(dt float64) {
	for e, m := range entity.Each[Model](s.Entities()) {
		step := dt * cmp.Or(m.Speed, 1)
		if m.Animation == "" || m.Paused || !finite(m.Time+step) {
			continue
		}
		file := s.models.open(m, s.models.shown.At(e))
		if file == nil || file.err != nil {
			continue
		}
		animation, err := file.model.Animation(m.Animation)
		if err != nil {
			continue // models reports it.
		}
		var ended bool
		if m.Time, ended = animation.Advance(m.Time, step, m.Loop); ended {
			AnimationEnded.Emit(s.Events(), e.ID())
		}
	}
}
