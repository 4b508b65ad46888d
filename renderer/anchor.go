package renderer

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/internal/format/enum"
)

// Anchor pins a text or rectangle, and keeps it there as the screen is resized
// and the camera moves. The zero Anchor is the top left corner of the screen.
type Anchor struct {
	Space Space
	// Align is the point of the text or rectangle that is pinned.
	Align Align
	// Position is read by PercentSpace and WorldSpace.
	Position mgl64.Vec3
	// Offset then moves it, in points to the right and down.
	Offset mgl64.Vec2
}

// AtScreen pins a corner, side or centre to the same point of the screen, and
// moves it dx points right and dy down: AtScreen(BottomRight, -16, -16).
func AtScreen(align Align, dx, dy float64) Anchor {
	return Anchor{Align: align, Offset: mgl64.Vec2{dx, dy}}
}

// AtPercent centres on a point given as percentages of the screen's size.
func AtPercent(x, y float64) Anchor {
	return Anchor{Space: PercentSpace, Align: Center, Position: mgl64.Vec3{x, y}}
}

// AtWorld centres on a place in the world.
func AtWorld(position mgl64.Vec3) Anchor {
	return Anchor{Space: WorldSpace, Align: Center, Position: position}
}

// Space is what an [Anchor] is pinned to.
type Space uint8

// The spaces.
const (
	// ScreenSpace pins to the point of the screen that Align names.
	ScreenSpace Space = iota
	// PercentSpace pins to Position's X and Y, from 0 to 100 across the screen.
	PercentSpace
	// WorldSpace pins to where Position appears. Nothing is drawn while that is
	// behind the camera.
	WorldSpace
)

var spaces = enum.Names[Space]{"screen", "percent", "world"}

// String returns the name that files use.
func (s Space) String() string { return spaces.Name(s) }

// MarshalText writes the name.
func (s Space) MarshalText() ([]byte, error) { return spaces.Marshal(s) }

// UnmarshalText reads a name, in upper or lower case.
func (s *Space) UnmarshalText(text []byte) error { return spaces.Unmarshal(s, text) }

// Align is a corner, the middle of a side, or the centre of a rectangle.
type Align uint8

// The nine points of a rectangle, row by row.
const (
	TopLeft Align = iota
	Top
	TopRight
	Left
	Center
	Right
	BottomLeft
	Bottom
	BottomRight
)

var aligns = enum.Names[Align]{
	"topLeft", "top", "topRight", "left", "center", "right", "bottomLeft", "bottom", "bottomRight",
}

// String returns the name that files use.
func (a Align) String() string { return aligns.Name(a) }

// MarshalText writes the name.
func (a Align) MarshalText() ([]byte, error) { return aligns.Marshal(a) }

// UnmarshalText reads a name, in upper or lower case.
func (a *Align) UnmarshalText(text []byte) error { return aligns.Unmarshal(a, text) }
