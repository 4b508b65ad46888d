// Package desktop starts GLFW, and keeps a window of its and a stage the same size. It serves
// both the adapter's own windows and the one that g3n owns.
package desktop

import "errors"

// ErrUnavailable is the adapter's error of that name.
var ErrUnavailable = errors.New("g3n: cannot open a window")

// IsRatio reports whether a point can have so many pixels.
func IsRatio(ratio float64) bool { return ratio >= 0.25 && ratio <= 8 }
