package solid

import "github.com/go-gl/mathgl/mgl64"

// MoveTo puts the origin of a box, a round shape or a mesh at a place, which the caller has checked.
func (s *Solid) MoveTo(x, y, z float64) { s.centre = vec{x, y, z} }

// Origin returns where the origin of a box, a round shape or a mesh is.
func (s *Solid) Origin() mgl64.Vec3 { return s.centre.out() }
