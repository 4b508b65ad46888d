// Package replay records a real play, so that a bug seen once on screen becomes a
// unit test. Mount the recorder before anything else:
//
//	w := world.New(world.WithRenderer(r), world.WithSeed(seed))
//	defer w.Close()
//	if err := w.Use(replay.Record("bug.replay")); err != nil {
//		return err
//	}
//
// A test fills its world as the game did, and plays the same frames on the mock:
//
//	w := worldtest.Config{Recording: "testdata/bug.replay"}.New(t, &Movement{})
//	w.Replay()
//
// A recording holds the seed and the fixed step, and each frame's dt, input and
// screen size, bit for bit. It holds no entities, so it stays good as the game's code
// changes. A game replays exactly if it depends on nothing else: not on the wall
// clock, another random source, the order of a map, or another goroutine. Its systems may
// use package world/rewind.
//
// The file is text, and docs/testing.md describes it. [ReadFile] reads it for a tool.
package replay
