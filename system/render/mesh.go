package render

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/internal/fault"
	"github.com/orrery-ecs/orrery/system/internal/pose"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

// Mesh is the component that makes an entity visible. It has the fields of
// [renderer.MeshSpec], and the zero Mesh is a grey unit box. It is drawn where the
// entity's Transform puts it; without one, at its parent or the origin.
//
// After editing the vertices that Geometry points at, call the renderer's
// UpdateGeometry. A mesh that never changes costs less with [transform.Static].
type Mesh renderer.MeshSpec

type meshes struct {
	system.Base
	poses      *pose.Cache
	finishes   *finishes
	drawn      *transform.Interpolator
	renderer   renderer.Meshes
	meshes     *entity.Column[Mesh]
	transforms *entity.Column[transform.Transform]
	smoothed   *entity.Column[transform.Interpolated]
	markers    *markers
	anyMarked  bool // in this frame
	roster     roster
	owners     owners

	sent     *entity.Private[sentMesh]
	matrices *entity.Private[mgl64.Mat4] // what was sent for meshes that have a parent
	specs    specPool
	// edits counts the frames in which some finish was edited. caughtUp is what it was when a
	// static mesh last had its finish sent.
	edits    uint64
	caughtUp *entity.Private[uint64]
	// newcomers have joined since the last frame and may be blended, oldest first.
	// The first created of them have had their turn.
	newcomers []entity.Entity
	created   int

	due    backlog[dueMesh]
	spent  spent[renderer.MeshHandle]
	unseen unseen
	behind bool // sending has been put off since the last real frame

	specFaults, poseFaults *fault.Log
}

// sentMesh is what the renderer has of one entity. Every frame reads all of them,
// so it is kept small.
type sentMesh struct {
	handle  renderer.MeshHandle
	spec    specRef // the last one tried
	refused bool    // whether the renderer has another spec than that
	placed  placement
	marks   pose.Marks
	parent  entity.ID // kept here, since asking the store takes a fifth of a frame
	above   uint64    // the stamp of its parent's pose
	local   transform.Transform
}

func newMeshes(w *world.World, at *pose.Cache, drawn *transform.Interpolator, watched *finishes) *meshes {
	marked := newMarkers(w.Store(), drawn)
	at.HandDown(marked.handedDown)
	return &meshes{poses: at, markers: marked, drawn: drawn, finishes: watched, specs: specPool{finishes: watched}}
}

func (*meshes) Query() entity.Query { return entity.Query{Required: entity.Types(Mesh{})} }

func (s *meshes) OnInitialize() error {
	s.renderer = s.Renderer()
	s.roster.start(&s.Base, s.poses, entity.WatchRewrites[Mesh])
	s.World().Store().WatchParents(s.noteParent)
	s.meshes = entity.ColumnOf[Mesh](s.World().Store())
	s.transforms = entity.ColumnOf[transform.Transform](s.World().Store())
	s.smoothed = entity.ColumnOf[transform.Interpolated](s.World().Store())
	s.sent = entity.NewPrivate[sentMesh](s.World().Store()).Transient()
	s.matrices = entity.NewPrivate[mgl64.Mat4](s.World().Store()).Transient()
	s.caughtUp = entity.NewPrivate[uint64](s.World().Store()).Transient()
	s.specFaults, s.poseFaults = fault.NewLog(s.World()), fault.NewLog(s.World())
	s.due = newBacklog[dueMesh](s.World().Store(), s.Entities())
	s.spent = spent[renderer.MeshHandle]{world: s.World(), dispose: s.renderer.DisposeMesh}
	return s.unseen.start(&s.Base, MeshSystem)
}

func (s *meshes) OnShutdown() { s.spent.flush() }

func (s *meshes) noteParent(e entity.Entity) {
	if sent := s.sent.Get(e); sent != nil {
		sent.parent = e.Parent().ID()
	}
}

// admit returns the state of a mesh that has had none.
func (s *meshes) admit(e entity.Entity) *sentMesh {
	sent := s.sent.Ensure(e)
	sent.parent = e.Parent().ID()
	return sent
}

