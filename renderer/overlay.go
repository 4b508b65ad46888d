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
	// Other scripts need FontFiles.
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

	// WrapWidth, if above 0, is the most points that a line may take. Lines break at
	// spaces, after hyphens, between Chinese characters, and inside a word that is too long.
	WrapWidth float64 `json:",omitempty"`
	// LineHeight is the distance between lines, as a multiple of Size, up to 10. The
	// default is that of the first font.
	LineHeight float64 `json:",omitempty"`
	// FontFiles lists TTF, OTF or TTC files in the adapter's file system, with commas
	// between them. Each character is set in the first that has it, or else in Font.
	// The program must import renderer/fontfile.
	FontFiles string `json:",omitempty"`
	// Clip, unless it is the zero Area, is the only part of the screen that is drawn on.
	Clip Area `json:",omitzero"`
}

// RectSpec describes a rectangle on the HUD, filled with a colour or an image.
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

	// BorderWidth is how far a border reaches in from the edge, in points.
	BorderWidth float64 `json:",omitempty"`
	// BorderColor defaults to white.
	BorderColor Color `json:",omitzero"`
	// Hollow leaves out all but the border.
	Hollow bool `json:",omitempty"`
	// Texture is the path of a PNG, JPEG or WebP file in the adapter's file system. It is
	// stretched over the rectangle, and multiplied by Color.
	Texture string `json:",omitempty"`
	// Picture, if not nil, is the image in place of the file that Texture names.
	Picture *Picture `json:",omitempty"`
	// Region, unless it is the zero Area, is the part of the image to show, in its pixels.
	Region Area `json:",omitzero"`
	// Clip, unless it is the zero Area, is the only part of the screen that is drawn on.
	Clip Area `json:",omitzero"`
}

// Area is a part of the screen or of an image. X and Y are its top left corner.
// With a Width or Height of 0 or less it is empty.
type Area struct{ X, Y, Width, Height float64 }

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
