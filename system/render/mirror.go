package render

import (
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/core/sidetable"
	"github.com/orrery-ecs/orrery/system"
)

// mirror is a system that keeps one handle H in the renderer for each component C,
// whose whole state is the spec S.
type mirror[C any, S comparable, H ~uint64] struct {
	system.Base
	kind    string
	poses   *poses
	spec    func(entity.Entity, *C) S
	create  func(S) (H, error)
	set     func(H, S) error
	dispose func(H)

	sent   sidetable.Table[mirrored[S, H]]
	faults faults
}

type mirrored[S, H any] struct {
	tried  bool
	handle H
	spec   S
}

func (*mirror[C, S, H]) Query() entity.Query {
	return entity.Query{Required: []entity.Type{entity.TypeOf[C]()}}
}

func (s *mirror[C, S, H]) OnEntityRemoved(e entity.Entity) {
	if h := s.sent.At(e).handle; h != 0 {
		s.dispose(h)
	}
	s.sent.Clear(e)
	s.faults.forget(e)
}

func (s *mirror[C, S, H]) OnRender(float64) {
	s.poses.begin()
	for e, component := range entity.Each[C](s.Entities()) {
		spec, sent := s.spec(e, component), s.sent.At(e)
		if sent.tried && same(&spec, &sent.spec) {
			continue
		}
		sent.tried, sent.spec = true, spec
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
