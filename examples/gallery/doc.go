// Package gallery is the page that leads to the demos in a browser. `make web` builds
// them all into site/, and serves that.
package gallery
