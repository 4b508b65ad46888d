package renderer

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/internal/format/enum"
)

// LightHandle names a light. 0 is none.
type LightHandle uint64

// LightSpec describes a light. The zero LightSpec is a white sun.
type LightSpec struct {
	Kind LightKind
	// Off puts the light out. Use it for an intensity of 0.
	Off bool
	// Shadows makes a directional, point or spot light cast them. In an [Environment]
	// the sun does so anyway.
	Shadows bool `json:",omitempty"`
	// Color defaults to white.
	Color Color
	// GroundColor is what a HemisphericLight gives to surfaces that face away
	// from the sky. Default none.
	GroundColor Color
	// Intensity multiplies the colours. At the default of 1, a surface that faces
	// the light shows about its own colour.
	Intensity float64
	// Position is where a PointLight or SpotLight stands.
	Position mgl64.Vec3
	// Direction is the way that a DirectionalLight shines (default -1, -3, -1)
	// or a SpotLight does (default down). For a HemisphericLight it points at the
	// sky (default up).
	Direction mgl64.Vec3
	// Range is the distance at which a PointLight or SpotLight has faded to
	// nothing. Default 10.
	Range float64
	// Angle is the full width of a SpotLight's cone, up to π. Default π/3.
	Angle float64
	// ShadowDistance is how far from the camera a DirectionalLight's shadows reach.
	// Nearer is sharper. Default 100.
	ShadowDistance float64 `json:",omitempty"`
	// ShadowSize is the side of each of the light's shadow maps in pixels, from 16 to
	// 4096. Smaller is faster and softer. Default 1024, or 512 for a point or spot light.
	ShadowSize int `json:",omitempty"`
}

// LightKind is the way in which a light spreads.
type LightKind uint8

// The kinds of light.
const (
	// DirectionalLight shines one way everywhere, like the sun.
	DirectionalLight LightKind = iota
	// HemisphericLight is ambient light, blended from sky to ground.
	HemisphericLight
	// PointLight shines all ways from a place.
	PointLight
	// SpotLight shines in a soft-edged cone from a place.
	SpotLight
)

var lightKinds = enum.Names[LightKind]{"directional", "hemispheric", "point", "spot"}

// String returns the name that files use.
func (k LightKind) String() string { return lightKinds.Name(k) }

// MarshalText writes the name.
func (k LightKind) MarshalText() ([]byte, error) { return lightKinds.Marshal(k) }

// UnmarshalText reads a name, in upper or lower case.
func (k *LightKind) UnmarshalText(text []byte) error { return lightKinds.Unmarshal(k, text) }
