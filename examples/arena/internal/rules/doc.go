// Package rules has the systems that decide a game, one to a file. None knows of
// another: they meet only in the components and events of package game, so each
// can be tested, replaced or left out by itself.
//
//	err := w.AddSystem(&rules.Damage{})
//	game.Hit.Emit(w.Events(), game.Blow{Target: brute.ID(), Amount: 10})
//
// They run in fixed steps, take random numbers only from the world, and keep no
// state outside components. So the same seed and input give the same game.
package rules
