package physics2d

import (
	"encoding/binary"
	"errors"
	"slices"

	"github.com/orrery-ecs/orrery/entity"
)

// memory is the gravity and the touching pairs, for saves and snapshots. A save has them
// in that order, in little-endian. Keep the fields unexported, or it would go by those
// and not by the methods.
type memory struct {
	gravity [2]float64
	// touching is in the order of the IDs. It is never nil, since a checksum could tell.
	touching []savedPair
	// loaded is set by a load, until catchUp has taken that up.
	loaded bool `orrery:"transient"`
}

// savedPair is part of the format of a save, which holds it raw. It is frozen, and
// holds no live type.
type savedPair struct {
	A, B             uint64
	SensorA, SensorB bool
}

func (p savedPair) key() pairKey {
	return pairKey{entity.ID(p.A), entity.ID(p.B), p.SensorA, p.SensorB}
}

func (k pairKey) saved() savedPair { return savedPair{uint64(k.A), uint64(k.B), k.SensorA, k.SensorB} }

func (m *memory) MarshalBinary() ([]byte, error) {
	data, err := binary.Append(nil, binary.LittleEndian, m.gravity)
	if err != nil {
		return nil, err
	}
	return binary.Append(data, binary.LittleEndian, m.touching)
}

func (m *memory) UnmarshalBinary(data []byte) error {
	*m = memory{loaded: true}
	n, err := binary.Decode(data, binary.LittleEndian, &m.gravity)
	size := binary.Size(savedPair{})
	if err != nil || (len(data)-n)%size != 0 {
		return errors.New("the list of contacts is cut short")
	}
	m.touching = make([]savedPair, (len(data)-n)/size)
	_, err = binary.Decode(data[n:], binary.LittleEndian, m.touching)
	slices.SortFunc(m.touching, func(a, b savedPair) int { return a.key().compare(b.key()) })
	return errors.Join(err, checkVector("the gravity", m.gravity))
}

// remove takes out the pairs that have ended, which are in the order of the IDs.
func (m *memory) remove(ended []pairKey) {
	if len(ended) == 0 {
		return
	}
	kept, rest := m.touching[:0], m.touching
	for _, key := range ended {
		if at, found := findPair(rest, key); found {
			kept, rest = append(kept, rest[:at]...), rest[at+1:]
		}
	}
	m.touching = append(kept, rest...)
}

func findPair(sorted []savedPair, key pairKey) (int, bool) {
	return slices.BinarySearchFunc(sorted, key, func(p savedPair, k pairKey) int { return p.key().compare(k) })
}

// add merges in the pairs that have begun and are not over, which are in the order of the IDs.
func (m *memory) add(began []beginning) {
	began = slices.DeleteFunc(began, func(b beginning) bool { return b.over })
	old := len(m.touching)
	m.touching = slices.Grow(m.touching, len(began))[:old+len(began)]
	for _, b := range slices.Backward(began) {
		at, _ := findPair(m.touching[:old], b.pairKey)
		copy(m.touching[at+len(began):], m.touching[at:old])
		began, old = began[:len(began)-1], at
		m.touching[at+len(began)] = b.saved()
	}
}
