// Package assets holds the arena's scene files, the deck's shader, and the textures and
// sounds, which the program in paint/ makes.
package assets

import "embed"

//go:generate go run ./paint

// Files has them all, and is the file system for the renderer.
//
//go:embed *.png *.wav *.jsonc *.glsl
var Files embed.FS

// The paths in [Files] that code names.
const (
	// Level is the scene file of all that never moves.
	Level = "level.jsonc"
	// Pillar is the scene file of one pillar's parts.
	Pillar = "pillar.jsonc"
	// Glow is a soft white spot on a clear ground, to be tinted.
	Glow = "glow.png"
)
