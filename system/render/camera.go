package render

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/core/shadow"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/internal/fault"
	"github.com/orrery-ecs/orrery/system/internal/modal"
	"github.com/orrery-ecs/orrery/system/internal/pose"
	"github.com/orrery-ecs/orrery/system/internal/sight"
	"github.com/orrery-ecs/orrery/system/transform"
)

// Camera is the component that the scene is seen from. Place it with Position and
// Target, with a Transform or a parent, or by giving its entity an [Orbit] or a
// [Follow], which overrule the rest and leave its Transform alone.
//
// While there is no camera entity, a system may call the renderer's SetCamera
// itself. When the last one goes, the renderer's default comes back.
type Camera struct {
	// Position and Target are in the entity's own space. If they are equal, the
	// camera looks along the entity's forward; an entity with no Transform and no
	// parent then has the view of [renderer.Camera]'s default.
	Position, Target mgl64.Vec3
	// Up is in the entity's own space too. Default +Y.
	Up mgl64.Vec3

	Projection renderer.Projection
	// FieldOfView, Height, Near and Far are those of [renderer.Camera].
	FieldOfView, Height, Near, Far float64

	// Priority chooses among several cameras: the highest counts, and of equals the oldest.
	Priority int
}

type cameras struct {
	system.Base
	poses  *pose.Cache
	ages   *ages
	models *models
	still  *standstill
	walls  *sight.Post
	captor captor
	dt     float64
	owner  entity.Entity // whose view was last sent
	sent   shadow.Of[renderer.Camera]
	faults *fault.Log
	speeds *fault.Log // of an Orbit's looking
}

func (*cameras) Query() entity.Query {
	return entity.Query{AnyOf: entity.Types(Camera{}, Orbit{}, Follow{})}
}

func (s *cameras) OnInitialize() (err error) {
	s.sent.Take(&renderer.Camera{})
	s.faults, s.speeds = fault.NewLog(s.World()), fault.NewLog(s.World())
	if s.captor.menu, err = modal.SignOf(s.World()); err != nil {
		return err
	}
	s.walls, err = sight.PostOf(s.World())
	return err
}

func (s *cameras) OnEntityAdded(e entity.Entity) { s.ages.join(e) }

// OnEntityRemoved lets go at once, so that the next scene may set the renderer's
// camera as it enters.
func (s *cameras) OnEntityRemoved(e entity.Entity) {
	s.faults.Forget(e)
	s.ages.leave(e)
	if s.Entities().Len() == 0 {
		s.send(entity.Entity{}, renderer.Camera{})
	}
}

func (s *cameras) OnUpdate(dt float64) {
	if s.still.now() {
		dt = 0 // The view does not turn by itself.
	}
	s.dt = dt
	e, _ := s.current(math.MaxInt64)
	w, orbit := s.World(), entity.Get[Orbit](e)
	looking := orbit != nil && !orbit.Locked && !w.Paused()
	if looking && s.speeds.Note(e, orbit.checkLook()) {
		orbit.look(s.Input(), dt)
	}
	if orbit != nil {
		orbit.steer(s.Input(), dt)
	}
	if !w.Repeating() && !s.still.now() {
		s.captor.follow(w, s.Input(), looking && orbit.MouseLook != 0)
	}
	s.speeds.Report("render.camera", "camera")
}

// OnRender sends the view in a simulated frame too, since a game may ask the renderer for a ray at any time.
func (s *cameras) OnRender(float64) {
	s.poses.Begin()
	s.ages.count.Rendered = s.ages.count.Last
	e, camera := s.current(math.MaxInt64)
	s.send(e, s.view(e, camera, afterMoving))
}

// rewound sends the view of the frame gone to.
func (s *cameras) rewound() {
	s.poses.Begin()
	e, camera := s.current(s.ages.count.Rendered)
	s.send(e, s.view(e, camera, asDrawn))
}

func (s *cameras) send(e entity.Entity, view renderer.Camera) {
	if shadow.Update(&s.sent, &view) || e != s.owner {
		s.owner = e
		s.faults.Note(e, s.Renderer().SetCamera(view))
		s.faults.Report("render.camera", "camera")
	}
}

// current returns the camera that counts among those up to a birth, or zero values.
func (s *cameras) current(latest int64) (best entity.Entity, camera Camera) {
	for e := range s.Entities().All() {
		if s.ages.birth(e) > latest {
			continue
		}
		var c Camera
		if own := entity.Get[Camera](e); own != nil {
			c = *own
		}
		if !best.Alive() || s.ages.outranks(e, c.Priority, best, camera.Priority) {
			best, camera = e, c
		}
	}
	return best, camera
}

// viewing is a way to work out a view.
type viewing uint8

const (
	asDrawn     viewing = iota // as it is drawn
	afterMoving                // likewise, once an Orbit or a Follow has gone after its target
	asItStands                 // with no interpolation
)

// view returns what e sees.
func (s *cameras) view(e entity.Entity, c Camera, how viewing) renderer.Camera {
	view := renderer.Camera{
		Position: c.Position, Target: c.Target, Up: c.Up,
		Projection: c.Projection, FieldOfView: c.FieldOfView, Height: c.Height, Near: c.Near, Far: c.Far,
	}
	switch orbit, follow := entity.Get[Orbit](e), entity.Get[Follow](e); {
	case s.models.aim(e, &view):
	case orbit != nil:
		if how == afterMoving {
			orbit.move(s)
		}
		limited := *orbit
		if how == asItStands {
			limited.limit()
		}
		limited.aim(&view)
		return s.clearOfWalls(e, orbit.Target, view, how)
	case follow != nil:
		if how == afterMoving {
			follow.move(s)
		}
		follow.aim(&view)
		return s.clearOfWalls(e, follow.Target, view, how)
	case entity.Has[transform.Transform](e) || e.Parent().Alive():
		m := *s.poses.Matrix(e)
		if how == asItStands {
			m = transform.WorldMatrix(e)
		}
		if c.Target == c.Position {
			c.Target = c.Position.Add(forward)
		}
		view.Position, view.Target, view.Up = point(&m, c.Position), point(&m, c.Target), direction(&m, cmp.Or(c.Up, up))
	}
	return view
}

func (s *cameras) clearOfWalls(e entity.Entity, target entity.ID, view renderer.Camera, how viewing) renderer.Camera {
	guard := s.walls.Guard
	if guard == nil {
		return view
	}
	if how == afterMoving {
		guard.Watch(e, s.World().Entity(target), view, s.dt)
	}
	return guard.Amend(e, view)
}
