// Package worldtest makes worlds for unit tests, on the mock renderer.
//
//	func TestFrozenShipsDoNotMove(t *testing.T) {
//		w := worldtest.New(t, &Movement{})
//		ship := w.Spawn(Position{}, Velocity{X: 1}, Frozen{})
//
//		w.Step(60)
//
//		assert.Equal(t, Position{}, *entity.Get[Position](ship))
//	}
//
// The world closes when the test ends. The test fails on any error or warning that
// the world reports, a system's panic among them, and on any renderer handle that
// is left over. What comes from [world.World.Advise] only goes to log/slog.
//
// [CheckRewind] has each frame played twice, to find state that a snapshot does not hold.
//
// To replay a real play that package replay recorded:
//
//	w := worldtest.Config{Recording: "testdata/bug.replay"}.New(t, &Movement{})
//	w.Replay()
package worldtest
