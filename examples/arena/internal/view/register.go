package view

import (
	"errors"

	"github.com/orrery-ecs/orrery/entity"
)

// Register names this package's components for saves.
func Register(s *entity.Store) error {
	return errors.Join(
		entity.Register(s, "Rig", Rig{}),
		entity.Register(s, "Flash", Flash{}),
		entity.Register(s, "Readout", Readout{}),
		entity.Register(s, "Gauge", Gauge{}),
		entity.Register(s, "Notice", Notice{}),
		entity.Register(s, "Shockwave", Shockwave{}),
		entity.Register(s, "Spark", struct{}{}, entity.Transient()), // which older saves hold
	)
}
