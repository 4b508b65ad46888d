// Package view has the systems that show a game, one to a file: the HUD, the
// camera and the effects.
//
//	view.SpawnSparks(w)
//	err := w.AddSystem(&view.Sparks{})
//
// They read the components of package game and listen to its events, but change
// nothing that the rules read. Most run once a frame, at whatever rate the display has.
package view
