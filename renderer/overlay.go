package renderer

import "github.com/orrery-ecs/orrery/internal/format/enum"

// TextHandle names a text. 0 is none.
type TextHandle uint64

// RectHandle names a rectangle. 0 is none.
type RectHandle uint64

// TextSpec describes text on the HUD. By default it is white, at the top left.
type TextSpec struct {
	// Text may hold newlines, Greek, Cyrillic, and the Latin letters of European
	// languages with their accents. Lines align to the side that Anchor.Align names.
	// Every Unicode space is blank, and invisible marks, such as joiners, take no room.
	Text string
	// Size is the font size in points, up to 512. Default 18.
	Size float64
	// Color defaults to white.
	Color Color
	Font  Font
	// Shadow adds a dark drop shadow, to be readable on any background.
	Shadow bool
	Hidden bool
	// Transparency is 1 minus the opacity. Values beyond 0 and 1 are clamped.
	Transparency float64
	Anchor       Anchor
	// Layer orders the HUD: higher is drawn on top.
	Layer int
}

// RectSpec describes a filled rectangle on the HUD.
type RectSpec struct {
	// Width and Height are in points. They have no default: at 0 or less nothing
	// is drawn, as an empty health bar needs.
	Width, Height float64
	// CornerRadius rounds the corners, in points.
	CornerRadius float64
	// Color defaults to white.
	Color  Color
	Hidden bool
	// Transparency is 1 minus the opacity. Values beyond 0 and 1 are clamped.
	Transparency float64
	Anchor       Anchor
	// Layer orders the HUD: higher is drawn on top.
	Layer int
}

// Font is a built-in typeface.
type Font uint8

// The fonts, all of the Go family.
const (
	FontRegular Font = iota
	FontBold
	FontMono
)

var fonts = enum.Names[Font]{"regular", "bold", "mono"}

// String returns the name that files use.
func (f Font) String() string { return fonts.Name(f) }

// MarshalText writes the name.
func (f Font) MarshalText() ([]byte, error) { return fonts.Marshal(f) }

// UnmarshalText reads a name, in upper or lower case.
func (f *Font) UnmarshalText(text []byte) error { return fonts.Unmarshal(f, text) }
