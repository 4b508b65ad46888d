// Package page holds the inspector's page: plain HTML, CSS and ES modules, served as they are written.
//
// The page fetches nothing from elsewhere and has no inline script or style, so it runs under a strict
// Content-Security-Policy. Its scripts build elements and set their text; none of them parses markup.
package page

import (
	"embed"
	"io/fs"
)

//go:embed files
var embedded embed.FS

// Files returns the page, with index.html at the root.
func Files() fs.FS {
	files, err := fs.Sub(embedded, "files")
	if err != nil {
		panic(err) // The name is valid.
	}
	return files
}
