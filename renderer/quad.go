package renderer

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/orrery-ecs/orrery/internal/format/enum"
)

// Quads is an optional ability of an adapter: to draw many small pictures in the world,
// such as particles and sprites. [As] finds it.
type Quads interface {
	// DrawQuads shows a copy of quads for the next Draw only, and in screenshots of that frame.
	// It fails on an invalid style and on a texture that cannot be read, also with no quads.
	//
	// Quads are unlit and have two sides. They lie in fog, cast no shadow and cannot be picked.
	// They are blended far to near by their middles, among all others and the blended meshes.
	// Of two that are equally far, the one that was given later is on top.
	DrawQuads(style QuadStyle, quads []Quad) error
}

// QuadStyle is what the quads of one call share. The zero QuadStyle is plain, blended rectangles.
type QuadStyle struct {
	// Texture and Picture are as in [Material], but do not repeat.
	Texture string
	Picture *Picture `json:",omitempty"`
	// Pixelated shows enlarged pixels as squares, and does not blend them.
	Pixelated bool
	// Additive adds the quads to what is behind them.
	Additive bool
	Facing   Facing
	// AlphaCutoff, if not 0, makes the texture a cut-out, as in [Material]. Unless they are
	// additive or one has Transparency, the quads of the call are then solid, and need no order.
	AlphaCutoff float64 `json:",omitempty"`
}

// Quad is one rectangle. Its numbers are not checked: one that is not finite hides it.
type Quad struct {
	// Position is its middle, in the world.
	Position mgl32.Vec3
	// Right leads from its left edge to its right, and Up from its bottom to its top. So they hold
	// its size and turn, and are the first two columns of a matrix that places a unit square.
	// The style's [Facing] says in what space.
	Right, Up mgl32.Vec3
	// Color multiplies the texture. The default is white.
	Color Color
	// Transparency is 1 minus the opacity. Values beyond 0 and 1 are clamped.
	Transparency float32
	// Region is the left, top, right and bottom of the part of the texture that it shows, from
	// 0 to 1. Swap two to mirror it. The default is all.
	Region mgl32.Vec4
}

// Facing is how a [Quad] turns to the camera.
type Facing uint8

// The ways to face.
const (
	// FacingFixed does not turn: Right and Up are in the world.
	FacingFixed Facing = iota
	// FacingCamera lies flat on the screen: Right and Up are in the camera's space, with X to
	// the right and Y up.
	FacingCamera
	// FacingAxis turns about Up, which is in the world, as a tree does. Of Right
	// only the length counts.
	FacingAxis
	// FacingStreak is a square as wide as Right is long, which faces the eye and is smeared along Up,
	// in the world. So it does not vanish when it is seen along Up.
	FacingStreak
)

var facings = enum.Names[Facing]{"fixed", "camera", "axis", "streak"}

// String returns the name that files use.
func (f Facing) String() string { return facings.Name(f) }

// MarshalText writes the name.
func (f Facing) MarshalText() ([]byte, error) { return facings.Marshal(f) }

// UnmarshalText reads a name, in upper or lower case.
func (f *Facing) UnmarshalText(text []byte) error { return facings.Unmarshal(f, text) }
