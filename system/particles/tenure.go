package particles

import "slices"

// tenure is what the system remembers of one emitter. None of it changes how that plays.
//
// A game that spawns one Emitter value twice gives both entities the same lists. So a list that
// the system has not seen is copied before it is written to.
type tenure struct {
	// bursts and particles are the first places of the lists that are the emitter's own.
	bursts    *Burst
	particles *Particle
	// told has the faults of bursts that have been reported.
	told []string
}

// claim gives m lists of its own, unless it has them.
func (t *tenure) claim(m *Emitter) {
	m.Bursts, m.Particles = owned(m.Bursts, t.bursts), owned(m.Particles, t.particles)
	t.keep(m)
}

// keep takes m's lists as its own, once they may have grown.
func (t *tenure) keep(m *Emitter) { t.bursts, t.particles = startOf(m.Bursts), startOf(m.Particles) }

// isNews reports true once for each fault of a burst.
func (t *tenure) isNews(err error) bool {
	if slices.Contains(t.told, err.Error()) {
		return false
	}
	t.told = append(t.told, err.Error())
	return true
}

func owned[T any](list []T, own *T) []T {
	if start := startOf(list); start == nil || start == own {
		return list
	}
	return append(make([]T, 0, cap(list)), list...)
}

func startOf[T any](list []T) *T {
	if cap(list) == 0 {
		return nil
	}
	return &list[:1][0]
}
