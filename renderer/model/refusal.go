package model

import "math"

// refusal is the last error about a name and its weight. It is kept so that a mistake which
// stays from frame to frame allocates nothing.
type refusal struct {
	name   string
	weight uint64 // its bits, since it may be a NaN
	err    error
}

// of returns the error that is kept, or else keeps that of explain.
func (r *refusal) of(name string, weight float64, explain func() error) error {
	if bits := math.Float64bits(weight); r.err == nil || r.name != name || r.weight != bits {
		*r = refusal{name, bits, explain()}
	}
	return r.err
}
