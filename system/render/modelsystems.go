package render

import (
	"cmp"
	"slices"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/core/shadow"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/renderer/model"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/internal/fault"
	"github.com/orrery-ecs/orrery/system/internal/pose"
)

// models keeps an instance in the renderer for each Model.
type models struct {
	system.Base
	poses        *pose.Cache
	library      library
	mixer        mixer
	preloads     *preloads
	finishes     *finishes
	environments *environments
	still        *standstill
	shown        *entity.Private[*shownModel]
	faults       *fault.Log
	roster       roster
	owners       owners
	surrounded   bool // whether the last frame had an Environment
	// newcomers were first shown since the last frame. ModelOf, from a hook, can show an
	// entity that leaves before this system has heard of it, and so is never told of.
	newcomers []*shownModel

	playheads *entity.Private[playhead]
	standIns  *entity.Private[string] // the path of what shows in place of a bad file
	due       backlog[*shownModel]
	spent     spent[*model.Instance]
	unseen    unseen
}

type shownModel struct {
	entity   entity.Entity
	path     string
	file     *modelFile // what path gave; nil for no path
	good     *modelFile // the last one that had a model
	goodPath string
	instance *model.Instance  // of that
	shader   *renderer.Shader // that is watched for edits

	asked shadow.Of[model.State] // the last state tried
	stale bool                   // the file has changed since
	err   error                  // and what came of it

	unknown unknownAnimation
	due     *dueModel // nil until sending is first put off
}

// unknownAnimation is the last name that a model was found to lack.
type unknownAnimation struct {
	model *model.Model
	name  string
	err   error
}

// animation looks up a name. A wrong one that stays allocates nothing.
func (shown *shownModel) animation(m *model.Model, name string) (model.Animation, error) {
	if last := &shown.unknown; last.model == m && last.name == name {
		return model.Animation{}, last.err
	}
	found, err := m.Animation(name)
	if shown.unknown = (unknownAnimation{}); err != nil {
		shown.unknown = unknownAnimation{m, name, err}
	}
	return found, err
}

func (*models) Query() entity.Query { return entity.Query{Required: entity.Types(Model{})} }

func (s *models) OnInitialize() error {
	s.roster.start(&s.Base, s.poses, entity.WatchRewrites[Model], entity.WatchRewrites[Morphs], entity.WatchRewrites[Animator])
	s.Watch(entity.Query{Required: entity.Types(Morphs{})}, s.detachMorphs, nil)
	s.standIns = entity.NewPrivate[string](s.World().Store())
	s.due = newBacklog[*shownModel](s.World().Store(), s.Entities())
	s.spent = spent[*model.Instance]{world: s.World(), dispose: (*model.Instance).Dispose}
	return s.unseen.start(&s.Base, ModelSystem)
}

func (s *models) OnEntityAdded(e entity.Entity) {
	s.roster.wake(e)
	s.unseen.add(e)
}

func (s *models) OnEntityRemoved(e entity.Entity) {
	if shown := s.shown.Get(e); shown != nil {
		s.clear(*shown)
	}
	if !s.World().Rewinding() {
		s.standIns.Remove(e)
	}
	s.shown.Remove(e)
	s.faults.Forget(e)
}

func (s *models) OnShutdown() {
	s.clearUnheard()
	s.spent.flush()
	s.library.close()
}

func (s *models) shownOf(e entity.Entity) *shownModel {
	shown := s.shown.Ensure(e)
	if *shown == nil {
		*shown = &shownModel{entity: e}
		s.newcomers = append(s.newcomers, *shown)
	}
	return *shown
}

// clearUnheard lets go of the newcomers that have left.
func (s *models) clearUnheard() {
	for _, shown := range s.newcomers {
		if !s.Entities().Has(shown.entity) {
			s.clear(shown)
			s.shown.Remove(shown.entity)
		}
	}
	clear(s.newcomers)
	s.newcomers = s.newcomers[:0]
}

