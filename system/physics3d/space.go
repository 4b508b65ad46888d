package physics3d

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/internal/fault"
	"github.com/orrery-ecs/orrery/system/physics3d/internal/broad"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

// Space is the service that finds colliders. Fetch it with world.Service[*physics3d.Space](w).
// It belongs to the world's goroutine, so not to Set.Parallel. Points and vectors are the world's.
//
// Its methods see the components as they stand, also those of an entity that has just been
// spawned or moved. For that, each looks over the colliders that are not [transform.Static];
// see [Space.Batch].
type Space struct {
	world  *world.World
	system *stepper
	memory memory
	// walk moves the characters in a step, after a sync. dragged says that one had children.
	walk    func(dt float64)
	dragged bool
	dashes  []dash // of the step under way

	transforms *entity.Column[transform.Transform]
	colliders  *entity.Column[Collider]
	faults     *fault.Log
	roster
	meshes meshes
	lines  debugLines
	thrift thrift

	index broad.Index
	// extent is no less than any coordinate of a part's middle.
	extent float64
	// sensors counts those in the index, and stillSensors those of them that are asleep.
	sensors, stillSensors int
	// batches is how many calls of Batch are running.
	batches int
	// announcements counts the times that events were emitted.
	announcements uint64

	// Scratch lists.
	ids         []int32
	found       []*part
	overlapping []overlapKey
	changes     []overlapKey
	neighbourhood
}

func newSpace(w *world.World, set settings) *Space {
	s := &Space{
		world: w, memory: memory{gravity: set.gravity, overlaps: []overlapKey{}}, faults: fault.NewLog(w),
		transforms: entity.ColumnOf[transform.Transform](w.Store()), colliders: entity.ColumnOf[Collider](w.Store()),
	}
	s.system, s.lines.space = &stepper{space: s}, s
	return s
}

// Gravity returns the acceleration of a character in free fall.
func (s *Space) Gravity() mgl64.Vec3 { return s.memory.gravity }

// SetGravity sets the gravity from the next step on. Saves and snapshots keep it.
func (s *Space) SetGravity(gravity mgl64.Vec3) {
	if s.accepts("SetGravity", checkVector("the gravity", gravity)) {
		s.memory.gravity = gravity
	}
}

// Batch runs fn, in which queries are much cheaper. A query first looks over all colliders
// that are not static for changes; Batch does so once. So its queries do not find what fn itself
// spawns, moves or edits, though they never return what it has destroyed.
func (s *Space) Batch(fn func()) {
	s.refresh("Batch")
	s.batches++
	defer func() { s.batches-- }()
	fn()
}

// refresh starts a call of the game's.
func (s *Space) refresh(call string) {
	if s.world.Store().CheckSerial(call); s.batches == 0 {
		s.sync()
		s.thrift.queries++
		s.reportFaults()
	}
}

func (s *Space) reportFaults() { s.faults.Report("physics3d.collider", "collider") }

// accepts reports err, if there is one, as a bad argument of a call.
func (s *Space) accepts(call string, err error) bool {
	if err != nil {
		s.system.Report(world.LevelError, "physics3d.argument", "%s: %w", call, err)
	}
	return err == nil
}

func (s *Space) step(dt float64) {
	s.sync()
	s.settleFresh()
	s.dragged, s.dashes = false, s.dashes[:0]
	if s.walk(dt); s.dragged {
		s.sync()
	}
	s.ids = s.index.Tick(s.ids[:0])
	for _, id := range s.ids {
		s.rest(s.parts[id])
	}
	s.meshes.sweep()
	s.announce(s.findOverlaps())
	s.reportFaults()
	s.adviseThrift()
}
