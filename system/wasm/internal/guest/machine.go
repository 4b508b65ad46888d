package guest

import (
	"math/rand/v2"
	"time"
)

// Machine is a guest's clocks and random bytes as plain data, which wazero's own are not.
// Each clock gains a millisecond at each reading, as those do.
type Machine struct {
	wall, steady time.Duration
	random       rand.PCG
}

// epoch is where the wall clock starts: with the year 2022, as wazero's.
const epoch = 1640995200

// Walltime reads the wall clock.
func (m *Machine) Walltime() (sec int64, nsec int32) {
	now := m.wall
	m.wall += time.Millisecond
	return epoch + int64(now/time.Second), int32(now % time.Second)
}

// Nanotime reads the steady clock.
func (m *Machine) Nanotime() int64 {
	now := m.steady
	m.steady += time.Millisecond
	return int64(now)
}

// Read fills b with random bytes.
func (m *Machine) Read(b []byte) (int, error) {
	for i := range b {
		b[i] = byte(m.random.Uint64())
	}
	return len(b), nil
}
