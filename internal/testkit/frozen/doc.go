// Package frozen has only tests. They hold every later release to what the first one
// stored and drew: saves, scene files, a recording and pictures, in testdata/v1.*.
//
// The first release wrote those files, but for v1.by-hand.json, and they are never
// written again. Neither are the textures and models in testdata/assets, which the
// project made for them. If a test here fails, mend the product.
//
// A *.want.json file has what that release gave on loading a file and playing on.
// Only the fields, components and systems that it had are compared, so adding more
// breaks nothing. The tests use the public API alone, as a game would, and the game
// and the scenes in them are as fixed as the files.
//
// A later version of a format, or a new ability of the renderer, adds tests and files
// of its own, such as v2.game.save, beside these. The flag -freeze creates the files
// that are missing, and never replaces one:
//
//	scripts/test ./internal/testkit/frozen -run V2 -freeze
package frozen
