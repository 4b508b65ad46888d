// Package view has the systems that show a game, one to a file: the HUD, the
// camera, the effects and the sounds.
//
//	view.SpawnSparks(w)
//	err := w.AddSystem(&view.Sparks{})
//
// They read the components of package game and listen to its events, but change
// nothing that the rules read. The stock plugins do the moving, drawing and playing.
package view
