package stage

import "github.com/go-gl/mathgl/mgl64"

// Axes returns the ways that are right and up on the screen.
func (v *View) Axes() (right, up mgl64.Vec3) { return v.right, v.up }

// Half returns half the width and height seen: at a depth of 1, or if Orthographic at any.
func (v *View) Half() mgl64.Vec2 { return v.half }

// Depths returns the nearest and the farthest that are drawn.
func (v *View) Depths() (near, far float64) { return v.near, v.far }
