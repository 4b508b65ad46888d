package ui

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// rect is in screen points, from the top left.
type rect struct{ x, y, w, h float64 }

type extent struct{ w, h float64 }

func (r rect) has(p mgl64.Vec2) bool {
	return p[0] >= r.x && p[0] < r.x+r.w && p[1] >= r.y && p[1] < r.y+r.h
}

func (r rect) empty() bool { return r.w <= 0 || r.h <= 0 }

func (r rect) middle() mgl64.Vec2 { return mgl64.Vec2{r.x + r.w/2, r.y + r.h/2} }

// within returns the part of r that is in other.
func (r rect) within(other rect) rect {
	x, y := max(r.x, other.x), max(r.y, other.y)
	return rect{x, y, max(min(r.x+r.w, other.x+other.w)-x, 0), max(min(r.y+r.h, other.y+other.h)-y, 0)}
}

// without cuts strips off the sides.
func (r rect) without(left, right float64) rect {
	return rect{r.x + left, r.y, max(r.w-left-right, 0), r.h}
}

// centred returns a rectangle of that size in the middle of r, on whole points.
func (r rect) centred(w, h float64) rect {
	return rect{r.x + math.Floor((r.w-w)/2), r.y + math.Floor((r.h-h)/2), w, h}
}

// flipped swaps the axes.
func (r rect) flipped() rect { return rect{r.y, r.x, r.h, r.w} }