func (s *models) clear(shown *shownModel) {
	s.dispose(shown)
	s.due.Remove(shown.entity)
	s.watch(shown, nil)
	s.library.release(shown.file)
	*shown = shownModel{entity: shown.entity}
}

func (s *models) dispose(shown *shownModel) {
	if shown.instance != nil {
		s.disclaim(shown)
		s.spent.add(shown.instance)
		shown.instance = nil
	}
}

// watch passes edits to an entity's shader on to the renderer.
func (s *models) watch(shown *shownModel, shader *renderer.Shader) {
	if shader != shown.shader {
		s.finishes.hold(&renderer.Material{Shader: shader})
		s.finishes.release(&renderer.Material{Shader: shown.shader})
		shown.shader = shader
	}
}

// pass calls look for each model that is awake.
func (s *models) pass(look func(entity.Entity, *Model)) {
	if surrounded := s.environments.present(); surrounded != s.surrounded {
		s.surrounded = surrounded
		s.roster.wakeAll()
	}
	if s.roster.begin() {
		s.roster.visit(func(e entity.Entity) (sleeps bool) {
			m := entity.Get[Model](e)
			look(e, m)
			return m.Animation == "" && !s.mixer.animators.Get(e).plays() && s.playheads.Get(e) == nil && atRest(s.poses, e)
		})
	} else {
		for e, m := range entity.Each[Model](s.Entities()) {
			look(e, m)
		}
	}
}

func (s *models) OnRender(float64) {
	s.poses.Begin()
	s.unseen.clear()
	simulating := s.World().Simulating()
	if !simulating {
		s.resume()
	}
	s.pass(func(e entity.Entity, m *Model) {
		shown := s.shownOf(e)
		if !simulating {
			s.faults.Note(e, s.show(e, m, shown))
		} else if err := s.putOff(e, m, shown); err != nil {
			s.faults.Note(e, err)
		}
		if shown.good != shown.file && shown.good != nil {
			*s.standIns.Ensure(e) = shown.goodPath
		} else {
			s.standIns.Remove(e)
		}
	})
	s.clearUnheard()
	s.preloads.advance(!s.still.now())
	s.still.endFrame()
	s.library.sweep(s.World().Repeating())
	s.faults.Report("render.model", "model")
	s.mixer.complaints.Report("render.animator", "animator")
	s.preloads.faults.Report("render.preload", "preload")
	s.library.advise(s.World())
}

// appendAwake appends what the next frame will look at, in the order of a loop. The roster must be on.
func (s *models) appendAwake(to []entity.Entity) []entity.Entity {
	if s.roster.waker.Stirred() > 0 {
		s.poses.Begin()
		s.roster.wakeStirred()
	}
	to = append(to, s.roster.awake...)
	slices.SortFunc(to, func(a, b entity.Entity) int { return cmp.Compare(uint32(a.ID()), uint32(b.ID())) })
	return to
}

