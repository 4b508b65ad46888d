package rewind

import (
	"errors"
	"reflect"
	"slices"

	"github.com/orrery-ecs/orrery/internal/core/bridge"
	"github.com/orrery-ecs/orrery/internal/core/memento"
	"github.com/orrery-ecs/orrery/internal/store"
	"github.com/orrery-ecs/orrery/world"
)

// Option leaves something out of a checksum or a diff, such as what differs between two players' machines.
type Option struct {
	values, entities reflect.Type
	kept             []string
	input            bool
}

// Without leaves out the component, relation or private state of type T: its values, and who has it.
func Without[T any]() Option { return Option{values: reflect.TypeFor[T]()} }

// WithoutEntities leaves out the entities that have the component T, such as sparks. The IDs of the
// others still count, so spawning these must not shift them.
func WithoutEntities[T any]() Option { return Option{entities: reflect.TypeFor[T]()} }

// WithoutKept leaves out the state that was given to save.Keep or save.KeepFunc under these names.
func WithoutKept(names ...string) Option { return Option{kept: slices.Clone(names)} }

// WithoutInput leaves out the state of the keys, the cursor, the pads and the touch screen.
func WithoutInput() Option { return Option{input: true} }

type options []Option

func (list options) hasKept(name string) bool {
	return slices.ContainsFunc(list, func(o Option) bool { return slices.Contains(o.kept, name) })
}

func (list options) hasEntities() bool {
	return slices.ContainsFunc(list, func(o Option) bool { return o.entities != nil })
}

func (list options) hasInput() bool {
	return slices.ContainsFunc(list, func(o Option) bool { return o.input })
}

// Checksum returns a hash of what a snapshot of w would hold, but for what the options leave out.
// Equal worlds have equal checksums in any process that runs the same build: no address, padding or
// order of a map goes into it. Of data that a snapshot shares and does not copy, it covers only
// whether that is there. It allocates nothing once warm.
//
// It fails if it is called from a system, hook or listener. There, use [Between] or [History.Checksum].
func Checksum(w *world.World, opts ...Option) (uint64, error) {
	const op = "Checksum"
	m := machineOf(w)
	switch atRest, err := m.rest(op); {
	case err != nil:
		return 0, failed(op, err)
	case !atRest:
		return 0, failed(op, errors.New("it was called from a system, hook or listener; call it inside rewind.Between, or use History.Checksum"))
	}
	if err := m.gather(opts); err != nil {
		return 0, failed(op, err)
	}
	return m.checksum(opts), nil
}

// summer is the scratch memory of a world's checksums.
type summer struct {
	digest   memento.Digest
	digester store.Digester
	moment   bridge.Moment
	buf      []byte
	without  options
	local    func(reflect.Type) bool // isLocal, bound once
}

func (s *summer) leavesOut(t reflect.Type) bool {
	return slices.ContainsFunc(s.without, func(o Option) bool { return o.values == t })
}

func (s *summer) isLocal(t reflect.Type) bool {
	return slices.ContainsFunc(s.without, func(o Option) bool { return o.entities == t })
}

// checksum needs the kept state to have been gathered.
func (m *machine) checksum(without options) uint64 {
	s, d := &m.summer, &m.summer.digest
	defer d.Reset()
	if s.without = append(s.without[:0], without...); s.moment == nil {
		s.moment, s.local = m.inside.NewMoment(), s.isLocal
	}
	if s.digester.Local = nil; without.hasEntities() {
		s.digester.Local = s.local
	}
	s.addMoment()
	s.digester.Add(d, m.store, s.leavesOut)
	for _, k := range m.kept.byName {
		if k.needed && !k.NotCompared && !without.hasKept(k.Name) {
			d.String(k.Name)
			k.plan.Digest(d, k.live.UnsafePointer())
		}
	}
	return d.Sum()
}

func (s *summer) addMoment() {
	s.moment.Take()
	for part := range bridge.Parts {
		if part != bridge.Input || !s.without.hasInput() {
			s.buf = s.moment.Append(s.buf[:0], part)
			s.digest.Uint64(uint64(len(s.buf)))
			s.digest.Bytes(s.buf)
		}
	}
	for i := range s.moment.Posts() {
		payload := s.moment.Payload(i)
		memento.PlanOf(payload.Type(), memento.AsPrefab).Digest(&s.digest, payload.Addr().UnsafePointer())
	}
}
