package renderer

import (
	"image"

	"github.com/orrery-ecs/orrery/internal/format/enum"
)

// Picture is a texture that is in memory, such as a model's or one that a game paints.
//
// Meshes that hold the same pointer share one texture. Do not edit a Picture or
// its Image once a mesh has used it: give the mesh a new one.
type Picture struct {
	// Image has from 1 to 8192 pixels each way. Its alpha is honoured.
	Image *image.NRGBA
	// WrapU and WrapV say what lies beyond its sides, and beyond its top and bottom.
	// On a built-in [Shape], WrapRepeat acts only where the picture does repeat or
	// meets itself.
	WrapU, WrapV Wrap
	// Pixelated shows enlarged pixels as squares, and does not blend them.
	Pixelated bool
	// PixelatedFar does not blend pixels that are shrunk, but takes the nearest.
	PixelatedFar bool `json:",omitempty"`
	// NoMipmaps reads the picture itself at any distance, and not smaller copies
	// of it. It stays sharp, and shimmers.
	NoMipmaps bool `json:",omitempty"`
	// NearestMipmap reads the smaller copy that fits best, and does not blend two.
	NearestMipmap bool `json:",omitempty"`
}

// Wrap is how a [Picture] goes on beyond its edge.
type Wrap uint8

// The ways to wrap.
const (
	// WrapRepeat tiles the picture.
	WrapRepeat Wrap = iota
	// WrapClamp stretches the pixels of the edge.
	WrapClamp
	// WrapMirror tiles the picture with every other tile flipped.
	WrapMirror
)

var wraps = enum.Names[Wrap]{"repeat", "clamp", "mirror"}

// String returns the name that files use.
func (w Wrap) String() string { return wraps.Name(w) }

// MarshalText writes the name.
func (w Wrap) MarshalText() ([]byte, error) { return wraps.Marshal(w) }

// UnmarshalText reads a name, in upper or lower case.
func (w *Wrap) UnmarshalText(text []byte) error { return wraps.Unmarshal(w, text) }
