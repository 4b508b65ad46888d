// Package testfonts holds a few characters of some Noto fonts. subset.sh makes them, and
// OFL.txt is their licence.
//
//	r := mock.New(mock.WithFS(testfonts.Files))
package testfonts

import "embed"

// Files has arabic.ttf, chinese.otf, latin.ttf, both.ttc, which holds the first two, and
// variable.ttf, whose only letter is an l.
//
//go:embed *.ttf *.otf *.ttc
var Files embed.FS

// All lists the fonts for a TextSpec.
const All = "latin.ttf, arabic.ttf, chinese.otf"
