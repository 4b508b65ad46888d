// Package assets holds the arena's scene files, the deck's shader, and the textures and
// sounds, which the program in paint/ makes.
package assets

import "embed"

//go:generate go run ./paint

// Files has them all, and is the file system for the renderer.
//
//go:embed *.png *.wav *.jsonc *.glsl
var Files embed.FS
