package renderer

import "time"

// Meter is an optional ability of an adapter: to say what drawing takes. [As] finds it.
type Meter interface {
	// DrawStats returns the figures of the last frame that was drawn.
	DrawStats() DrawStats
}

// DrawStats is what one frame took to draw, with its shadows, effects and HUD.
type DrawStats struct {
	// Time is what the CPU spent on it, without waiting for the display. A graphics card may
	// go on working after that.
	Time time.Duration
	// Calls is the number of draw calls, and Triangles how many those drew.
	Calls, Triangles int
}
