package render

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/core/shadow"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/internal/pose"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

// Mesh is the component that makes an entity visible. It has the fields of
// [renderer.MeshSpec], and the zero Mesh is a grey unit box. It is drawn where the
// entity's Transform puts it; without one, at its parent or the origin.
//
// After editing the vertices that Geometry points at, call the renderer's
// UpdateGeometry.
type Mesh renderer.MeshSpec

type meshes struct {
	system.Base
	poses      *pose.Cache
	finishes   *finishes
	drawn      *transform.Interpolator
	renderer   renderer.Meshes
	transforms *entity.Column[transform.Transform]
	smoothed   *entity.Column[transform.Interpolated]

	sent     *entity.Private[sentMesh]
	matrices *entity.Private[shadow.Of[mgl64.Mat4]] // what was sent for meshes that have a parent
	specs    specPool
	// newcomers have joined since the last frame and may be blended, oldest first.
	// The first created of them have had their turn.
	newcomers []entity.Entity
	created   int

	specFaults, poseFaults faults
}

// sentMesh is what the renderer has of one entity. Every frame reads all of them,
// so it is kept small.
type sentMesh struct {
	handle  renderer.MeshHandle
	spec    specRef // the last one tried
	refused bool    // whether the renderer has another spec than that
	placed  placement
	local   shadow.Of[transform.Transform]
}

func newMeshes(_ *world.World, at *pose.Cache, drawn *transform.Interpolator, watched *finishes) *meshes {
	return &meshes{poses: at, drawn: drawn, finishes: watched, specs: specPool{finishes: watched}}
}

func (*meshes) Query() entity.Query { return entity.Query{Required: entity.Types(Mesh{})} }

func (s *meshes) OnInitialize() error {
	s.renderer = s.Renderer()
	s.transforms = entity.ColumnOf[transform.Transform](s.World().Store())
	s.smoothed = entity.ColumnOf[transform.Interpolated](s.World().Store())
	s.sent = entity.NewPrivate[sentMesh](s.World().Store())
	s.matrices = entity.NewPrivate[shadow.Of[mgl64.Mat4]](s.World().Store())
	s.specFaults, s.poseFaults = newFaults(s.World()), newFaults(s.World())
	return nil
}

func (s *meshes) OnEntityAdded(e entity.Entity) {
	if m := entity.Get[Mesh](e); m != nil && m.mayCover() {
		s.newcomers = append(s.newcomers, e)
	}
}

// mayCover reports whether m may be blended over others, so that its age shows.
func (m *Mesh) mayCover() bool {
	textured := m.Material.Texture != "" || m.Material.Picture != nil
	colored := m.Geometry != nil && len(m.Geometry.Colors) > 0
	return !m.Material.Additive && (m.Material.Transparency > 0 || textured || colored)
}

// createOlder creates the newcomers before e. A renderer stacks the blended meshes of one
// plane as it created them, and a loop goes by slot.
func (s *meshes) createOlder(e entity.Entity) {
	for s.created < len(s.newcomers) {
		older := s.newcomers[s.created]
		if s.created++; older == e {
			return
		}
		if s.Entities().Has(older) && s.sent.Get(older) == nil {
			s.sendSpec(older, entity.Get[Mesh](older), s.sent.Ensure(older))
		}
	}
}

func (s *meshes) OnEntityRemoved(e entity.Entity) {
	sent := s.sent.Get(e)
	if sent == nil {
		return
	}
	if sent.handle != 0 {
		s.renderer.DisposeMesh(sent.handle)
	}
	s.specs.release(sent.spec)
	s.sent.Remove(e)
	s.specFaults.forget(e)
	s.poseFaults.forget(e)
}

func (s *meshes) OnRender(float64) {
	s.poses.Begin()
	for e, mesh := range entity.Each[Mesh](s.Entities()) {
		sent := s.sent.Get(e) // unlike Ensure, it inlines
		if sent == nil {
			if sent = s.sent.Ensure(e); mesh.mayCover() {
				s.createOlder(e)
			}
		}
		if sent.spec == 0 || s.specs.get(sent.spec).Differs(mesh) {
			s.sendSpec(e, mesh, sent)
		}
		switch t := s.transforms.Get(e); {
		case sent.handle == 0:
		case e.Parent() != entity.Entity{}:
			s.placeChild(e, sent)
		case t != nil && s.smoothed.Get(e) == nil:
			s.placeRoot(e, t, sent)
		default:
			drawn := s.drawn.Local(e)
			s.placeRoot(e, &drawn, sent)
		}
	}
	if s.finishes.anyEdited() {
		s.refinish()
	}
	s.newcomers, s.created = s.newcomers[:0], 0
	s.specFaults.report(s.World(), "mesh")
	s.poseFaults.report(s.World(), "transform")
}

func (s *meshes) sendSpec(e entity.Entity, mesh *Mesh, sent *sentMesh) {
	if sent.spec == 0 || *mesh != *s.specs.get(sent.spec).Value() {
		sent.refused = !s.specFaults.note(e, s.send(renderer.MeshSpec(*mesh), sent))
	}
	old := sent.spec
	sent.spec = s.specs.hold(mesh) // first, so that what both point at stays watched
	s.specs.release(old)
}

// refinish sends again the meshes whose materials point at something that has been edited.
func (s *meshes) refinish() {
	for e, mesh := range entity.Each[Mesh](s.Entities()) {
		sent := s.sent.Get(e)
		switch {
		case sent == nil || !mesh.hasFinish() || !s.finishes.edited(&mesh.Material):
		case sent.refused:
			sent.refused = !s.specFaults.note(e, s.send(renderer.MeshSpec(*mesh), sent))
		default:
			sent.refused = !s.specFaults.note(e, s.renderer.SetMeshMaterial(sent.handle, mesh.Material))
		}
	}
}

// send makes the smallest call that brings the renderer up to date.
func (s *meshes) send(spec renderer.MeshSpec, sent *sentMesh) (err error) {
	if sent.handle == 0 {
		sent.handle, err = s.renderer.CreateMesh(spec)
		return err
	}
	old := renderer.MeshSpec(*s.specs.get(sent.spec).Value())
	repainted, toggled := old, old
	repainted.Material, toggled.Hidden = spec.Material, spec.Hidden
	switch {
	case !sent.refused && spec == toggled:
		s.renderer.SetMeshVisible(sent.handle, !spec.Hidden)
		return nil
	case !sent.refused && spec == repainted:
		return s.renderer.SetMeshMaterial(sent.handle, spec.Material)
	default:
		return s.renderer.SetMesh(sent.handle, spec)
	}
}

// owner returns the entity that has the handle. Like picking, it takes linear time.
func (s *meshes) owner(h renderer.MeshHandle) entity.Entity {
	for e := range s.Entities().All() {
		if sent := s.sent.Get(e); sent != nil && sent.handle == h {
			return e
		}
	}
	return entity.Entity{}
}
