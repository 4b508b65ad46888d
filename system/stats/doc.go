// Package stats shows where a world's time goes, in an overlay that F3 turns on
// and off.
//
//	err := w.Use(stats.Plugin())
//
// The overlay has the figures of [world.Stats]: frames a second, the time of a
// frame, dropped steps, entities, and for each system the size of its set and its
// time in each phase. With a [renderer.Meter] it has the time, calls and triangles
// of the draw too. If the screen has no room for every system, it lists the
// slowest. It refreshes four times a second, in a pause too, and in every scene.
//
// The world's statistics are on while the overlay is visible, and otherwise as
// [world.World.SetStatsEnabled] has them. It has no entities, so a game plays the
// same with or without it.
package stats
