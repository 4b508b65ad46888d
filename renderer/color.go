package renderer

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	"github.com/orrery-ecs/orrery/internal/gfx/srgb"
)

// Color is an sRGB colour, as a colour picker shows it, with parts from 0 to 1.
//
// The zero Color means "the default" of the field that holds it. For black use
// [Black], which [RGB], [Hex] and [Color.Lerp] return by themselves.
//
// In JSON it is [r, g, b], or null for the zero Color. "#rrggbb" is read too.
type Color struct{ R, G, B float32 }

var (
	// Black differs from the zero Color by too little to see.
	Black = Color{B: 1e-9}
	// White is full brightness.
	White = Color{1, 1, 1}
)

// RGB returns the colour with these parts, from 0 to 1.
func RGB(r, g, b float64) Color {
	if c := (Color{float32(r), float32(g), float32(b)}); c != (Color{}) {
		return c
	}
	return Black
}

// Hex returns the colour written 0xRRGGBB.
func Hex(rgb uint32) Color {
	return RGB(float64(rgb>>16&0xff)/255, float64(rgb>>8&0xff)/255, float64(rgb&0xff)/255)
}

// Lerp returns the colour a share t of the way from c to other. t is clamped
// to between 0 and 1, and a zero Color counts as black.
func (c Color) Lerp(other Color, t float64) Color {
	t = min(max(t, 0), 1)
	mix := func(a, b float32) float64 { return float64(a)*(1-t) + float64(b)*t }
	return RGB(mix(c.R, other.R), mix(c.G, other.G), mix(c.B, other.B))
}

// Times returns a colour that gives factor times the light. Parts above 1 are for
// what glows in an [Environment]: Emissive: renderer.Hex(0xff8800).Times(8).
func (c Color) Times(factor float64) Color {
	scale := func(x float32) float64 {
		const brightest = 16 // that a spec may hold
		return min(srgb.Encode(srgb.Decode(float64(x))*max(factor, 0)), brightest)
	}
	return RGB(scale(c.R), scale(c.G), scale(c.B))
}

// MarshalJSON implements [json.Marshaler].
func (c Color) MarshalJSON() ([]byte, error) {
	switch c {
	case Color{}:
		return []byte("null"), nil
	case Black:
		return []byte("[0,0,0]"), nil
	}
	return json.Marshal([3]float32{c.R, c.G, c.B})
}

// UnmarshalJSON implements [json.Unmarshaler]. A fourth number, the alpha of a
// scene file's clear colour, is ignored.
func (c *Color) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		*c = Color{}
		return nil
	}
	var parts []*float32 // so that a null, or a number too large, is no colour
	if json.Unmarshal(data, &parts) == nil && (len(parts) == 3 || len(parts) == 4) && !slices.Contains(parts, nil) {
		*c = RGB(float64(*parts[0]), float64(*parts[1]), float64(*parts[2]))
		return nil
	}
	var text string
	if json.Unmarshal(data, &text) == nil && len(text) == len("#rrggbb") && text[0] == '#' {
		if rgb, err := strconv.ParseUint(text[1:], 16, 32); err == nil {
			*c = Hex(uint32(rgb))
			return nil
		}
	}
	return fmt.Errorf(`renderer: %.60s is not a colour; write [r, g, b] from 0 to 1, or "#rrggbb"`, data)
}
