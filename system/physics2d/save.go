package physics2d

import (
	"encoding/binary"
	"errors"
	"maps"
	"slices"

	"github.com/orrery-ecs/orrery/entity"
)

// memory carries the gravity and the touching pairs through a save, in that order and
// in little-endian. A load replaces it with one that has them and no space.
type memory struct {
	space    *Space
	gravity  [2]float64
	touching []savedPair
}

// savedPair is part of the format of a save, which holds it raw. It is frozen, and
// holds no live type.
type savedPair struct {
	A, B             uint64
	SensorA, SensorB bool
}

func (m *memory) MarshalBinary() ([]byte, error) {
	gravity, touching := m.gravity, m.touching
	if s := m.space; s != nil {
		s.catchUp()
		gravity, touching = s.gravity, nil
		for _, key := range slices.SortedFunc(maps.Keys(s.pairs), pairKey.compare) {
			touching = append(touching, savedPair{uint64(key.A), uint64(key.B), key.SensorA, key.SensorB})
		}
	}
	data, err := binary.Append(nil, binary.LittleEndian, gravity)
	if err != nil {
		return nil, err
	}
	return binary.Append(data, binary.LittleEndian, touching)
}

func (m *memory) UnmarshalBinary(data []byte) error {
	*m = memory{}
	n, err := binary.Decode(data, binary.LittleEndian, &m.gravity)
	size := binary.Size(savedPair{})
	if err != nil || (len(data)-n)%size != 0 {
		return errors.New("the list of contacts is cut short")
	}
	m.touching = make([]savedPair, (len(data)-n)/size)
	_, err = binary.Decode(data[n:], binary.LittleEndian, m.touching)
	return errors.Join(err, checkVector("the gravity", m.gravity))
}

// catchUp takes up a save that has been loaded. It starts a new engine, so that what
// follows depends on the save alone.
func (s *Space) catchUp() {
	if s.memory.space != nil && !s.replaced {
		return
	}
	s.restart()
	clear(s.pairs)
	s.touching = nil
	if s.memory.space == nil {
		s.gravity = s.memory.gravity
	}
	for _, p := range s.memory.touching {
		s.addPair(pairKey{A: entity.ID(p.A), B: entity.ID(p.B), SensorA: p.SensorA, SensorB: p.SensorB})
	}
	s.memory, s.replaced = memory{space: s}, false
}
