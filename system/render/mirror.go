package render

import (
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/core/shadow"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/internal/pose"
)

// mirror is a system that keeps one handle H in the renderer for each component C,
// whose whole state is the spec S.
type mirror[C any, S comparable, H ~uint64] struct {
	system.Base
	kind    string
	poses   *pose.Cache
	spec    func(entity.Entity, *C) S
	create  func(S) (H, error)
	set     func(H, S) error
	dispose func(H)

	sent   *entity.Private[mirrored[S, H]]
	faults faults
}

type mirrored[S, H any] struct {
	handle H
	spec   shadow.Of[S] // the last one tried
}

func (*mirror[C, S, H]) Query() entity.Query {
	return entity.Query{Required: []entity.Type{entity.TypeOf[C]()}}
}

func (s *mirror[C, S, H]) OnInitialize() error {
	s.sent, s.faults = entity.NewPrivate[mirrored[S, H]](s.World().Store()), newFaults(s.World())
	return nil
}

func (s *mirror[C, S, H]) OnEntityRemoved(e entity.Entity) {
	if sent := s.sent.Get(e); sent != nil && sent.handle != 0 {
		s.dispose(sent.handle)
	}
	s.sent.Remove(e)
	s.faults.forget(e)
}

func (s *mirror[C, S, H]) OnRender(float64) {
	s.poses.Begin()
	for e, component := range entity.Each[C](s.Entities()) {
		spec, sent := s.spec(e, component), s.sent.Ensure(e)
		if !shadow.Update(&sent.spec, &spec) {
			continue
		}
		var err error
		if sent.handle == 0 {
			sent.handle, err = s.create(spec)
		} else {
			err = s.set(sent.handle, spec)
		}
		s.faults.note(e, err)
	}
	s.faults.report(s.World(), s.kind)
}