func (s *meshes) OnEntityAdded(e entity.Entity) {
	s.roster.wake(e)
	s.unseen.add(e)
	if m := s.meshes.Get(e); m != nil && m.mayCover() {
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
			sent := s.admit(older)
			sent.marks = s.poses.Marks(older) & hiddenMark
			s.sendSpec(older, s.meshes.Get(older), sent)
		}
	}
}

func (s *meshes) OnEntityRemoved(e entity.Entity) {
	s.dropDue(e)
	sent := s.sent.Get(e)
	if sent == nil {
		return
	}
	if sent.handle != 0 {
		s.spent.add(sent.handle)
		s.owners.remove(sent.handle)
	}
	s.specs.release(sent.spec)
	s.sent.Remove(e)
	s.specFaults.Forget(e)
	s.poseFaults.Forget(e)
}

// begin starts a pass over the meshes.
func (s *meshes) begin() {
	s.poses.Begin()
	s.anyMarked, s.markers.anyStatic = s.roster.anyMarked(), s.roster.waker.Marked.Len() > 0
}

func (s *meshes) OnRender(float64) {
	s.unseen.clear()
	if s.begin(); s.World().Simulating() {
		s.putOff()
		return
	}
	s.resume()
	if s.finishes.anyEdited() {
		s.edits++
	}
	if s.roster.begin() {
		s.roster.visit(func(e entity.Entity) bool { return s.update(e, s.meshes.Get(e))&staticMark != 0 && atRest(s.poses, e) })
	} else {
		for e, mesh := range entity.Each[Mesh](s.Entities()) {
			s.update(e, mesh)
		}
	}
	if s.finishes.anyEdited() {
		s.refinishEdited()
	}
	s.newcomers, s.created = s.newcomers[:0], 0
	s.specFaults.Report("render.mesh", "mesh")
	s.poseFaults.Report("render.transform", "transform")
}

// update sends what has changed of one mesh, and returns its markers' marks and those handed down to it.
func (s *meshes) update(e entity.Entity, mesh *Mesh) (marks pose.Marks) {
	sent := s.sent.Get(e) // unlike Ensure, it inlines
	if sent == nil {
		if sent = s.admit(e); mesh.mayCover() {
			s.createOlder(e)
		}
	}
	var above uint64
	if sent.parent != 0 {
		handed := s.poses.Above(e, sent.parent)
		above, marks = handed.Stamp, handed.Marks
	}
	if s.anyMarked {
		marks |= s.markers.of(e)
	}
	if marks|sent.marks != 0 {
		s.mark(e, mesh, sent, marks)
	}
	if sent.spec == 0 || s.specs.get(sent.spec).Differs(mesh) {
		s.sendSpec(e, mesh, sent)
	}
	if sent.handle == 0 {
		return marks
	}
	t := s.transforms.Get(e)
	if t == nil || s.smoothed.Get(e) != nil {
		drawn := s.drawn.Local(e)
		t = &drawn
	}
	switch last := &sent.local; {
	case sent.placed == unplaced || above != sent.above || t.Rotation != last.Rotation || t.Scale != last.Scale:
		s.place(e, t, s.poses.Above(e, sent.parent), sent)
	case t.Position == last.Position:
	case above == 0 && finite(t.Position[0]+t.Position[1]+t.Position[2]):
		last.Position = t.Position
		s.renderer.SetMeshPosition(sent.handle, t.Position)
	default:
		s.place(e, t, s.poses.Above(e, sent.parent), sent)
	}
	return marks
}

// owner returns the entity that has the handle.
func (s *meshes) owner(h renderer.MeshHandle) entity.Entity {
	if s.owners == nil {
		s.owners = make(owners, s.Entities().Len())
		for e := range s.Entities().All() {
			if sent := s.sent.Get(e); sent != nil {
				s.owners.add(sent.handle, e)
			}
		}
	}
	return s.owners[h]
}