// open brings shown's file up to date with m's Path, and returns it.
func (s *models) open(m *Model, shown *shownModel) *modelFile {
	switch m.Path {
	case shown.path:
	case "":
		s.clear(shown)
	default:
		s.library.release(shown.file)
		shown.path, shown.stale = m.Path, true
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
	var state model.State
	clockErr := s.describe(e, m, shown, &state)
	s.due.Remove(e)
	s.put(shown, shown.good, &state)
	return cmp.Or(file.err, shown.err, clockErr, checkCamera(e, m, shown.instance))
}

// describe works out the state that m asks for, whose file is open.
func (s *models) describe(e entity.Entity, m *Model, shown *shownModel, state *model.State) (clockErr error) {
	if shown.file.model != nil && shown.good != shown.file { // Otherwise the last good model stays, and still follows the entity.
		shown.good, shown.goodPath, shown.stale = shown.file, shown.path, true
	}
	*state = model.State{
		Animation: m.Animation, Time: m.Time, Tint: m.Tint, Hidden: m.Hidden || hidden(s.poses, e), Unpickable: m.Unpickable,
		NoShadow: m.NoShadow, Unshadowed: m.Unshadowed, PBR: m.PBR || s.environments.present(), Shader: m.Shader,
		Lights: m.Lights, LightShadows: m.LightShadows, LightExposure: m.LightExposure,
		Transparency: m.Transparency, Morphs: (*model.Morphs)(entity.Get[Morphs](e)),
	}
	state.Transform = *s.poses.Matrix(e)
	m.face(&state.Transform)
	if c, ok := s.mixer.characterOf(e, m, shown); ok {
		state.Animation, state.Mix = "", s.mixer.pose(&c)
	}
	if !finite(m.Time + m.Speed) {
		state.Time, clockErr = shown.asked.Value().Time, errBadClock
	}
	return clockErr
}

// put brings the instance up to date with a state and a file, which may be nil.
func (s *models) put(shown *shownModel, file *modelFile, state *model.State) {
	if state.PBR != shown.asked.Value().PBR { // Lines and points may go with the look.
		s.disclaim(shown)
	}
	// The instance notices edits to the weights and the mix itself.
	if shadow.Update(&shown.asked, state) || shown.stale || state.Morphs != nil || state.Mix != nil {
		s.watch(shown, state.Shader)
		if shown.stale, shown.err = false, s.send(*state, file, shown); shown.instance != nil && shown.instance.Model() == shown.file.model {
			s.library.noteLeftOut(shown.path, shown.file, shown.instance, state)
		}
		s.claim(shown)
	}
}

func checkCamera(e entity.Entity, m *Model, instance *model.Instance) error {
	if m.Camera == "" || instance == nil {
		return nil
	}
	if !entity.Has[Camera](e) {
		return errNoCamera
	}
	_, err := instance.Camera(m.Camera)
	return err
}

// aim gives the view of the camera that e's Model names, and reports whether there is one.
func (s *models) aim(e entity.Entity, view *renderer.Camera) bool {
	m := entity.Get[Model](e)
	if m == nil || m.Camera == "" || !s.Entities().Has(e) {
		return false
	}
	shown := s.shownOf(e)
	if _ = s.show(e, m, shown); shown.instance == nil { // OnRender reports what is wrong.
		return false
	}
	through, err := shown.instance.Camera(m.Camera)
	if err == nil {
		*view = through
	}
	return err == nil
}

func (s *models) send(state model.State, file *modelFile, shown *shownModel) error {
	if file == nil {
		return nil
	}
	wanted := file.model
	var nameErr error
	if state.Animation != "" {
		if _, nameErr = shown.animation(wanted, state.Animation); nameErr != nil {
			state.Animation = ""
		}
	}
	err := s.apply(wanted, state, shown)
	if err != nil && state.Morphs != nil { // If the weights are at fault, the rest still shows.
		state.Morphs = nil
		_ = s.apply(wanted, state, shown)
	}
	return cmp.Or(err, nameErr)
}

func (s *models) apply(wanted *model.Model, state model.State, shown *shownModel) error {
	if shown.instance != nil && shown.instance.Model() == wanted {
		return shown.instance.Set(state)
	}
	instance, err := wanted.Show(s.Renderer(), state)
	if err != nil {
		return err
	}
	s.dispose(shown)
	shown.instance = instance
	return nil
}

// owner returns the entity whose model has the mesh.
func (s *models) owner(mesh renderer.MeshHandle) entity.Entity {
	if s.owners == nil {
		s.owners = owners{}
		for e := range s.Entities().All() {
			if shown := s.shown.Get(e); shown != nil {
				s.claim(*shown)
			}
		}
	}
	return s.owners[mesh]
}

func (s *models) claim(shown *shownModel) {
	if s.owners != nil && shown.instance != nil {
		for h := range shown.instance.Meshes() {
			s.owners.add(h, shown.entity)
		}
	}
}

func (s *models) disclaim(shown *shownModel) {
	if s.owners != nil && shown.instance != nil {
		for h := range shown.instance.Meshes() {
			delete(s.owners, h)
		}
	}
}
