// Package game is what the arena's systems have in common: the components, the
// events, the [Radar] service, and the functions that spawn things.
//
//	err := game.SpawnLevel(w)
//	game.SpawnPlayer(w)
//	game.SpawnEnemy(w, game.Brute, mgl64.Vec3{5, 0, 0})
//
// Components are plain data, and between them they hold the whole state of a
// game. Everything that fights moves in the plane Y = 0, just above the deck.
package game
