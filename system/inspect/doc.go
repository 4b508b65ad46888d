// Package inspect serves a page on which to look into a running game, edit it, and take it back in time.
//
//	err := w.Use(inspect.Plugin())
//
// It prints the address to open. Whoever has that address can rewrite the game, so it holds a
// secret of this run, and the server listens only on this machine unless [WithAddress] says otherwise.
//
// Requests are carried out on the game's goroutine, after a frame of [world.World.Update].
// See docs/inspector.md for the page, and docs/inspector-api.md for the JSON API below it.
package inspect
