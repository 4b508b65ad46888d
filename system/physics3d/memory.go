package physics3d

import (
	"encoding/binary"
	"errors"
	"slices"
)

// memory is the gravity and the overlaps, for saves and snapshots. A save has them
// in that order, in little-endian. Keep the fields unexported, or it would go by those
// and not by the methods.
type memory struct {
	gravity [3]float64
	// overlaps is in the order of the IDs. It is never nil, since a checksum could tell.
	overlaps []overlapKey
}

// overlapKey is part of the format of a save, which holds it raw. It is frozen, and holds no live type.
type overlapKey struct{ Sensor, Other uint64 }

func (m *memory) MarshalBinary() ([]byte, error) {
	data, err := binary.Append(nil, binary.LittleEndian, m.gravity)
	if err != nil {
		return nil, err
	}
	return binary.Append(data, binary.LittleEndian, m.overlaps)
}

func (m *memory) UnmarshalBinary(data []byte) error {
	n, err := binary.Decode(data, binary.LittleEndian, &m.gravity)
	size := binary.Size(overlapKey{})
	if err != nil || (len(data)-n)%size != 0 {
		return errors.New("the list of overlaps is cut short")
	}
	m.overlaps = make([]overlapKey, (len(data)-n)/size)
	_, err = binary.Decode(data[n:], binary.LittleEndian, m.overlaps)
	slices.SortFunc(m.overlaps, overlapKey.compare)
	m.overlaps = slices.Compact(m.overlaps)
	return errors.Join(err, checkVector("the gravity", m.gravity))
}
