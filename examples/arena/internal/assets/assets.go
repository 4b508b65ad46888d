// Package assets holds the arena's textures, which the program in paint/ draws.
package assets

import "embed"

//go:generate go run ./paint

// Files is the file system for the renderer.
//
//go:embed *.png
var Files embed.FS

// The paths in [Files].
const (
	// Floor is the round deck of the arena.
	Floor = "floor.png"
	// Glow is a soft white spot on a clear ground, to be tinted.
	Glow = "glow.png"
)
