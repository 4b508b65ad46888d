package render

import (
	"cmp"
	"slices"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/core/shadow"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/internal/fault"
	"github.com/orrery-ecs/orrery/system/internal/pose"
	"github.com/orrery-ecs/orrery/world"
)

// mirror is a system that keeps one handle H in the renderer for each component C,
// whose whole state is the spec S. A renderer orders those of one layer by when it
// created them, so a mirror keeps that order the same as the components' ages.
type mirror[C any, S comparable, H ~uint64] struct {
	system.Base
	kind    string
	poses   *pose.Cache
	ages    *ages
	spec    func(entity.Entity, *C) S
	layer   func(*S) int
	create  func(S) (H, error)
	set     func(H, S) error
	dispose func(H)
	// withoutFiles, if not nil, returns what to show in place of a spec that is refused, and
	// whether that had any files.
	withoutFiles func(S) (S, bool)
	// unordered is how many there can be before their order shows.
	unordered int

	sent   *entity.Private[mirrored[S, H]]
	faults *fault.Log
	code   string // of the faults
	spent  spent[H]

	queue    []queued[S, H]
	created  uint64 // the number of handles ever
	youngest int64  // the latest birth that has had a handle
	// late says that some handle was created after that of a younger component, and
	// unchecked that this may have come to show.
	late, unchecked bool
}

type mirrored[S, H any] struct {
	handle  H
	created uint64       // when, by the mirror's count
	tried   shadow.Of[S] // the last spec
	shown   S            // the last one that the renderer took
}

type queued[S, H any] struct {
	entity entity.Entity
	birth  int64
	layer  int
	sent   *mirrored[S, H]
}

func (*mirror[C, S, H]) Query() entity.Query {
	return entity.Query{Required: []entity.Type{entity.TypeOf[C]()}}
}

func (s *mirror[C, S, H]) OnInitialize() error {
	s.code = "render." + s.kind
	s.sent, s.faults = entity.NewPrivate[mirrored[S, H]](s.World().Store()).Transient(), fault.NewLog(s.World())
	s.spent = spent[H]{world: s.World(), dispose: s.dispose}
	world.Rewound.On(s.Events(), func(uint64) { s.late, s.unchecked = true, true }) // A survivor may have another age.
	return nil
}

func (s *mirror[C, S, H]) OnShutdown() { s.spent.flush() }

func (s *mirror[C, S, H]) OnEntityAdded(e entity.Entity) { s.ages.join(e) }

func (s *mirror[C, S, H]) OnEntityRemoved(e entity.Entity) {
	if sent := s.sent.Get(e); sent != nil && sent.handle != 0 {
		s.spent.add(sent.handle)
	}
	s.sent.Remove(e)
	s.faults.Forget(e)
	s.ages.leave(e)
}

func (s *mirror[C, S, H]) OnRender(float64) {
	if s.World().Simulating() {
		return
	}
	s.spent.flush()
	s.poses.Begin()
	s.queue = s.queue[:0]
	for e, component := range entity.Each[C](s.Entities()) {
		spec, sent := s.spec(e, component), s.sent.Ensure(e)
		switch {
		case !shadow.Update(&sent.tried, &spec):
		case sent.handle == 0:
			s.queue = append(s.queue, queued[S, H]{entity: e, birth: s.ages.birth(e), sent: sent})
		default:
			s.change(e, sent, spec)
		}
	}
	s.createQueued()
	if s.unchecked && s.Entities().Len() > s.unordered {
		s.restack()
	}
	s.faults.Report(s.code, s.kind)
}

func (s *mirror[C, S, H]) change(e entity.Entity, sent *mirrored[S, H], spec S) {
	if !s.faults.Note(e, s.set(sent.handle, spec)) {
		var differs bool
		if spec, differs = s.standIn(spec); !differs || s.set(sent.handle, spec) != nil {
			return
		}
	}
	s.unchecked = s.unchecked || s.late && s.layer(sent.tried.Value()) != s.layer(&sent.shown)
	sent.shown = spec
}

func (s *mirror[C, S, H]) standIn(refused S) (spec S, differs bool) {
	if s.withoutFiles == nil {
		return refused, false
	}
	return s.withoutFiles(refused)
}

func (s *mirror[C, S, H]) sortQueue() {
	slices.SortFunc(s.queue, func(a, b queued[S, H]) int {
		return cmp.Or(cmp.Compare(a.layer, b.layer), cmp.Compare(a.birth, b.birth))
	})
}

func (s *mirror[C, S, H]) createQueued() {
	s.sortQueue()
	for _, next := range s.queue {
		if !s.faults.Note(next.entity, s.show(next.sent, *next.sent.tried.Value())) {
			if spec, differs := s.standIn(*next.sent.tried.Value()); !differs || s.show(next.sent, spec) != nil {
				continue
			}
		}
		if next.birth < s.youngest {
			s.late, s.unchecked = true, true
		}
		s.youngest = max(s.youngest, next.birth)
	}
}

func (s *mirror[C, S, H]) show(sent *mirrored[S, H], spec S) (err error) {
	s.created++
	sent.shown, sent.created = spec, s.created
	sent.handle, err = s.create(spec)
	return err
}

// restack creates again each handle that is below that of an older component of its layer.
func (s *mirror[C, S, H]) restack() {
	s.queue, s.unchecked = s.queue[:0], false
	for e := range s.Entities().All() {
		if sent := s.sent.Get(e); sent != nil && sent.handle != 0 {
			s.queue = append(s.queue, queued[S, H]{e, s.ages.birth(e), s.layer(&sent.shown), sent})
		}
	}
	s.sortQueue()
	for i := 1; i < len(s.queue); i++ {
		older, newer := &s.queue[i-1], &s.queue[i]
		if older.layer != newer.layer || older.sent.created < newer.sent.created {
			continue
		}
		s.dispose(newer.sent.handle)
		if err := s.show(newer.sent, newer.sent.shown); err != nil {
			s.faults.Note(newer.entity, err)
		}
	}
}
