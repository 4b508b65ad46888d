package renderer

import "github.com/orrery-ecs/orrery/internal/format/enum"

// Scenery is an optional ability of an adapter: a sky, effects and shaders. [As] finds it.
// An adapter that has it also draws [PBR], shadows and every [Topology].
type Scenery interface {
	// SetEnvironment replaces the environment with a copy of e, or with nil removes it.
	// It fails on an invalid value and on a panorama that cannot be read.
	SetEnvironment(e *Environment) error
	// SetEffects replaces the full-screen passes, which run in this order.
	SetEffects(effects []*Shader) error
	// UpdateShader reads s again after an edit. It may be called each frame. If nothing
	// uses s, it does nothing.
	UpdateShader(s *Shader) error
	// SetShaderTime sets what every shader reads as time.
	SetShaderTime(seconds float64)
	// ShaderError returns why the graphics driver refused s as it now stands, or nil.
	// That is known once a frame has needed it. The frame is drawn without it.
	ShaderError(s *Shader) error
}

// Environment is what surrounds a scene, and how its light becomes a picture. With one,
// every mesh is shaded as a metal-roughness surface, in linear light of any brightness.
//
// The zero Environment is a clear day: a sky that lights the scene and is reflected in
// it, and a sun that casts shadows. The sun is the oldest directional light that is on,
// or a default one while the scene has no lights and no panorama lights it.
type Environment struct {
	Sky Sky
	Fog Fog
	// Exposure brightens the picture, in stops: 1 doubles the light, and -1 halves it.
	Exposure    float64
	ToneMapping ToneMapping
	// Bloom is how much of the light that is brighter than white spills around its source,
	// from 0 to 1. Values beyond are clamped.
	Bloom float64
	// NoSunShadows keeps the sun from casting shadows, unless its own spec asks for them.
	NoSunShadows bool
}

// Sky is the backdrop of an [Environment], and the light that comes from all around.
type Sky struct {
	// Panorama is the path of a PNG, JPEG or Radiance HDR file that covers all directions,
	// twice as wide as high, with -Z in its middle. Without one the sky is a gradient with
	// the sun in it.
	Panorama string
	// Turn rotates a Panorama about Y.
	Turn float64
	// Zenith, Horizon and Ground are the colours of the gradient. Their defaults follow the
	// sun's height, from day through dusk to night.
	Zenith, Horizon, Ground Color
	// Exposure changes the sky and its light, in stops.
	Exposure float64
	// Hidden shows the clear colour in its place. It still lights the scene.
	Hidden bool
	// NoLight makes it a backdrop only, which neither lights nor is reflected.
	NoLight bool
}

// Fog fades what is far away. The zero Fog is none.
type Fog struct {
	// Density is how fast: at 1/Density beyond Start, 37% of a thing is left.
	Density float64
	// Start is the distance from the camera that stays clear.
	Start float64
	// Color defaults to that of the sky behind, or of the clear colour if the sky is hidden.
	Color Color
}

// ToneMapping is how an [Environment] fits light of any brightness to the screen.
type ToneMapping uint8

// The ways to map tones.
const (
	// ToneNeutral is Khronos PBR Neutral. It keeps colours true, and rolls highlights off to white.
	ToneNeutral ToneMapping = iota
	// ToneClip cuts off what is brighter than white.
	ToneClip
)

var toneMappings = enum.Names[ToneMapping]{"neutral", "clip"}

// String returns the name that files use.
func (t ToneMapping) String() string { return toneMappings.Name(t) }

// MarshalText writes the name.
func (t ToneMapping) MarshalText() ([]byte, error) { return toneMappings.Marshal(t) }

// UnmarshalText reads a name, in upper or lower case.
func (t *ToneMapping) UnmarshalText(text []byte) error { return toneMappings.Unmarshal(t, text) }
